import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Sqlite from 'better-sqlite3';
import { PrismaClient } from '@/lib/generated/sqlite/client';
import { STORE_FILE, type ClientOptions, type Database } from './db';
import { migrate } from './migrate';
import { oneAtATime } from './one-at-a-time';

const BUSY_TIMEOUT_MS = 30_000;

export async function openSqlite(folder: string, options: ClientOptions): Promise<Database> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, STORE_FILE);
  await migrateFile(file);

  const stock = new PrismaBetterSqlite3({ url: file, timeout: BUSY_TIMEOUT_MS });
  const connect = async () => {
    const connection = await stock.connect();
    await connection.executeScript('PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    return oneAtATime(connection);
  };
  return new PrismaClient({ ...options, adapter: { provider: 'sqlite', adapterName: stock.adapterName, connect } });
}

async function migrateFile(file: string): Promise<void> {
  const sqlite = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    // A migration rebuilds a table to alter it, which would cascade with foreign keys on.
    sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE');
    await migrate('sqlite', {
      execQuery(sql) {
        const statement = sqlite.prepare(sql);
        return Promise.resolve({ rows: statement.reader ? statement.all() : [statement.run()] });
      },
      execSqlScript: (sql) => Promise.resolve(void sqlite.exec(sql)),
    });
    sqlite.exec('COMMIT');
  } finally {
    sqlite.close();
  }
}
