import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { fromJson, type Database } from '@/lib/adapters/db/db';
import type { Job } from '@/lib/generated/sqlite/client';
import { AFTER_FAILURE_MS, FIRST_RETRY_SECONDS, identityOf, RETRIES, runJob, type Handlers, type Queue } from './queue';

const POLL_MS = 100;
const MOST_AT_ONCE = 8;

/** The embedded store's queue. It has one worker, and so needs no leases. */
export function tableQueue(db: Database, log: Logger): Queue {
  const running = new Map<string, number>();
  let stopped = false;
  let polling = Promise.resolve();

  async function run(job: Job, handlers: Handlers): Promise<void> {
    const { id, attempts } = job;
    if ((await runJob({ ...job, data: fromJson(job.data) }, handlers, log)) || attempts >= RETRIES) {
      await db.job.delete({ where: { id } });
    } else {
      const dueAt = new Date(Date.now() + FIRST_RETRY_SECONDS * 1000 * 2 ** attempts);
      await db.job.update({ where: { id }, data: { running: false, attempts: attempts + 1, dueAt } });
    }
  }

  /** A row may say that it runs when it doesn't: its worker was killed, or a full disk kept its end from being stored. */
  async function startDueJobs(handlers: Handlers): Promise<void> {
    const where = { id: { notIn: [...running.values()] }, dueAt: { lte: new Date() } };
    for (const job of await db.job.findMany({ where, orderBy: { id: 'asc' }, take: 100 })) {
      const identity = identityOf(job);
      if (running.has(identity) || running.size >= MOST_AT_ONCE) continue;
      await db.job.update({ where: { id: job.id }, data: { running: true } });
      running.set(identity, job.id);
      run(job, handlers)
        .catch((error: unknown) => {
          log.error({ err: error, job: job.name }, "Can't record a job's end");
          return sleep(AFTER_FAILURE_MS);
        })
        .finally(() => running.delete(identity));
    }
  }

  async function poll(handlers: Handlers): Promise<void> {
    while (!stopped) {
      await startDueJobs(handlers).catch((error: unknown) => {
        log.error({ err: error }, "Can't read the job queue");
        return sleep(AFTER_FAILURE_MS);
      });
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
    work: (handlers) => Promise.resolve(void (polling = poll(handlers))),
    async stop() {
      stopped = true;
      await polling;
    },
  };
}
