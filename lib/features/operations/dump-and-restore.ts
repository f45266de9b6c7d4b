import { chmodSync, constants, copyFileSync, existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { continueNumbering, copyTables, tablesOf } from '@/lib/adapters/db/copy-tables';
import { STORE_FILE, type Database, type StoreLocation } from '@/lib/adapters/db/db';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { tableQueue } from '@/lib/adapters/queue/table-queue';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { Context } from '@/lib/features/context';

// A dump is an embedded store's file. So one from an earlier release is restored through the ordinary migrations.

const PATIENCE_MS = 12 * 3600 * 1000;

async function inScratchFolder<Result>(parent: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(parent, '.readership-dump-'));
  return work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

/** Writes the store as it stood at one moment, while the server goes on running. */
export async function dumpStore({ db, queue, log }: Context, kind: StoreLocation['kind'], file: string): Promise<void> {
  if (existsSync(file)) throw new Failure('conflict', `${file} exists already.`);
  if (!existsSync(dirname(file))) throw new Failure('bad-input', `There is no folder ${dirname(file)}.`);
  await inScratchFolder(dirname(file), async (folder) => {
    const whole = join(folder, 'dump');
    const source = kind === 'sqlite' ? db : await openDatabase({ kind: 'sqlite', folder });
    try {
      if (source !== db) {
        const tables = await tablesOf(source);
        const copy = (from: Parameters<typeof copyTables>[1]) =>
          source.$transaction(
            async (to) => {
              await copyTables(tables, from, to);
              for (const job of await queue.unfinished(from)) await tableQueue(source, log).enqueue(to, job);
            },
            { timeout: PATIENCE_MS },
          );
        // SQLite's client, whose types we use, knows only the other level.
        await db.$transaction(copy, { isolationLevel: 'RepeatableRead' as 'Serializable', timeout: PATIENCE_MS });
      }
      await source.$executeRaw`VACUUM INTO ${whole}`;
    } finally {
      if (source !== db) await source.$disconnect();
    }
    // It holds password hashes and sessions.
    chmodSync(whole, 0o600);
    renameSync(whole, file);
  });
}

/** Fills an empty store from a dump, wholly or not at all. Gives how many rows it held. */
export function restoreStore({ db, queue, log }: Context, kind: StoreLocation['kind'], file: string): Promise<number> {
  return inScratchFolder(tmpdir(), async (folder) => {
    const dump = await openDump(file, folder);
    try {
      const tables = (await tablesOf(dump)).filter(({ name }) => name !== 'Job');
      return await db.$transaction(
        async (tx) => {
          if ((await tx.setting.count()) + (await tx.auditHead.count()) > 0) {
            throw new Failure(
              'conflict',
              'This store has been used. Restore into an empty database, or a new --data folder.',
            );
          }
          const rows = await copyTables(tables, dump, tx);
          if (kind === 'postgresql') await continueNumbering(tx, tables);
          for (const job of await tableQueue(dump, log).unfinished(dump)) await queue.enqueue(tx, job);
          return rows;
        },
        { timeout: PATIENCE_MS },
      );
    } finally {
      await dump.$disconnect();
    }
  });
}

/** Opens a copy, since opening migrates it. */
async function openDump(file: string, folder: string): Promise<Database> {
  try {
    copyFileSync(file, join(folder, STORE_FILE), constants.COPYFILE_FICLONE);
    chmodSync(join(folder, STORE_FILE), 0o600);
    const dump = await openDatabase({ kind: 'sqlite', folder });
    if ((await dump.auditHead.count()) > 0) return dump;
    await dump.$disconnect();
    throw new Error('it holds nothing of ours');
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    throw new Failure('bad-input', `Can't read ${file} as a dump: ${messageOf(cause)}`, { cause });
  }
}
