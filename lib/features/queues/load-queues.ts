import { type Db, fromJson, inBatches } from '@/lib/adapters/db/db';
import type { Queue } from '@/lib/domain/queues/queue';
import type { LogName } from '@/lib/features/census/store-topics';

export interface LoadedQueue extends Queue {
  type: string;
  deadLetterExchange: string | null;
}

/** The queues of these names, with those that can feed them and those that get their dead letters. */
export async function loadQueues(
  db: Db,
  { env, source }: LogName,
  names: readonly string[],
): Promise<Map<string, LoadedQueue>> {
  const queues = new Map<string, LoadedQueue>();
  const asked = new Set<string>();
  for (let wanted = [...new Set(names)]; wanted.length > 0;) {
    wanted.forEach((name) => asked.add(name));
    const linked = new Set<string>();
    for (const batch of inBatches(wanted)) {
      const where = { env, source, name: { in: batch } };
      for (const row of await db.queue.findMany({ where, omit: { env: true, source: true } })) {
        const [feeders, deadLetterQueues] = [fromJson<string[]>(row.feeders), fromJson<string[]>(row.deadLetterQueues)];
        queues.set(row.name, { ...row, feeders, deadLetterQueues });
        for (const name of [...feeders, ...deadLetterQueues]) linked.add(name);
      }
    }
    wanted = [...linked].filter((name) => !asked.has(name));
  }
  return queues;
}
