import { api } from './api';
import { array, bytes, int16, int32, int64, int8, orAll, since, string, struct, uuid } from './wire';

export const ISOLATION = { uncommitted: 0, committed: 1 } as const;
export const NOT_A_REPLICA = -1;

export const metadataApi = api({
  name: 'Metadata',
  key: 3,
  versions: [7, 10],
  flexibleFrom: 9,
  request: struct({
    topics: orAll(array(struct({ id: since(10, uuid), name: string }))),
    createsTopics: int8,
    withClusterRights: since(8, int8),
    withTopicRights: since(8, int8),
  }),
  response: struct({
    throttleMs: int32,
    brokers: array(struct({ id: int32, host: string, port: int32, rack: string })),
    clusterId: string,
    controller: int32,
    topics: array(
      struct({
        error: int16,
        name: string,
        id: since(10, uuid),
        isInternal: int8,
        partitions: array(
          struct({
            error: int16,
            number: int32,
            leader: int32,
            leaderEpoch: int32,
            replicas: array(int32),
            inSync: array(int32),
            offline: array(int32),
          }),
        ),
        rights: since(8, int32),
      }),
    ),
    clusterRights: since(8, int32),
  }),
});

export const describeConfigsApi = api({
  name: 'DescribeConfigs',
  key: 32,
  versions: [1, 2],
  request: struct({ resources: array(struct({ type: int8, name: string, keys: array(string) })), withSynonyms: int8 }),
  response: struct({
    throttleMs: int32,
    resources: array(
      struct({
        error: int16,
        message: string,
        type: int8,
        name: string,
        settings: array(
          struct({
            name: string,
            value: string,
            readOnly: int8,
            source: int8,
            isSensitive: int8,
            synonyms: array(struct({ name: string, value: string, source: int8 })),
          }),
        ),
      }),
    ),
  }),
});

export const listOffsetsApi = api({
  name: 'ListOffsets',
  key: 2,
  versions: [2, 3],
  request: struct({
    replica: int32,
    isolation: int8,
    topics: array(struct({ name: string, partitions: array(struct({ number: int32, time: int64 })) })),
  }),
  response: struct({
    throttleMs: int32,
    topics: array(
      struct({ name: string, partitions: array(struct({ number: int32, error: int16, time: int64, offset: int64 })) }),
    ),
  }),
});

export const fetchApi = api({
  name: 'Fetch',
  key: 1,
  versions: [11, 11],
  request: struct({
    replica: int32,
    maxWaitMs: int32,
    minBytes: int32,
    maxBytes: int32,
    isolation: int8,
    sessionId: int32,
    sessionEpoch: int32,
    topics: array(
      struct({
        name: string,
        partitions: array(
          struct({ number: int32, leaderEpoch: int32, offset: int64, logStart: int64, maxBytes: int32 }),
        ),
      }),
    ),
    forgotten: array(struct({ name: string, partitions: array(int32) })),
    rack: string,
  }),
  response: struct({
    throttleMs: int32,
    error: int16,
    sessionId: int32,
    topics: array(
      struct({
        name: string,
        partitions: array(
          struct({
            number: int32,
            error: int16,
            highWatermark: int64,
            lastStable: int64,
            logStart: int64,
            aborted: array(struct({ producerId: int64, firstOffset: int64 })),
            preferredReplica: int32,
            records: bytes,
          }),
        ),
      }),
    ),
  }),
});
