import { inBatches } from '@/lib/adapters/db/db';
import type { GroupStanding } from '@/lib/domain/inventory/group-standing';
import type { Scene } from '@/lib/features/inventory/find-running';
import { loadGroupOwners } from '@/lib/features/inventory/load-group-owners';

interface Answerer {
  standing: GroupStanding;
  services: { service: string; team: string | null }[];
}

/** Who answers for each of these groups on one topic. */
export async function loadAnswerers(
  scene: Scene,
  topic: string,
  readers: readonly { group: { name: string } }[],
): Promise<(group: string) => Answerer> {
  const owners = await loadGroupOwners(
    scene,
    readers.map(({ group }) => group.name),
  );
  const servicesOf = (group: string) => {
    const { declaredBy = [], claimedBy } = owners.get(group) ?? {};
    return [...new Set([...declaredBy, claimedBy ?? []].flat())];
  };
  const teams = new Map<string, string | null>();
  for (const batch of inBatches([...new Set([...owners.keys()].flatMap(servicesOf))])) {
    for (const { name, team } of await scene.db.service.findMany({ where: { name: { in: batch } } }))
      teams.set(name, team);
  }
  return (group) => {
    const { standing = 'unclaimed', topics = [] } = owners.get(group) ?? {};
    const isDeclared = topics.some(({ name, declared }) => name === topic && declared);
    return {
      standing: standing === 'unclaimed' && isDeclared ? 'declared' : standing,
      services: servicesOf(group).map((service) => ({ service, team: teams.get(service) ?? null })),
    };
  };
}
