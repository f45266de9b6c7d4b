import type { Transaction } from '@/lib/features/transact';
import { WATCH_JOB } from '@/lib/features/verdicts/watch-job';
import { loadTopicsOfGroups } from './load-topic-facts';

/** Has the worker judge again the subjects that these groups read, or are claimed to. */
export async function watchGroups({ tx, enqueue }: Transaction, env: string, groups: readonly string[]): Promise<void> {
  const read = (await loadTopicsOfGroups(tx, env, groups)).flatMap(({ subjects }) => subjects);
  const claimed = await tx.claimSubject.findMany({ where: { claim: { env, group: { in: [...groups] } } } });
  await enqueue(WATCH_JOB, { env, subjects: [...new Set([...read, ...claimed].map(({ subject }) => subject))].sort() });
}
