import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '@/lib/features/context';
import { digestTopics } from './digest-topics';

const SHORTEST_PAUSE_MS = 2000;
/** Reporting takes at most a twentieth of the time. */
const PAUSE_PER_WORK = 20;

/** Keeps the topics list and the coverage up to date while a census runs, which may take an hour. */
export async function withProgress({ db, log }: Context, env: string, census: Promise<void>): Promise<void> {
  const ended = census.then(
    () => true,
    () => true,
  );
  for (let pause = SHORTEST_PAUSE_MS; !(await Promise.race([ended, sleep(pause, false, { ref: false })]));) {
    const startedAt = performance.now();
    // The census must not be left running with nobody waiting for it.
    await digestTopics(db, env).catch((error: unknown) => log.error({ err: error, env }, 'Progress was not stored'));
    pause = Math.max(SHORTEST_PAUSE_MS, (performance.now() - startedAt) * PAUSE_PER_WORK);
  }
  return census;
}
