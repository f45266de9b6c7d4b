import type { Database, StoreLocation } from './db';

/** Opens the store, creating or migrating it first. */
export async function openDatabase(location: StoreLocation): Promise<Database> {
  const options = { transactionOptions: { maxWait: 60_000, timeout: 60_000 } };
  return location.kind === 'sqlite'
    ? (await import('./open-sqlite')).openSqlite(location.folder, options)
    : (await import('./open-postgresql')).openPostgresql(location.url, options);
}
