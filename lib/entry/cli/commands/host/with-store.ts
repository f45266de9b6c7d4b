import { NO_CONFIG } from '@/lib/adapters/config/config';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { openContext } from '@/lib/entry/server/open-context';
import type { Context } from '@/lib/features/context';

/** Opens the store for one command. It works while a server runs. */
export async function withStore<Result>(
  store: StoreLocation,
  use: (context: Context) => Promise<Result>,
): Promise<Result> {
  const context = await openContext({ config: NO_CONFIG, store, publicUrl: '' });
  return use(context).finally(() => context.close());
}
