import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Failure } from '@/lib/domain/failure';

/**
 * The embedded store's queue has one worker, so it has one server. The lock is the operating system's, on a file of its
 * own, and ends with the process however that ends. Gives the means to let go of it.
 */
export function holdStore(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = new Sqlite(join(folder, 'server.lock'), { timeout: 0 });
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  } catch (cause) {
    lock.close();
    if (!(cause instanceof Sqlite.SqliteError) || cause.code !== 'SQLITE_BUSY') throw cause;
    throw new Failure(
      'conflict',
      `Another server is using the store in ${folder}. Stop it, give another --data, or share a PostgreSQL through DATABASE_URL.`,
    );
  }
  return () => void lock.close();
}
