import { type Database, fromJson, inBatches } from '@/lib/adapters/db/db';
import type { TopicConfig } from '@/lib/domain/census/retention-end';
import { describeRetention } from '@/lib/domain/topics/describe-retention';
import { countRecords } from '@/lib/domain/topics/tally';
import type { TopicDigest } from '@/lib/generated/sqlite/client';
import { loadCensuses, loadRegistryTime, poisonOf, type TopicCensus } from './load-census';
import { countCommitted, summarizeKinds } from './summarize-kinds';

const TOPICS_AT_ONCE = 250;

/** Brings the digests, and each log's coverage, up to date with the census. Only changed topics cost anything. */
export async function digestTopics(db: Database, env: string): Promise<void> {
  const topics = await db.topic.findMany({ where: { env } });
  const byTopic = { by: ['topicId' as const], where: { topic: { env } }, _count: true as const };
  const partitions = await db.partition.groupBy({ ...byTopic, _sum: { revision: true, id: true } });
  const commits = new Map(partitions.map(({ topicId, _sum }) => [topicId, `${_sum.id} ${_sum.revision}`]));
  const groups = new Map((await db.groupPosition.groupBy(byTopic)).map(({ topicId, _count }) => [topicId, _count]));
  const stored = await db.topicDigest.findMany({ where: { env }, select: { topicId: true, revision: true } });
  const revisions = new Map(stored.map(({ topicId, revision }) => [topicId, revision]));

  const registryIsRead = (await loadRegistryTime(db, env)) !== undefined;
  const changed = topics.flatMap((row) => {
    const { id, tiedWith, problem, config } = row;
    const revision = [commits.get(id), groups.get(id), tiedWith, registryIsRead, problem, config].join(' ');
    return revisions.get(id) === revision ? [] : { row, revision };
  });
  for (const { id } of topics) revisions.delete(id);
  for (const gone of inBatches([...revisions.keys()])) {
    await db.topicDigest.deleteMany({ where: { env, topicId: { in: gone } } });
  }
  for (const batch of inBatches(changed, TOPICS_AT_ONCE)) {
    const rows = batch.map(({ row }) => row);
    const censusOf = await loadCensuses(db, env, rows);
    const data = batch.map(({ row, revision }) => ({
      ...digestOf(censusOf(row)),
      revision,
      groups: groups.get(row.id) ?? 0,
    }));
    await db.$transaction([
      db.topicDigest.deleteMany({ where: { topicId: { in: rows.map(({ id }) => id) } } }),
      db.topicDigest.createMany({ data }),
    ]);
  }
  if (changed.length > 0 || revisions.size > 0) await sumCoverage(db, env);
}

function digestOf(census: TopicCensus): Omit<TopicDigest, 'revision' | 'groups'> {
  const { row, offsets, unread, problem } = census;
  const versions = summarizeKinds(census, 'value')
    .filter(({ type }) => type === 'version')
    .map(({ subject, version, deleted, count, aborted }) => ({ subject, version, deleted, count: count + aborted }));
  return {
    topicId: row.id,
    env: row.env,
    source: row.source,
    name: row.name,
    searchText: [row.name, ...census.subjects.map(({ subject }) => subject)].join(' ').toLowerCase(),
    partitions: census.partitions.length,
    records: countCommitted(census),
    offsets,
    unread,
    problem,
    framing: census.sides.value.framing,
    versions: JSON.stringify(versions),
    retention: describeRetention(fromJson<TopicConfig>(row.config)),
    poison: countRecords(poisonOf(census)),
  };
}

async function sumCoverage(db: Database, env: string): Promise<void> {
  const sums = await db.topicDigest.groupBy({
    by: ['source'],
    where: { env },
    _count: { _all: true, problem: true },
    _sum: { offsets: true, unread: true },
  });
  const data = sums.map(({ source, _count, _sum }) => ({
    env,
    source,
    topics: _count._all,
    unreadable: _count.problem,
    offsets: _sum.offsets ?? 0n,
    unread: _sum.unread ?? 0n,
  }));
  await db.$transaction([db.logCoverage.deleteMany({ where: { env } }), db.logCoverage.createMany({ data })]);
}
