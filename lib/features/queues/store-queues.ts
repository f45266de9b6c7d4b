import { type Database, inBatches } from '@/lib/adapters/db/db';
import { insertRows } from '@/lib/adapters/db/insert-rows';
import type { QueueSurvey } from '@/lib/adapters/log/log';
import { groupBy } from '@/lib/domain/group-by';
import { dateBacklogs } from '@/lib/domain/queues/date-backlogs';
import type { LogName } from '@/lib/features/census/store-topics';

/** Writes what has changed of a log's queues, and notes which of them are empty. */
export async function storeQueues(
  db: Database,
  log: LogName,
  surveys: readonly QueueSurvey[],
  surveyedAt: Date,
): Promise<void> {
  const stored = await db.queue.findMany({ where: log, omit: { env: true, source: true } });
  if (stored.length + surveys.length === 0) return;
  const before = new Map(stored.map((row) => [row.name, row]));
  const times = dateBacklogs(surveys, before, surveyedAt.getTime());

  const rows = surveys.map(({ name, type, depth, deadLetterExchange, deadLetterQueues, feeders }) => {
    const [old, time] = [before.get(name), times.get(name) ?? -Infinity];
    const facts = {
      type,
      depth,
      deadLetterExchange,
      deadLetterQueues: JSON.stringify(deadLetterQueues),
      feeders: JSON.stringify(feeders),
    };
    const isSame = Object.entries(facts).every(([key, value]) => old?.[key as keyof typeof facts] === value);
    return { name, facts, time, isSame, isRedated: time !== (old?.emptyAt?.getTime() ?? -Infinity) };
  });
  const dateOf = (time: number) => (time === -Infinity ? null : new Date(time));
  const changed = rows.filter(({ isSame }) => !isSame);
  const outdated = [...changed, ...stored.filter(({ name }) => !times.has(name))]
    .map(({ name }) => name)
    .filter((name) => before.has(name));
  const redated = groupBy(
    rows.filter(({ isSame, isRedated }) => isSame && isRedated),
    ({ time }) => time,
  );

  await db.$transaction(async (tx) => {
    for (const names of inBatches(outdated)) await tx.queue.deleteMany({ where: { ...log, name: { in: names } } });
    await insertRows(
      tx,
      'Queue',
      changed.map(({ name, facts, time }) => ({ ...log, name, ...facts, emptyAt: dateOf(time) })),
    );
    for (const [time, alike] of redated) {
      for (const names of inBatches(alike.map(({ name }) => name))) {
        await tx.queue.updateMany({ where: { ...log, name: { in: names } }, data: { emptyAt: dateOf(time) } });
      }
    }
  });
}
