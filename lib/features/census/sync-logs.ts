import type { Log } from '@/lib/adapters/log/log';
import { type LogConfig, logsOf } from '@/lib/adapters/log/log-config';
import { openLog } from '@/lib/adapters/log/open-log';
import { least } from '@/lib/domain/census/coverage';
import { Failure, messageOf } from '@/lib/domain/failure';
import { groupBy } from '@/lib/domain/group-by';
import { type Context, environmentOf } from '@/lib/features/context';
import { storeQueues } from '@/lib/features/queues/store-queues';
import { startScan } from './partition-scan';
import { scanLog } from './scan-log';
import { shareCensus } from './share-census';
import { storeGroups } from './store-groups';
import { type LogName, type StoredTopic, storeTopics } from './store-topics';
import { loadSubjectNames, type SubjectNames, tieSubjects } from './tie-subjects';

type Scope = Pick<Context, 'db' | 'queue' | 'config' | 'log' | 'now'>;

const AWAITED_FOR_MS = 24 * 60 * 60 * 1000;

/** Takes the census of an environment's logs. A log that fails says why in its status, and keeps its last evidence. */
export async function syncLogs(context: Scope, env: string): Promise<void> {
  const { db } = context;
  const logs = logsOf(environmentOf(context, env));
  const unconfigured = { where: { env, source: { notIn: ['registry', ...logs.keys()] } } };
  await db.$transaction([
    db.topic.deleteMany(unconfigured),
    db.group.deleteMany(unconfigured),
    db.queue.deleteMany(unconfigured),
    db.logUsage.deleteMany(unconfigured),
    db.sourceStatus.deleteMany(unconfigured),
  ]);
  if (logs.size === 0) return;

  const subjects = await loadSubjectNames(db, env);
  await Promise.all([...logs].map(([source, config]) => syncLog(context, { env, source }, config, subjects)));
}

async function syncLog(context: Scope, name: LogName, config: LogConfig, subjects: SubjectNames): Promise<void> {
  const attemptedAt = context.now();
  let log: Log | undefined;
  let outcome;
  try {
    log = await openLog(config);
    const listsAllGroups = await takeCensus(context, name, log, config, subjects);
    outcome = { attemptedAt, evidenceAt: attemptedAt, error: null, listsAllGroups };
  } catch (error) {
    if (!(error instanceof Failure)) context.log.error({ err: error, ...name }, 'The census failed');
    outcome = { attemptedAt, error: messageOf(error) };
    // Records stay where they were seen. What queues hold, and who is bound, is known only by asking.
    await context.db.topic.updateMany({ where: { ...name, onlyRoutes: true }, data: { problem: outcome.error } });
  } finally {
    await log?.close();
  }
  // Also after a failure: the schemas may have changed.
  await tieSubjects(context.db, name, subjects);
  await context.db.sourceStatus.upsert({
    where: { env_source: name },
    create: { ...name, ...outcome },
    update: outcome,
  });
}

/** Returns whether it can show that no group, and no group's offsets, are hidden. */
async function takeCensus(
  context: Scope,
  name: LogName,
  log: Log,
  config: LogConfig,
  subjects: SubjectNames,
): Promise<boolean> {
  const { db } = context;
  const known = await db.topic.findMany({ where: name });
  const tied = await db.topic.findMany({ where: { ...name, subjects: { some: {} } }, select: { name: true } });
  const newest = await db.schemaVersion.findFirst({
    where: { env: name.env },
    orderBy: { id: 'desc' },
    select: { firstSeenAt: true },
  });
  const surveyedAt = context.now();
  const schemasAge = newest ? Math.max(0, surveyedAt.getTime() - newest.firstSeenAt.getTime()) : undefined;
  const survey = await log.survey(
    new Set([...subjects.byTopic.keys(), ...tied.map((topic) => topic.name)]),
    schemasAge,
  );
  await storeQueues(db, name, survey.queues ?? [], surveyedAt);
  const topics = await storeTopics(db, name, known, survey.topics);

  const groupsOfTopic = groupBy(
    survey.groups.flatMap((group) => [...group.offsets]),
    ([topic]) => topic,
  );
  const awaited = await findAwaitedTopics(context, name.env);
  const scansOf = ({ row, survey: { compacts, partitions }, partitions: rows }: StoredTopic) =>
    partitions.flatMap((partition) => {
      const stored = rows.get(partition.number);
      const offsets = groupsOfTopic.get(row.name)?.map(([, committed]) => BigInt(committed[partition.number] ?? 0));
      const facts = { topic: row.name, compacts, aheadOfGroups: offsets?.reduce(least), awaited: awaited.has(row.id) };
      return stored ? [startScan(stored, partition, facts)] : [];
    });
  const scans = new Map(topics.map((topic) => [topic, scansOf(topic)]));
  const allScans = [...scans.values()].flat();
  const part = await shareCensus(context, name, config, allScans);
  await scanLog(context, name, log, config, allScans, { readers: 1, part });

  for (const [{ row, survey }, partitions] of scans) {
    const problem = survey.problem ?? partitions.find((scan) => scan.refused)?.problem ?? null;
    if (problem !== row.problem) await db.topic.update({ where: { id: row.id }, data: { problem } });
  }
  // After the partitions, or a group would for a moment stand past the end of the log.
  await storeGroups(db, name, survey, new Map(topics.map(({ row }) => [row.name, row.id])), surveyedAt);
  return survey.listing === 'all' && survey.groups.every((group) => group.problem === undefined);
}

/** The topics of the subjects for which a check has lately been answered `unknown`. */
async function findAwaitedTopics({ db, now }: Scope, env: string): Promise<Set<number>> {
  const askedAt = { gte: new Date(now().getTime() - AWAITED_FOR_MS) };
  const checks = await db.check.findMany({
    where: { env, kind: 'schema', verdict: 'unknown', askedAt },
    select: { about: true },
    orderBy: { id: 'desc' },
    take: 500,
  });
  const subject = { in: checks.map(({ about }) => about) };
  const ties = await db.topicSubject.findMany({ where: { env, subject }, select: { topicId: true } });
  return new Set(ties.map(({ topicId }) => topicId));
}
