import { isDeepStrictEqual } from 'node:util';
import { type Database, inBatches } from '@/lib/adapters/db/db';
import type { TopicSurvey } from '@/lib/adapters/log/log';
import type { Partition, Topic } from '@/lib/generated/sqlite/client';

export interface LogName {
  env: string;
  source: string;
}

export interface StoredTopic {
  row: Topic;
  survey: TopicSurvey;
  partitions: Map<number, Partition>;
}

/** Makes the rows of topics and partitions match a survey. A new partition starts with nothing read. */
export async function storeTopics(
  db: Database,
  log: LogName,
  known: readonly Topic[],
  surveys: readonly TopicSurvey[],
): Promise<StoredTopic[]> {
  const rows = new Map(known.map((row) => [row.name, row]));
  const names = new Set(surveys.map(({ name }) => name));
  const gone = known.filter(({ name }) => !names.has(name)).map(({ id }) => id);
  for (const ids of inBatches(gone)) await db.topic.deleteMany({ where: { id: { in: ids } } });

  const topics = new Map<number, StoredTopic>();
  for (const batch of inBatches(surveys.filter(({ name }) => !rows.has(name)))) {
    const data = batch.map((survey) => ({ ...log, name: survey.name, problem: survey.problem, ...settingsOf(survey) }));
    for (const row of await db.topic.createManyAndReturn({ data })) rows.set(row.name, row);
  }
  for (const survey of surveys) {
    const row = rows.get(survey.name);
    if (!row) continue;
    topics.set(row.id, { row, survey, partitions: new Map() });
    const data = settingsOf(survey);
    if (isSeen(survey) && !isDeepStrictEqual(row, { ...row, ...data })) {
      await db.topic.update({ where: { id: row.id }, data: { ...data, tiedWith: null } });
    }
  }

  const note = (rows: Partition[]) => rows.forEach((row) => topics.get(row.topicId)?.partitions.set(row.number, row));
  note(await db.partition.findMany({ where: { topic: log } }));
  const missing = [...topics.values()].flatMap(({ row, survey, partitions }) =>
    survey.partitions
      .filter(({ number }) => !partitions.has(number))
      .map(({ number, bounds, identity, problem }) => {
        const [startOffset, endOffset] = [bounds?.from ?? 0n, bounds?.to ?? 0n];
        return { topicId: row.id, number, startOffset, endOffset, coverage: '[]', identity, problem };
      }),
  );
  for (const data of inBatches(missing)) note(await db.partition.createManyAndReturn({ data }));

  const surplus = [...topics.values()].flatMap(({ survey, partitions }) => {
    const numbers = new Set(survey.partitions.map(({ number }) => number));
    return isSeen(survey) ? [...partitions.values()].filter(({ number }) => !numbers.has(number)) : [];
  });
  for (const ids of inBatches(surplus.map(({ id }) => id)))
    await db.partition.deleteMany({ where: { id: { in: ids } } });
  return [...topics.values()];
}

/** Of a topic that we can no longer see, the last good evidence is kept. */
function isSeen({ problem, partitions, onlyRoutes = false }: TopicSurvey): boolean {
  return problem === undefined || onlyRoutes || partitions.length > 0;
}

function settingsOf(survey: TopicSurvey): Pick<Topic, 'config' | 'brokerId' | 'onlyRoutes' | 'carries'> {
  const { config, brokerId = null, onlyRoutes = false, carries = [] } = survey;
  return {
    config: JSON.stringify(config, Object.keys(config).sort()),
    brokerId,
    onlyRoutes,
    carries: JSON.stringify(carries.toSorted()),
  };
}
