import type { Logger } from 'pino';
import type { Db } from '@/lib/adapters/db/db';

export interface QueuedJob {
  name: string;
  /** Waiting jobs of one name and key merge, and never run at the same time. */
  key: string;
  data: object;
}

export type Handlers = ReadonlyMap<string, (data: unknown) => Promise<void>>;

/** A job that throws is tried again this often, each time after twice the wait. */
export const RETRIES = 8;
export const FIRST_RETRY_SECONDS = 5;
/** How long a queue leaves its database alone after that has failed. */
export const AFTER_FAILURE_MS = 1000;

/** Jobs are rows, so they commit with their cause. A handler may run twice. */
export interface Queue {
  enqueue(tx: Db, job: QueuedJob): Promise<void>;
  /** Those that wait or run. */
  unfinished(db: Db): Promise<QueuedJob[]>;
  work(handlers: Handlers): Promise<void>;
  /** Only where several processes can work on one store. */
  workers?: Workers;
  /** Takes no more jobs. One that is cut short by the process ending runs again. */
  stop(): Promise<void>;
}

export interface Workers {
  /** Those that are running, this one included. */
  count(): Promise<number>;
  /** Hands each job to a worker that is free, and waits until all have ended, well or not, or until that time. */
  share(jobs: readonly QueuedJob[], until: number): Promise<void>;
}

export function identityOf({ name, key }: Pick<QueuedJob, 'name' | 'key'>): string {
  return JSON.stringify([name, key]);
}

/** Gives whether it ended well. */
export async function runJob({ name, data }: QueuedJob, handlers: Handlers, log: Logger): Promise<boolean> {
  try {
    const handle = handlers.get(name);
    if (!handle) throw new Error(`No handler for the job ${name}`);
    await handle(data);
    return true;
  } catch (error) {
    log.error({ err: error, job: name }, 'A job failed');
    return false;
  }
}
