import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { fromJson, type Database } from '@/lib/adapters/db/db';
import type { Job } from '@/lib/generated/sqlite/client';
import { FIRST_RETRY_SECONDS, RETRIES, type Handlers, type Queue } from './queue';

const POLL_MS = 100;
const MOST_AT_ONCE = 8;

/** The embedded store's queue. It has one worker, and so needs no leases. */
export function tableQueue(db: Database, log: Logger): Queue {
  const running = new Set<string>();
  let stopped = false;
  let polling = Promise.resolve();

  async function run(job: Job, handlers: Handlers): Promise<void> {
    try {
      const handle = handlers.get(job.name);
      if (!handle) throw new Error(`No handler for the job ${job.name}`);
      await handle(fromJson(job.data));
    } catch (error) {
      log.error({ err: error, job: job.name, attempts: job.attempts + 1 }, 'A job failed');
      if (job.attempts < RETRIES) {
        const dueAt = new Date(Date.now() + FIRST_RETRY_SECONDS * 1000 * 2 ** job.attempts);
        await db.job.update({ where: { id: job.id }, data: { running: false, attempts: job.attempts + 1, dueAt } });
        return;
      }
    }
    await db.job.delete({ where: { id: job.id } });
  }

  async function startDueJobs(handlers: Handlers): Promise<void> {
    const where = { running: false, dueAt: { lte: new Date() } };
    for (const job of await db.job.findMany({ where, orderBy: { id: 'asc' }, take: 100 })) {
      const identity = JSON.stringify([job.name, job.key]);
      if (running.has(identity) || running.size >= MOST_AT_ONCE) continue;
      await db.job.update({ where: { id: job.id }, data: { running: true } });
      running.add(identity);
      run(job, handlers)
        .catch((error: unknown) => log.error({ err: error, job: job.name }, "Can't record a job's end"))
        .finally(() => running.delete(identity));
    }
  }

  async function poll(handlers: Handlers): Promise<void> {
    while (!stopped) {
      await startDueJobs(handlers).catch((error: unknown) => log.error({ err: error }, "Can't read the job queue"));
      await sleep(POLL_MS);
    }
  }

  return {
    async enqueue(tx, { name, key, data }) {
      const waiting = await tx.job.count({ where: { name, key, running: false, attempts: 0 } });
      if (waiting === 0) await tx.job.create({ data: { name, key, data: JSON.stringify(data), dueAt: new Date() } });
    },
    unfinished: async (tx) =>
      (await tx.job.findMany()).map(({ name, key, data }) => ({ name, key, data: fromJson(data) })),
    async work(handlers) {
      await db.job.updateMany({ where: { running: true }, data: { running: false } });
      polling = poll(handlers);
    },
    async stop() {
      stopped = true;
      await polling;
    },
  };
}
