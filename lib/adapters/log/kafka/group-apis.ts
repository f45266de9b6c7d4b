import { api } from './api';
import { array, bytes, int16, int32, int64, int8, orAll, since, string, struct, uuid } from './wire';

export const listGroupsApi = api({
  name: 'ListGroups',
  key: 16,
  versions: [1, 2],
  request: struct({}),
  response: struct({ throttleMs: int32, error: int16, groups: array(struct({ name: string, protocol: string })) }),
});

export const describeClassicGroupsApi = api({
  name: 'DescribeGroups',
  key: 15,
  versions: [1, 2],
  request: struct({ groups: array(string) }),
  response: struct({
    throttleMs: int32,
    groups: array(
      struct({
        error: int16,
        name: string,
        state: string,
        protocol: string,
        assignor: string,
        members: array(struct({ id: string, clientId: string, host: string, subscription: bytes, assignment: bytes })),
      }),
    ),
  }),
});

/** How a classic consumer's subscription begins. */
export const subscription = struct({ version: int16, topics: array(string) });

const describeRequest = struct({ groups: array(string), withRights: int8 });
const assignment = struct({ topics: array(struct({ id: uuid, name: string, partitions: array(int32) })) });
const groupHead = {
  error: int16,
  message: string,
  name: string,
  state: string,
  epoch: int32,
  assignmentEpoch: int32,
  assignor: string,
};
const memberBody = { rack: string, epoch: int32, clientId: string, host: string, topics: array(string) };

/** For groups under the protocol of KIP-848. */
export const describeConsumerGroupsApi = api({
  name: 'ConsumerGroupDescribe',
  key: 69,
  versions: [0, 0],
  flexibleFrom: 0,
  request: describeRequest,
  response: struct({
    throttleMs: int32,
    groups: array(
      struct({
        ...groupHead,
        members: array(
          struct({ id: string, instance: string, ...memberBody, pattern: string, assignment, target: assignment }),
        ),
        rights: int32,
      }),
    ),
  }),
});

export const describeShareGroupsApi = api({
  name: 'ShareGroupDescribe',
  key: 77,
  versions: [1, 1],
  flexibleFrom: 0,
  request: describeRequest,
  response: struct({
    throttleMs: int32,
    groups: array(
      struct({ ...groupHead, members: array(struct({ id: string, ...memberBody, assignment })), rights: int32 }),
    ),
  }),
});

const wantedOffsets = struct({
  name: string,
  topics: orAll(array(struct({ name: string, partitions: array(int32) }))),
});
const committedOffsets = array(
  struct({
    name: string,
    partitions: array(
      struct({ number: int32, offset: int64, leaderEpoch: since(5, int32), metadata: string, error: int16 }),
    ),
  }),
);

/** Many groups in one request, since Kafka 3.0. */
export const groupsOffsetsApi = api({
  name: 'OffsetFetch',
  key: 9,
  versions: [8, 8],
  flexibleFrom: 6,
  request: struct({ groups: array(wantedOffsets), requireStable: int8 }),
  response: struct({
    throttleMs: int32,
    groups: array(struct({ name: string, topics: committedOffsets, error: int16 })),
  }),
});

export const groupOffsetsApi = api({
  name: 'OffsetFetch',
  key: 9,
  versions: [3, 5],
  request: wantedOffsets,
  response: struct({ throttleMs: int32, topics: committedOffsets, error: int16 }),
});

export const shareGroupsOffsetsApi = api({
  name: 'DescribeShareGroupOffsets',
  key: 90,
  versions: [0, 0],
  flexibleFrom: 0,
  request: struct({ groups: array(wantedOffsets) }),
  response: struct({
    throttleMs: int32,
    groups: array(
      struct({
        name: string,
        topics: array(
          struct({
            name: string,
            id: uuid,
            partitions: array(
              struct({ number: int32, offset: int64, leaderEpoch: int32, error: int16, message: string }),
            ),
          }),
        ),
        error: int16,
        message: string,
      }),
    ),
  }),
});
