import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { fromJson, inBatches } from '@/lib/adapters/db/db';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { versionsInClientIds } from '@/lib/domain/inventory/client-id';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import { deploySeenVersions } from './deploy-seen-versions';
import { ensureService, INVENTORY_LOCK } from './ensure-service';

interface Seen {
  group: string;
  service: string;
  version: string;
}

const keyOf = ({ group, service, version }: Seen): string => JSON.stringify([group, service, version]);

/** Reads services and versions from the client ids that the sync has just stored. */
export async function recordSightings(
  context: Context,
  { name: env, clientIdPattern }: EnvironmentConfig,
): Promise<void> {
  if (clientIdPattern === undefined && !(await context.db.sighting.findFirst({ where: { env } }))) return;
  await transact(context, SYSTEM, async (transaction) => {
    const { tx, now, lock } = transaction;
    await lock(INVENTORY_LOCK);
    const groups = await tx.group.findMany({ where: { env }, select: { name: true, clientIds: true } });
    const seen = new Map<string, Seen>();
    const sleeping = new Set(clientIdPattern === undefined ? [] : groups.map(({ name }) => name));
    for (const { name: group, clientIds } of groups) {
      const ids = fromJson<string[]>(clientIds);
      if (ids.length === 0 || clientIdPattern === undefined) continue;
      sleeping.delete(group);
      for (const each of versionsInClientIds(clientIdPattern, ids))
        seen.set(keyOf({ group, ...each }), { group, ...each });
    }

    for (const { group, service, version, live } of await tx.sighting.findMany({ where: { env } })) {
      const where = { env, group, service, version };
      const isLive = seen.delete(keyOf(where));
      if (!isLive && !sleeping.has(group)) await tx.sighting.deleteMany({ where });
      else if (isLive !== live) await tx.sighting.updateMany({ where, data: { live: isLive } });
    }
    for (const service of new Set(Array.from(seen.values(), (each) => each.service)))
      await ensureService(transaction, service, undefined);
    for (const batch of inBatches([...seen.values()])) {
      await tx.sighting.createMany({
        data: batch.map((each) => ({ ...each, env, live: true, published: false, firstSeenAt: now })),
      });
    }
    await deploySeenVersions(transaction, env);
  });
}
