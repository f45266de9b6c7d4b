import { inBatches } from '@/lib/adapters/db/db';
import { matchesPattern } from '@/lib/domain/name-pattern';
import type { Scene } from './find-running';

/** Those of the groups that need no claim: ignored by pattern, or retired and not active since. */
export async function findExcusedGroups(
  { db, environment }: Scene,
  groups: readonly string[],
): Promise<Map<string, 'ignored' | 'retired'>> {
  const env = environment.name;
  const excused = new Map<string, 'ignored' | 'retired'>();
  for (const batch of inBatches([...new Set(groups)])) {
    const retirements = await db.retirement.findMany({ where: { env, group: { in: batch } } });
    if (retirements.length === 0) continue;
    const retiredAt = new Map(retirements.map((each) => [each.group, each.retiredAt]));
    const rows = await db.group.findMany({ where: { env, name: { in: [...retiredAt.keys()] } } });
    for (const { name, state, activeAt } of rows) {
      if (state === 'active' || activeAt > (retiredAt.get(name) ?? activeAt)) retiredAt.delete(name);
    }
    for (const group of retiredAt.keys()) excused.set(group, 'retired');
  }
  for (const group of groups) {
    if (environment.policy.ignoreGroups.some((pattern) => matchesPattern(pattern, group)))
      excused.set(group, 'ignored');
  }
  return excused;
}
