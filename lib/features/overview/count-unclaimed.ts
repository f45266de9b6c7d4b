import type { Scene } from '@/lib/features/inventory/find-running';
import { loadGroupOwners } from '@/lib/features/inventory/load-group-owners';
import { HOUR_MS } from '@/lib/features/topics/describe-dead-letters';

const NAMES_KEPT = 20;

export async function keepUnclaimed(scene: Scene, groups: readonly string[]): Promise<string[]> {
  const owners = await loadGroupOwners(scene, groups);
  return groups.filter((group) => owners.get(group)?.standing === 'unclaimed');
}

/** Finds the groups that nobody answers for, which takes too long for a page on a large cluster. */
export async function countUnclaimed(scene: Scene): Promise<void> {
  const { db, environment, now } = scene;
  const env = environment.name;
  const where = { env };
  // Every deployment, claim and retirement is audited; the hour is for rollback windows, which end by themselves.
  const lastChange = await db.auditEntry.findFirst({
    where,
    orderBy: { sequence: 'desc' },
    select: { sequence: true },
  });
  const positions = await db.groupPosition.aggregate({
    where: { group: where },
    _sum: { groupId: true, topicId: true },
  });
  const revision = JSON.stringify([
    lastChange,
    positions,
    await db.group.count({ where }),
    environment.policy.ignoreGroups,
    Math.floor(now.getTime() / HOUR_MS),
  ]);
  if (await db.unclaimedGroups.count({ where: { env, revision } })) return;

  const groups = await db.group.findMany({ where, select: { name: true }, orderBy: { name: 'asc' } });
  const unclaimed = await keepUnclaimed(scene, [...new Set(groups.map(({ name }) => name))]);
  const data = { revision, total: unclaimed.length, names: JSON.stringify(unclaimed.slice(0, NAMES_KEPT)) };
  await db.unclaimedGroups.upsert({ where, create: { env, ...data }, update: data });
}
