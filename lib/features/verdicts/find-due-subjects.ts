import type { Db } from '@/lib/adapters/db/db';
import type { Scene } from '@/lib/features/inventory/find-running';

/** Subjects that each run looks at with no cause, for changes that nothing announces, such as a pattern's new match. */
const IN_TURN = 25;
const QUIET_FOR_MS = 10 * 60 * 1000;

/** The subjects whose stored answers a sync may have changed. */
export async function findDueSubjects({ db, environment, now }: Scene): Promise<string[]> {
  const env = environment.name;
  const select = { subject: true } as const;
  const due = [
    ...(await db.subjectWatch.findMany({ where: { env, dueAt: { lte: now } }, select })),
    ...(await db.deprecation.findMany({ where: { env, state: { not: 'removed' } }, select })),
    ...(await db.$queryRaw<{ subject: string }[]>`
      SELECT w.subject FROM "SubjectWatch" w JOIN "Subject" s ON s.env = w.env AND s.name = w.subject
      WHERE w.env = ${env} AND (w."changedAt" IS NULL OR w."changedAt" <> s."changedAt" OR w.groups <> (
        SELECT COALESCE(SUM(p."groupId"), 0) FROM "TopicSubject" t JOIN "GroupPosition" p ON p."topicId" = t."topicId"
        WHERE t.env = w.env AND t.subject = w.subject))`),
  ];
  // With no reader anywhere, there is nothing to store.
  const isInUse = (await db.deployment.findFirst({ where: { env } })) ?? (await db.claim.findFirst({ where: { env } }));
  if (!isInUse) return due.map(({ subject }) => subject);

  const unseen = await db.$queryRaw<{ subject: string }[]>`
    SELECT s.name AS subject FROM "Subject" s LEFT JOIN "SubjectWatch" w ON w.env = s.env AND w.subject = s.name
    WHERE s.env = ${env} AND w.subject IS NULL ORDER BY s.id DESC LIMIT ${IN_TURN}`;
  const quiet = await db.subjectWatch.findMany({
    where: { env, watchedAt: { lt: new Date(now.getTime() - QUIET_FOR_MS) } },
    orderBy: { watchedAt: 'asc' },
    take: IN_TURN,
    select,
  });
  return [...due, ...unseen, ...quiet].map(({ subject }) => subject);
}

/** What the query above compares, to tell that a subject has another version or its topics other groups. */
export async function loadWatchMarks(
  db: Db,
  env: string,
  name: string,
): Promise<{ changedAt: Date | null; groups: bigint }> {
  const subject = await db.subject.findUnique({ where: { env_name: { env, name } }, select: { changedAt: true } });
  const ties = await db.topicSubject.findMany({
    where: { env, subject: name },
    select: { topic: { select: { groupOffsets: { select: { groupId: true } } } } },
  });
  const positions = ties.flatMap(({ topic }) => topic.groupOffsets);
  return {
    changedAt: subject?.changedAt ?? null,
    groups: positions.reduce((sum, { groupId }) => sum + BigInt(groupId), 0n),
  };
}
