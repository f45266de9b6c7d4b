import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Listing } from '@/lib/adapters/schemas/schema-source';
import type { Context } from '@/lib/features/context';

/** After this long, registry and store are compared version by version, whatever the hashes say. */
const TRUSTED_FOR_MS = 3600 * 1000;

interface Remembered {
  isCurrent: () => Promise<boolean>;
  storeState: string;
  until: number;
}

const lastListings = new WeakMap<EnvironmentConfig, Remembered>();

/** Call it once the whole listing is stored. */
export async function rememberListing(
  context: Context,
  environment: EnvironmentConfig,
  { isCurrent }: Listing,
): Promise<void> {
  if (!isCurrent) return;
  const until = context.now().getTime() + TRUSTED_FOR_MS;
  lastListings.set(environment, { isCurrent, until, storeState: await storeStateOf(context, environment) });
}

/** Whether neither the registry nor our copy has changed since this process last made them equal. */
export async function isAsLastListed(context: Context, environment: EnvironmentConfig): Promise<boolean> {
  const last = lastListings.get(environment);
  const isSame =
    last !== undefined &&
    context.now().getTime() < last.until &&
    last.storeState === (await storeStateOf(context, environment)) &&
    (await last.isCurrent());
  if (!isSame) lastListings.delete(environment);
  return isSame;
}

/** The guard and other workers write versions too. One that is replaced gets a new id. */
async function storeStateOf({ db }: Context, { name: env }: EnvironmentConfig): Promise<string> {
  const sums = await db.schemaVersion.groupBy({
    by: 'deleted',
    where: { env },
    orderBy: { deleted: 'asc' },
    _count: true,
    _sum: { id: true },
  });
  return JSON.stringify(sums);
}
