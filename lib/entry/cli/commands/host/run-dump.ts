import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { STORE_FILE } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import { print } from '@/lib/entry/cli/output';
import { dumpStore, restoreStore } from '@/lib/features/operations/dump-and-restore';
import { storeLocation, type StoreOptions } from './store-location';
import { withStore } from './with-store';

export async function runDump(file: string, options: StoreOptions): Promise<void> {
  const store = storeLocation(options);
  // Opening would create one, and a backup of nothing would pass for a good one.
  if (store.kind === 'sqlite' && !existsSync(join(store.folder, STORE_FILE))) {
    throw new Failure('not-found', `There is no store in ${store.folder}. Give --data, or set DATABASE_URL.`);
  }
  await withStore(store, (context) => dumpStore(context, store.kind, resolve(file)));
  print(options, { file }, () => `Wrote ${file}.`);
}

export async function runRestore(file: string, options: StoreOptions): Promise<void> {
  const store = storeLocation(options);
  const rows = await withStore(store, (context) => restoreStore(context, store.kind, file));
  print(options, { rows }, () => `Restored ${rows} rows.`);
}
