import { inBatches } from '@/lib/adapters/db/db';
import type { GroupStanding } from '@/lib/domain/inventory/group-standing';
import { keysMatching } from '@/lib/domain/inventory/name-keys';
import { accountsFor, subjectsFor } from '@/lib/domain/inventory/place-binding';
import { indexByGroup } from '@/lib/domain/inventory/place-parties';
import { matchesPattern } from '@/lib/domain/name-pattern';
import { findExcusedGroups } from './find-excused-groups';
import { findRunning, type Scene } from './find-running';
import { loadTopicsOfGroups } from './load-topic-facts';

export interface GroupOwners {
  standing: GroupStanding;
  /** Running services whose manifests name it. */
  declaredBy: string[];
  claimedBy: string | undefined;
  /** `declared` where a running service's manifest accounts for the group on that topic. */
  topics: { name: string; subjects: string[]; declared: boolean }[];
}

/** Who answers for each of these groups. */
export async function loadGroupOwners(scene: Scene, groups: readonly string[]): Promise<Map<string, GroupOwners>> {
  const { db, environment } = scene;
  const declarersOf = indexByGroup(await findRunning(scene, keysMatching('group', groups)));
  const excused = await findExcusedGroups(scene, groups);
  const claimants = new Map<string, string>();
  for (const batch of inBatches(groups)) {
    const claims = await db.claim.findMany({
      where: { env: environment.name, group: { in: batch } },
      include: { service: true },
    });
    for (const { group, service } of claims) claimants.set(group, service.name);
  }

  const topicsOf = new Map(groups.map((group): [string, GroupOwners['topics']] => [group, []]));
  for (const topic of await loadTopicsOfGroups(db, environment.name, groups)) {
    for (const group of topic.groups) {
      topicsOf.get(group)?.push({
        name: topic.name,
        subjects: [...new Set(subjectsFor(group, topic).map(({ subject }) => subject))],
        declared: declarersOf(group).some(({ binding }) => accountsFor(binding, group, topic)),
      });
    }
  }

  return new Map(
    Array.from(topicsOf, ([group, topics]) => {
      const declarers = declarersOf(group).filter(({ binding }) => matchesPattern(binding.group ?? '', group));
      const declaredBy = [...new Set(declarers.map(({ party }) => party.service))];
      const claimedBy = claimants.get(group);
      const isDeclared = declaredBy.length > 0 && topics.every(({ declared }) => declared);
      const standing =
        claimedBy === undefined ? (isDeclared ? 'declared' : (excused.get(group) ?? 'unclaimed')) : 'claimed';
      return [group, { standing, declaredBy, claimedBy, topics }];
    }),
  );
}
