import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { CONNECTION } from '@/lib/adapters/db/open-postgresql';
import { pgBossLane } from './pg-boss-lane';
import { FIRST_RETRY_SECONDS, identityOf, RETRIES, type Queue, type QueuedJob } from './queue';

const JOBS = { name: 'readership', mostAtOnce: 4 };
/** Apart from the jobs, which wait for them. One at a time, so that each goes to another worker. */
const SHARES = { name: 'readership-shares', mostAtOnce: 1 };
const WORKER_NAME = 'readership worker';
const WAIT_MS = 50;

export async function pgBossQueue(url: string, log: Logger): Promise<Queue> {
  const boss = new PgBoss({ ...CONNECTION, connectionString: url, max: 2, schedule: false });
  boss.on('error', (error) => log.error({ err: error }, 'The job queue failed'));
  await boss.start();
  await boss.createQueue(JOBS.name, {
    name: JOBS.name,
    // One waiting job for each key.
    policy: 'short',
    retryLimit: RETRIES,
    retryDelay: FIRST_RETRY_SECONDS,
    retryBackoff: true,
    expireInSeconds: 3600,
  });
  await boss.createQueue(SHARES.name, { name: SHARES.name, retryLimit: 0, expireInSeconds: 3600 });

  const pool = new pg.Pool({
    ...CONNECTION,
    connectionString: url,
    application_name: `${WORKER_NAME} ${randomUUID()}`,
  });
  // The pool drops a broken connection, and whoever was using it hears of that from their next query.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  const lanes = [JOBS, SHARES].map((lane) => pgBossLane({ ...lane, boss, pool, log }));
  const count = async (rows: string, ...values: unknown[]) =>
    Number((await pool.query<{ count: string }>(`SELECT count(*) FROM (${rows}) AS found`, values)).rows[0]?.count);

  return {
    async enqueue(tx, job) {
      const executeSql = async (sql: string, values: unknown[]) => ({
        rows: await tx.$queryRawUnsafe<unknown[]>(sql, ...values),
      });
      await boss.send(JOBS.name, job, { singletonKey: identityOf(job), db: { executeSql } });
    },
    async unfinished(db) {
      const rows = await db.$queryRaw<
        { data: QueuedJob }[]
      >`SELECT data FROM pgboss.job WHERE name = ${JOBS.name} AND state <= 'active'`;
      return rows.map(({ data }) => data);
    },
    work: (handlers) => Promise.resolve(lanes.forEach((lane) => lane.start(handlers))),
    workers: {
      count: () =>
        count(
          'SELECT DISTINCT application_name FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE $1',
          `${WORKER_NAME} %`,
        ),
      async share(jobs, until) {
        const ids = await Promise.all(
          jobs.map((job) => boss.send(SHARES.name, job, { singletonKey: identityOf(job) })),
        );
        const open = "SELECT FROM pgboss.job WHERE name = $1 AND id = ANY($2) AND state <= 'active'";
        while (Date.now() < until && (await count(open, SHARES.name, ids)) > 0) await sleep(WAIT_MS);
      },
    },
    async stop() {
      await Promise.all(lanes.map((lane) => lane.stop()));
      // Not awaited: a running job keeps its connection, and so its lock, until the process ends.
      void pool.end();
      await boss.stop({ graceful: false, wait: true });
    },
  };
}
