import pg from 'pg';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { FIRST_RETRY_SECONDS, RETRIES, type Queue, type QueuedJob } from './queue';

const QUEUE = 'readership';
const WORKERS = 4;

export async function pgBossQueue(url: string, log: Logger): Promise<Queue> {
  const boss = new PgBoss({ connectionString: url, max: 4, schedule: false });
  boss.on('error', (error) => log.error({ err: error }, 'The job queue failed'));
  await boss.start();
  await boss.createQueue(QUEUE, {
    name: QUEUE,
    // One waiting job for each key. `stately` would also keep one running, but a killed worker's job would then
    // hold up its key until it expired; an advisory lock ends with its connection.
    policy: 'short',
    retryLimit: RETRIES,
    retryDelay: FIRST_RETRY_SECONDS,
    retryBackoff: true,
    expireInSeconds: 3600,
  });

  async function alone(identity: string, run: () => Promise<void>): Promise<void> {
    const client = new pg.Client({ connectionString: url });
    client.on('error', (error) => log.error({ err: error }, "Lost a job's lock"));
    await client.connect();
    try {
      await client.query('SELECT pg_advisory_lock(hashtextextended($1, 0))', [identity]);
      await run();
    } finally {
      await client.end();
    }
  }

  return {
    async enqueue(tx, job) {
      const executeSql = async (sql: string, values: unknown[]) => ({
        rows: await tx.$queryRawUnsafe<unknown[]>(sql, ...values),
      });
      await boss.send(QUEUE, job, { singletonKey: identityOf(job), db: { executeSql } });
    },
    async unfinished(db) {
      const rows = await db.$queryRaw<
        { data: QueuedJob }[]
      >`SELECT data FROM pgboss.job WHERE name = ${QUEUE} AND state <= 'active'`;
      return rows.map(({ data }) => data);
    },
    async work(handlers) {
      const runJob = async ({ data: job }: PgBoss.Job<QueuedJob>) => {
        try {
          const handle = handlers.get(job.name);
          if (!handle) throw new Error(`No handler for the job ${job.name}`);
          await alone(identityOf(job), () => handle(job.data));
        } catch (error) {
          log.error({ err: error, job: job.name }, 'A job failed');
          throw error;
        }
      };
      for (let worker = 0; worker < WORKERS; worker++) {
        await boss.work<QueuedJob>(QUEUE, { pollingIntervalSeconds: 0.5 }, (jobs) => Promise.all(jobs.map(runJob)));
      }
    },
    stop: () => boss.stop({ graceful: false, wait: true }),
  };
}

function identityOf({ name, key }: QueuedJob): string {
  return JSON.stringify([name, key]);
}
