import pLimit from 'p-limit';
import { inBatches } from '@/lib/adapters/db/db';
import type { GroupSurvey } from '../log';
import { describeError, ERROR } from './api';
import type { BrokerConnection } from './broker-connection';
import { type Cluster, persist } from './cluster';
import {
  describeClassicGroupsApi,
  describeConsumerGroupsApi,
  describeShareGroupsApi,
  groupOffsetsApi,
  groupsOffsetsApi,
  listGroupsApi,
  shareGroupsOffsetsApi,
  subscription,
} from './group-apis';
import { decode } from './wire';

const GROUPS_PER_REQUEST = 1000;
const FORBIDDEN = 'We may not see its offsets. Grant Describe on the group.';

interface ListedGroup {
  name: string;
  protocol: string;
}

interface Member {
  clientId: string;
  topics: string[];
}

interface Committed {
  name: string;
  error: number;
  topics: { name: string; partitions: { number: number; offset: bigint; error: number }[] }[];
}

/** Every broker lists the groups that it coordinates, and is then asked about them together. */
export async function surveyGroups(cluster: Cluster): Promise<{ groups: GroupSurvey[]; everyBrokerAnswered: boolean }> {
  const groups = new Map<string, GroupSurvey>();
  let everyBrokerAnswered = false;
  await persist(async () => {
    await cluster.metadata([]);
    groups.clear();
    const asked = [...cluster.brokers.keys()].map((id) => cluster.onBroker(id, groupsOfBroker));
    const answers = await Promise.allSettled(asked);
    for (const group of answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []))) {
      if (group.problem === undefined || !groups.has(group.name)) groups.set(group.name, group);
    }
    everyBrokerAnswered = answers.length > 0 && answers.every(({ status }) => status === 'fulfilled');
    return everyBrokerAnswered && [...groups.values()].every(({ problem = FORBIDDEN }) => problem === FORBIDDEN);
  });
  return { groups: [...groups.values()], everyBrokerAnswered };
}

async function groupsOfBroker(broker: BrokerConnection): Promise<GroupSurvey[]> {
  const { error, groups } = await broker.ask(listGroupsApi, {});
  if (error !== 0) throw new Error(describeError(error));
  const surveys: GroupSurvey[] = [];
  for (const batch of inBatches(groups, GROUPS_PER_REQUEST)) {
    const members = await findMembers(broker, batch);
    const committed = new Map((await findOffsets(broker, batch)).map((group) => [group.name, group]));
    surveys.push(...batch.map(({ name }) => surveyOf(name, members.get(name), committed.get(name))));
  }
  return surveys;
}

/** A group that the broker won't describe has no entry. */
async function findMembers(broker: BrokerConnection, groups: readonly ListedGroup[]): Promise<Map<string, Member[]>> {
  const members = new Map<string, Member[]>();
  const classic = await broker.ask(describeClassicGroupsApi, { groups: groups.map(({ name }) => name) });
  for (const group of classic.groups) {
    // A group of a newer kind is called dead here, with no error, just like one that doesn't exist.
    if (group.error !== 0 || group.state === 'Dead') continue;
    const topicsOf = (bytes: Buffer) => (group.protocol === 'consumer' ? subscribedTopics(bytes) : []);
    members.set(
      group.name,
      group.members.map(({ clientId, subscription }) => ({ clientId, topics: topicsOf(subscription) })),
    );
  }

  const rest = (isShare: boolean) => ({
    groups: groups.filter((each) => !members.has(each.name) && isShare === isShareGroup(each)).map(({ name }) => name),
    withRights: 0,
  });
  const [consumers, sharers] = [rest(false), rest(true)];
  const answers = await Promise.all([
    consumers.groups.length > 0 && broker.supports(describeConsumerGroupsApi)
      ? broker.ask(describeConsumerGroupsApi, consumers)
      : undefined,
    sharers.groups.length > 0 && broker.supports(describeShareGroupsApi)
      ? broker.ask(describeShareGroupsApi, sharers)
      : undefined,
  ]);
  for (const group of [...(answers[0]?.groups ?? []), ...(answers[1]?.groups ?? [])]) {
    if (group.error !== 0 || group.state === 'Dead') continue;
    members.set(
      group.name,
      group.members.map(({ clientId, topics, assignment }) => ({
        clientId,
        topics: [...topics, ...assignment.topics.map(({ name }) => name)],
      })),
    );
  }
  return members;
}

function isShareGroup({ protocol }: ListedGroup): boolean {
  return protocol === 'share';
}

function subscribedTopics(bytes: Buffer): string[] {
  try {
    return decode(subscription, { version: 0, flexible: false }, bytes).topics;
  } catch {
    // The broker passes on whatever the client sent, and nothing during a rebalance.
    return [];
  }
}

async function findOffsets(broker: BrokerConnection, groups: readonly ListedGroup[]): Promise<Committed[]> {
  const wanted = (isShare: boolean) =>
    groups.filter((each) => isShare === isShareGroup(each)).map(({ name }) => ({ name, topics: 'all' as const }));
  const [consumers, sharers] = [wanted(false), wanted(true)];
  const committed: Committed[] = [];
  if (sharers.length > 0 && broker.supports(shareGroupsOffsetsApi)) {
    committed.push(...(await broker.ask(shareGroupsOffsetsApi, { groups: sharers })).groups);
  }
  if (consumers.length > 0 && broker.supports(groupsOffsetsApi)) {
    return [...committed, ...(await broker.ask(groupsOffsetsApi, { groups: consumers, requireStable: 0 })).groups];
  }
  const limit = pLimit(16);
  const oneByOne = consumers.map((group) =>
    limit(async () => ({ ...(await broker.ask(groupOffsetsApi, group)), name: group.name })),
  );
  return [...committed, ...(await Promise.all(oneByOne))];
}

function surveyOf(name: string, members: Member[] | undefined, committed: Committed | undefined): GroupSurvey {
  const offsets: GroupSurvey['offsets'] = new Map(members?.flatMap(({ topics }) => topics.map((topic) => [topic, {}])));
  for (const topic of committed?.topics ?? []) {
    const known = topic.partitions.filter(({ error, offset }) => error === 0 && offset >= 0n);
    offsets.set(topic.name, Object.fromEntries(known.map(({ number, offset }) => [number, String(offset)])));
  }
  return {
    name,
    state: members ? (members.length > 0 ? 'active' : 'empty') : 'undescribed',
    clientIds: [...new Set(members?.map(({ clientId }) => clientId))],
    members: members?.length,
    offsets,
    problem: problemOf(committed),
  };
}

function problemOf(committed: Committed | undefined): string | undefined {
  if (!committed) return 'The broker does not give its offsets.';
  if (committed.error === ERROR.groupForbidden) return FORBIDDEN;
  return committed.error === 0 ? undefined : `Its offsets are not known: ${describeError(committed.error)}.`;
}
