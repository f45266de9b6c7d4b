import { setFlagsFromString } from 'node:v8';
import pino from 'pino';
import type { Config } from '@/lib/adapters/config/config';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { tableQueue } from '@/lib/adapters/queue/table-queue';
import type { Context } from '@/lib/features/context';

/** All that a process needs to know. It is plain data, so that the server can hand it to the worker that it forks. */
export interface Settings {
  config: Config;
  store: StoreLocation;
  publicUrl: string;
}

export interface OpenContext extends Context {
  close(): Promise<void>;
}

export async function openContext({ config, store, publicUrl }: Settings): Promise<OpenContext> {
  // Optimising Prisma's WebAssembly costs 90 MB and 300 ms of CPU in each process, and gains us nothing.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  // Standard output is kept for what a command prints.
  const log = pino({ level: process.env.READERSHIP_LOG_LEVEL ?? 'info' }, pino.destination({ dest: 2, sync: true }));
  const db = await openDatabase(store);
  const queue =
    store.kind === 'sqlite'
      ? tableQueue(db, log)
      : await (await import('@/lib/adapters/queue/pg-boss-queue')).pgBossQueue(store.url, log);
  return {
    db,
    queue,
    config,
    log,
    publicUrl,
    now: () => new Date(),
    async close() {
      await queue.stop();
      await db.$disconnect();
    },
  };
}
