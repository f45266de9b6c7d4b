import { isDeepStrictEqual } from 'node:util';
import { type Database, type Db, fromJson, inBatches } from '@/lib/adapters/db/db';
import { topicNamedBy } from '@/lib/domain/census/subject-names';
import type { Side } from '@/lib/domain/census/span';
import type { Topic, TopicSubject } from '@/lib/generated/sqlite/client';
import { resolveSpans, type SpanResolver } from './resolve-spans';
import type { LogName } from './store-topics';

export interface SubjectNames {
  all: ReadonlySet<string>;
  /** The subjects whose names point to each topic. */
  byTopic: ReadonlyMap<string, { subject: string; side: Side }[]>;
  /** Changes whenever a version comes, goes or gets another id. */
  state: string;
}

/** The records of one id on one side of one partition. */
interface Sighting {
  partitionId: number;
  side: string;
  framing: string;
  schemaRef: string;
  inHeaders: boolean;
  _max: { lastOffset: bigint | null; lastTime: bigint | null };
}

export async function loadSubjectNames(db: Db, env: string): Promise<SubjectNames> {
  const [sums = {}] = await db.$queryRaw<Record<string, unknown>[]>`
    SELECT CAST(COUNT(*) AS TEXT) AS versions, CAST(SUM(id) AS TEXT) AS made, CAST(COUNT(guid) AS TEXT) AS guids,
      CAST(SUM(CASE WHEN deleted THEN id END) AS TEXT) AS gone,
      CAST(SUM(CAST("schemaId" AS BIGINT) * (id % 1009 + 1)) AS TEXT) AS ids
    FROM "SchemaVersion" WHERE env = ${env}`;
  const subjects = await db.subject.findMany({ where: { env }, select: { name: true } });
  const byTopic = new Map<string, { subject: string; side: Side }[]>();
  for (const { name } of subjects) {
    const named = topicNamedBy(name);
    if (named) byTopic.set(named.topic, [...(byTopic.get(named.topic) ?? []), { subject: name, side: named.side }]);
  }
  return { all: new Set(subjects.map(({ name }) => name)), byTopic, state: Object.values(sums).join() };
}

/** Works out the subjects of each topic whose spans, or the schemas, have changed since that was last done. */
export async function tieSubjects(db: Database, log: LogName, names: SubjectNames): Promise<void> {
  const stale = await db.topic.findMany({
    where: { ...log, OR: [{ tiedWith: null }, { tiedWith: { not: names.state } }] },
    select: { id: true, name: true, onlyRoutes: true, carries: true },
  });
  for (const topics of inBatches(stale, 250)) {
    const topicId = { in: topics.map(({ id }) => id) };
    await db.$transaction(async (tx) => {
      await tx.topic.updateMany({ where: { id: topicId }, data: { tiedWith: names.state } });
      const partitions = await tx.partition.findMany({ where: { topicId }, select: { id: true, topicId: true } });
      const sightings = await tx.span.groupBy({
        by: ['partitionId', 'side', 'framing', 'schemaRef', 'inHeaders'],
        where: { partition: { topicId }, schemaRef: { not: '' } },
        _max: { lastOffset: true, lastTime: true },
      });
      const resolve = await resolveSpans(tx, log.env, sightings);
      const facts = new Map(
        topics.map((topic) => [topic.id, { ...topic, sightings: [] as Sighting[], ties: [] as TopicSubject[] }]),
      );
      const factsOfPartition = new Map(partitions.map(({ id, topicId }) => [id, facts.get(topicId)]));
      for (const sighting of sightings) factsOfPartition.get(sighting.partitionId)?.sightings.push(sighting);
      for (const tie of await tx.topicSubject.findMany({ where: { topicId } })) facts.get(tie.topicId)?.ties.push(tie);

      const changed = [...facts.values()]
        .map((topic) => ({ ...topic, next: tiesOf(log.env, topic, names, resolve) }))
        .filter(({ ties, next }) => !isDeepStrictEqual(new Set(ties), new Set(next)));
      await tx.topicSubject.deleteMany({ where: { topicId: { in: changed.map(({ id }) => id) } } });
      await tx.topicSubject.createMany({ data: changed.flatMap(({ next }) => next) });
    });
  }
}

function tiesOf(
  env: string,
  topic: Pick<Topic, 'id' | 'name' | 'onlyRoutes' | 'carries'> & { sightings: Sighting[]; ties: TopicSubject[] },
  names: SubjectNames,
  resolve: SpanResolver,
): TopicSubject[] {
  const ties = new Map<string, TopicSubject>();
  const keyOf = ({ side, subject }: { side: string; subject: string }) => `${side} ${subject}`;
  const unseen = { topicId: topic.id, env, seen: false, lastVersion: null, lastTime: null, idsInHeaders: false };

  // The newest record is the last by offset within a partition, and by time among partitions.
  const newestOfPartition = new Map<string, TopicSubject>();
  const passedOver = new Set<string>();
  for (const sighting of topic.sightings.toSorted((a, b) => Number(a._max.lastOffset) - Number(b._max.lastOffset))) {
    const { side, partitionId, inHeaders: idsInHeaders, _max } = sighting;
    for (const { subject, version: lastVersion, belongs } of resolve(topic.name, sighting)) {
      const tie = { ...unseen, side, subject, seen: true, lastVersion, lastTime: _max.lastTime, idsInHeaders };
      if (belongs) newestOfPartition.set(`${partitionId} ${keyOf(tie)}`, tie);
      else passedOver.add(keyOf(tie));
    }
  }
  const seen = [...newestOfPartition.values()].sort(
    (a, b) => Number(a.lastTime) - Number(b.lastTime) || Number(a.lastVersion) - Number(b.lastVersion),
  );
  const carried = fromJson<string[]>(topic.carries).map((subject) => ({ subject, side: 'value' }));
  const byName = topic.onlyRoutes ? [] : (names.byTopic.get(topic.name) ?? []);
  const named = [...byName, ...carried].map((name) => ({ ...unseen, ...name }));
  const remembered = topic.ties.filter((tie) => tie.seen && names.all.has(tie.subject) && !passedOver.has(keyOf(tie)));
  for (const tie of [...named, ...remembered, ...seen]) ties.set(keyOf(tie), tie);
  return [...ties.values()];
}
