import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import { AFTER_FAILURE_MS, identityOf, runJob, type Handlers, type QueuedJob } from './queue';

const POLL_MS = 200;
const RESCUE_MS = 1000;

/** Being cut short is not the job's fault, so it doesn't count as an attempt. */
const RESCUE = `
  WITH active AS MATERIALIZED (SELECT id, singleton_key FROM pgboss.job WHERE name = $1 AND state = 'active')
  UPDATE pgboss.job SET state = 'retry', started_on = NULL
  WHERE name = $1 AND state = 'active'
    AND id IN (SELECT id FROM active WHERE pg_try_advisory_xact_lock(hashtextextended(singleton_key, 0)))`;
const POSTPONE = `UPDATE pgboss.job SET start_after = now() + interval '${POLL_MS} ms' WHERE name = $1 AND id = $2`;

interface Lane {
  name: string;
  mostAtOnce: number;
  boss: PgBoss;
  pool: pg.Pool;
  log: Logger;
}

/**
 * Works on one of pg-boss's queues. Its own `work` leaves a killed worker's job active until that expires, and ends the
 * process if the database is away when a job ends. Here a job turns active together with an advisory lock on its key.
 * The lock ends with its connection, so an active job without one has been abandoned.
 */
export function pgBossLane({ name, mostAtOnce, boss, pool, log }: Lane): {
  start(handlers: Handlers): void;
  stop(): Promise<void>;
} {
  const running = new Set<Promise<void>>();
  let stopped = false;
  let polling = Promise.resolve();
  let rescueAt = 0;

  const on = (client: pg.PoolClient) => ({
    db: { executeSql: (sql: string, values: unknown[]) => client.query(sql, values) },
  });

  async function claim(client: pg.PoolClient): Promise<PgBoss.Job<QueuedJob> | undefined> {
    for (;;) {
      await client.query('BEGIN');
      const [job] = await boss.fetch<QueuedJob>(name, on(client));
      const lock = 'SELECT WHERE pg_try_advisory_lock(hashtextextended($1, 0))';
      if (!job || (await client.query(lock, [identityOf(job.data)])).rowCount === 1) {
        await client.query('COMMIT');
        return job;
      }
      // Its key is running. It goes back to wait, where later ones merge with it and it takes nobody's place.
      await client.query('ROLLBACK');
      await client.query(POSTPONE, [name, job.id]);
    }
  }

  async function run(client: pg.PoolClient, { id, data }: PgBoss.Job<QueuedJob>, handlers: Handlers): Promise<void> {
    try {
      await boss[(await runJob(data, handlers, log)) ? 'complete' : 'fail'](name, id, {}, on(client));
      await client.query('SELECT pg_advisory_unlock_all()');
      client.release();
    } catch (error) {
      log.error({ err: error, job: data.name }, "Can't record a job's end");
      client.release(true);
    }
  }

  /** Gives whether there was one. */
  async function startNext(handlers: Handlers): Promise<boolean> {
    if (performance.now() >= rescueAt) {
      await pool.query(RESCUE, [name]);
      rescueAt = performance.now() + RESCUE_MS;
    }
    const client = await pool.connect();
    const job = await claim(client).catch((error: unknown) => {
      client.release(true);
      throw error;
    });
    if (!job) {
      client.release();
      return false;
    }
    const ended = run(client, job, handlers).finally(() => running.delete(ended));
    running.add(ended);
    return true;
  }

  async function poll(handlers: Handlers): Promise<void> {
    while (!stopped) {
      try {
        if (running.size >= mostAtOnce || !(await startNext(handlers)))
          await Promise.race([sleep(POLL_MS), ...running]);
      } catch (error) {
        log.error({ err: error }, "Can't read the job queue");
        await sleep(AFTER_FAILURE_MS);
      }
    }
  }

  return {
    start: (handlers) => void (polling = poll(handlers)),
    async stop() {
      stopped = true;
      await polling;
    },
  };
}
