import { fromJson } from '@/lib/adapters/db/db';
import { bareRead } from '@/lib/domain/inventory/place-binding';
import type { PlacedParty } from '@/lib/domain/inventory/place-parties';
import { counting } from './deployment-rows';
import { loadRunning, type Scene } from './find-running';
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
  for (const { group, claimedAt, subjects } of await db.claim.findMany({
    where: { env, service: { name: service } },
    include: { subjects: true },
  })) {
    const bindings = subjects.map(({ subject, uses }) =>
      bareRead('claim', subject, group, uses === null ? undefined : fromJson<string[]>(uses)),
    );
    running.push({ party: { service, knownBy: 'claim', since: claimedAt }, bindings });
  }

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
