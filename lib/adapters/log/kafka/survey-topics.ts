import { inBatches } from '@/lib/adapters/db/db';
import { greatest } from '@/lib/domain/census/coverage';
import { isCompacted, RETENTION_SETTINGS, type TopicConfig } from '@/lib/domain/census/retention-end';
import { messageOf } from '@/lib/domain/failure';
import type { PartitionSurvey, TopicSurvey } from '../log';
import { filteredTopic, type TopicFilter, unreadTopic } from '../topic-filter';
import { describeError, ERROR } from './api';
import { type Cluster, type Metadata, type PartitionName, persist } from './cluster';
import { listOffsets } from './list-offsets';
import { describeConfigsApi } from './topic-apis';

const TOPIC_RESOURCE = 2;
const NO_TOPIC_ID = 'A'.repeat(22);
const HIDDEN =
  "We may not describe it, so we can't tell whether it exists or who reads it. " +
  'Grant Describe, DescribeConfigs and Read on it, or exclude it if this cluster has no such topic.';

export async function surveyTopics(
  cluster: Cluster,
  metadata: Metadata,
  isRead: TopicFilter,
  expected: ReadonlySet<string>,
): Promise<TopicSurvey[]> {
  const listed = new Set(metadata.topics.map(({ name }) => name));
  const read = metadata.topics.filter(({ name }) => isRead(name));
  const filtered = [...listed].filter((name) => expected.has(name) && !isRead(name));

  // A topic that we may not describe is left out of the list with no error, and refused only when asked for by name.
  const unlisted = [...expected].filter((name) => !listed.has(name) && isRead(name));
  const answers = unlisted.length > 0 ? (await cluster.metadata(unlisted)).topics : [];
  const hidden = answers.filter(({ error }) => error === ERROR.topicForbidden);

  const topics = read.map(({ name, id, error, partitions }): TopicSurvey => {
    const brokerId = id === NO_TOPIC_ID ? undefined : id;
    const identity = brokerId ?? metadata.clusterId;
    return {
      name,
      brokerId,
      config: {},
      compacts: true,
      partitions: partitions.map(({ number }) => ({ number, bounds: undefined, identity })),
      problem: partitions.length === 0 ? `Its partitions are not known: ${describeError(error)}.` : undefined,
    };
  });
  await Promise.all([findBounds(cluster, topics), findConfigs(cluster, topics)]);
  return [...topics, ...filtered.map(filteredTopic), ...hidden.map(({ name }) => unreadTopic(name, HIDDEN))];
}

async function findBounds(cluster: Cluster, topics: readonly TopicSurvey[]): Promise<void> {
  let open: (PartitionName & { survey: PartitionSurvey })[] = topics.flatMap(({ name, partitions }) =>
    partitions.map((survey) => ({ topic: name, partition: survey.number, survey })),
  );
  await persist(async (isRetry) => {
    if (isRetry) await cluster.metadata([...new Set(open.map(({ topic }) => topic))]);
    const asked = cluster
      .byLeader(open, (name) => name)
      .map(([leader, partitions]) =>
        cluster
          .onBroker(leader, async (broker) => {
            // The stable offset is asked for after the end, so that it is lower only while a transaction is open.
            const ends = await listOffsets(broker, partitions, 'end');
            const stables = await listOffsets(broker, partitions, 'stable');
            const starts = await listOffsets(broker, partitions, 'start');
            for (const each of partitions)
              Object.assign(each.survey, boundsOf(starts(each), stables(each), ends(each)));
          })
          .catch((error: unknown) => {
            for (const { survey } of partitions) survey.problem = `Its offsets are not known. ${messageOf(error)}`;
          }),
      );
    await Promise.all(asked);
    open = open.filter(({ survey }) => survey.bounds === undefined);
    return open.length === 0;
  });
}

function boundsOf(...[from, stable, end]: (bigint | string)[]): Partial<PartitionSurvey> {
  if (typeof from !== 'bigint' || typeof stable !== 'bigint' || typeof end !== 'bigint') {
    return { problem: `Its offsets are not known: ${[from, stable, end].find((each) => typeof each === 'string')}.` };
  }
  return {
    bounds: { from, to: greatest(from, end) },
    unsettledFrom: stable < end ? stable : undefined,
    problem: undefined,
  };
}

/** A topic whose settings are withheld keeps none, and is taken to be compacted, since it may be. */
async function findConfigs(cluster: Cluster, topics: readonly TopicSurvey[]): Promise<void> {
  const configs = new Map<string, TopicConfig>();
  for (const batch of inBatches(topics, 2000)) {
    const resources = batch.map(({ name }) => ({ type: TOPIC_RESOURCE, name, keys: RETENTION_SETTINGS }));
    const response = await cluster.onAnyBroker((broker) =>
      broker.ask(describeConfigsApi, { resources, withSynonyms: 0 }),
    );
    for (const { name, error, settings } of response.resources) {
      if (error === 0) configs.set(name, Object.fromEntries(settings.map(({ name, value }) => [name, value])));
    }
  }
  for (const topic of topics) {
    const config = configs.get(topic.name);
    if (config) Object.assign(topic, { config, compacts: isCompacted(config) });
  }
}
