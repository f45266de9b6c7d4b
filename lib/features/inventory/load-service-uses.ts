import { fromJson } from '@/lib/adapters/db/db';
import { bareRead } from '@/lib/domain/inventory/place-binding';
import type { PlacedParty, Running } from '@/lib/domain/inventory/place-parties';
import { counting } from './deployment-rows';
import { loadRunning, type Scene } from './find-running';
import { loadGroupOwners } from './load-group-owners';
import { placeEverywhere } from './place-everywhere';

/** `subject` is left out where the binding's patterns match nothing. */
export type ServiceUse = PlacedParty & { subject?: string | undefined };

/** All that a service reads and writes now: by each version that counts, and by its claims. */
export async function loadServiceUses(scene: Scene, service: string): Promise<ServiceUse[]> {
  const { db, environment } = scene;
  const env = environment.name;
  const deployments = await db.deployment.findMany({
    where: { ...counting(scene), serviceVersion: { service: { name: service } } },
    select: { id: true },
  });
  const running = (
    await loadRunning(
      scene,
      deployments.map(({ id }) => id),
    )
  ).reverse();
  running.push(...(await loadClaimsOf(scene, service)));

  const uses: ServiceUse[] = [];
  for (const { party, bindings } of running) {
    const placed = [...(await placeEverywhere(db, env, bindings))].flatMap(([subject, placements]) =>
      placements.map((each) => ({ ...each, subject, party })),
    );
    const unmatched = bindings.filter((binding) => !placed.some((each) => each.binding === binding));
    uses.push(
      ...placed,
      ...unmatched.map((binding) => ({
        party,
        binding,
        topic: binding.topic,
        group: binding.group,
        replays: binding.replays,
        shared: true,
      })),
    );
  }
  return uses;
}

/** Each claim as a manifest would say it, for the topics that the service's own manifests leave to it. */
async function loadClaimsOf(scene: Scene, service: string): Promise<Running[]> {
  const claims = await scene.db.claim.findMany({
    where: { env: scene.environment.name, service: { name: service } },
    include: { subjects: true },
  });
  const owners = await loadGroupOwners(
    scene,
    claims.map(({ group }) => group),
  );
  return claims.map(({ group, claimedAt, subjects }) => {
    const { topics = [], declaredBy = [] } = owners.get(group) ?? {};
    const usesOf = new Map<string, string | null>(
      topics.flatMap((topic) => topic.subjects.map((subject) => [subject, null])),
    );
    for (const { subject, uses } of subjects) usesOf.set(subject, uses);
    const outgrown = topics
      .filter(({ declared }) => declared && declaredBy.includes(service))
      .flatMap((topic) => topic.subjects);
    const bindings = [...usesOf]
      .filter(([subject]) => !outgrown.includes(subject))
      .map(([subject, uses]) =>
        bareRead('claim', subject, group, uses === null ? undefined : fromJson<string[]>(uses)),
      );
    return { party: { service, knownBy: 'claim', since: claimedAt }, bindings };
  });
}
