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

/** Jobs are rows, so they commit with their cause. A handler may run twice. */
export interface Queue {
  enqueue(tx: Db, job: QueuedJob): Promise<void>;
  /** Those that wait or run. */
  unfinished(db: Db): Promise<QueuedJob[]>;
  work(handlers: Handlers): Promise<void>;
  /** Takes no more jobs. One that is cut short by the process ending runs again. */
  stop(): Promise<void>;
}
