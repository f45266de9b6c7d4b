import { z } from 'zod';
import { findDisagreements, type Disagreement } from '@/lib/domain/inventory/find-disagreements';
import { matchesPattern } from '@/lib/domain/name-pattern';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { counting } from './deployment-rows';
import { loadRunning, type Scene } from './find-running';
import { loadGroupOwners } from './load-group-owners';
import { requireService } from './service-version-input';

export const listDisagreements = query({
  summary: 'List where manifests and recorded deployments disagree with what the logs show',
  permission: 'read',
  input: z.object({ env: name, service: name.optional(), ...paging }),
  async run({ db, config, now }, { env, service, ...page }) {
    if (service !== undefined) await requireService(db, service);
    const all = await loadDisagreements({ db, environment: environmentOf({ config }, env), now }, service);
    const { skip, take } = pageOf(page);
    return { rows: all.slice(skip, skip + take), total: all.length };
  },
});

async function loadDisagreements(scene: Scene, service: string | undefined): Promise<Disagreement[]> {
  const { db, environment } = scene;
  const env = environment.name;
  // With no log, nothing is seen, and so nothing can disagree.
  if (!(await db.topic.findFirst({ where: { env }, select: { id: true } }))) return [];
  const deployments = await db.deployment.findMany({
    where: { ...counting(scene), serviceVersion: { service: { name: service } } },
    select: { id: true },
  });
  const running = await loadRunning(
    scene,
    deployments.map(({ id }) => id),
  );
  const sightings = await db.sighting.findMany({ where: { env, service } });
  const named = [...running.flatMap(({ bindings }) => bindings), ...sightings].flatMap(({ group }) => group ?? []);
  const names = (await db.group.findMany({ where: { env }, select: { name: true } }))
    .map((group) => group.name)
    .filter((group) => service === undefined || named.some((pattern) => matchesPattern(pattern, group)));
  const owners = [...(await loadGroupOwners(scene, [...new Set(names)]))];
  // A retired or ignored group's old topics need no declaring.
  const groups = new Map(
    owners.map(([group, owner]) => {
      const excused = owner.standing === 'retired' || owner.standing === 'ignored';
      return [
        group,
        { ...owner, topics: owner.topics.map((topic) => ({ ...topic, declared: topic.declared || excused })) },
      ];
    }),
  );
  return findDisagreements({ running, groups, sightings })
    .filter((each) => service === undefined || each.service === service)
    .sort((a, b) => a.service.localeCompare(b.service));
}
