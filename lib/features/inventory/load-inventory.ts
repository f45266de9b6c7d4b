import { LRUCache } from 'lru-cache';
import { fromJson } from '@/lib/adapters/db/db';
import type { InventoryDigest } from '@/lib/generated/sqlite/client';
import { byService, computeInventory, type Inventory } from './digest-inventory';
import { windowStart, type Scene } from './find-running';
import { loadGroupOwners } from './load-group-owners';
import { surveyInventory } from './survey-inventory';

/** With more changes than this since the last sync, it is no slower to work everything out. */
const MOST_CHANGES = 200;
/** Their audit entries have the `service` or the `group` in their details. */
const CHANGING = ['claim.', 'group.', 'deployment.', 'service.'].map((noun) => ({ action: { startsWith: noun } }));

type Digest = Omit<InventoryDigest, 'body'>;
type Changes = Record<'services' | 'groups', Set<string>>;

/** By the digest's stamp, and then also by the changes made since. */
const known = new LRUCache<string, Inventory>({ max: 20 });

/** Every group's standing and every disagreement as of now: the last sync's digest, with what has changed since. */
export async function loadInventory(scene: Scene): Promise<Inventory> {
  const { db, environment } = scene;
  const where = { env: environment.name };
  const digest = await db.inventoryDigest.findUnique({ where, omit: { body: true } });
  if (!digest) return computeInventory(scene);
  const { stamp } = digest;
  const { changes, state } = await findChanges(scene, digest);
  const amended = known.get(stamp + state);
  if (amended) return amended;

  let stored = known.get(stamp);
  if (!stored) {
    const row = await db.inventoryDigest.findFirst({ where: { ...where, stamp } });
    // A sync has just replaced it.
    if (!row) return loadInventory(scene);
    known.set(stamp, (stored = fromJson<Inventory>(row.body)));
  }
  const inventory = changes ? await amend(scene, stored, changes) : await computeInventory(scene);
  known.set(stamp + state, inventory);
  return inventory;
}

/** `state` is the same for as long as nothing more changes. There are no `changes` where there are too many. */
async function findChanges(scene: Scene, { env, sequence, madeAt }: Digest) {
  const { db } = scene;
  const entries = await db.auditEntry.findMany({
    where: { sequence: { gt: sequence }, OR: CHANGING },
    select: { sequence: true, details: true },
    orderBy: { sequence: 'desc' },
    take: MOST_CHANGES,
  });
  // A rollback window ends by itself.
  const lapsed = await db.deployment.findMany({
    where: { env, replacedAt: { gt: windowStart({ ...scene, now: madeAt }), lte: windowStart(scene) } },
    select: { serviceVersion: { select: { service: { select: { name: true } } } } },
  });
  const details = entries.map((entry) => fromJson<{ service?: string; group?: string }>(entry.details));
  const services = [
    ...details.flatMap(({ service }) => service ?? []),
    ...lapsed.map(({ serviceVersion }) => serviceVersion.service.name),
  ];
  const changes = { services: new Set(services), groups: new Set(details.flatMap(({ group }) => group ?? [])) };
  return {
    changes: entries.length + lapsed.length < MOST_CHANGES ? changes : undefined,
    state: ` ${entries[0]?.sequence} ${lapsed.length}`,
  };
}

/** A change reaches the groups that its service named before or names now, and through them every service in them. */
async function amend(scene: Scene, stored: Inventory, { services, groups }: Changes): Promise<Inventory> {
  if (services.size + groups.size === 0) return stored;
  const own = await surveyInventory(scene, [...services]);
  const others = stored.groups
    .filter(({ name, declaredBy }) => groups.has(name) || declaredBy.some((service) => services.has(service)))
    .flatMap(({ name }) => (own.owners.has(name) ? [] : name));
  const owners = new Map([...own.owners, ...(await loadGroupOwners(scene, others))]);
  if (owners.size > MOST_CHANGES * 4) return computeInventory(scene);

  const seen = await scene.db.sighting.findMany({
    where: { env: scene.environment.name, group: { in: [...owners.keys()] } },
    select: { service: true },
  });
  const neighbours = new Set(
    [...[...owners.values()].flatMap(({ declaredBy }) => declaredBy), ...seen.map(({ service }) => service)].filter(
      (service) => !services.has(service),
    ),
  );
  const theirs = neighbours.size === 0 ? [] : (await surveyInventory(scene, [...neighbours])).disagreements;
  const kept = stored.disagreements.filter(({ service }) => !services.has(service) && !neighbours.has(service));
  return {
    groups: stored.groups.map((group) => {
      const owner = owners.get(group.name);
      return owner ? { name: group.name, standing: owner.standing, declaredBy: owner.declaredBy } : group;
    }),
    disagreements: [...kept, ...own.disagreements, ...theirs].sort(byService),
  };
}
