import { inBatches } from '@/lib/adapters/db/db';
import { findDisagreements, type Disagreement } from '@/lib/domain/inventory/find-disagreements';
import { isPattern, matchesPattern } from '@/lib/domain/name-pattern';
import { counting } from './deployment-rows';
import { loadRunning, type Scene } from './find-running';
import { loadGroupOwners, type GroupOwners } from './load-group-owners';

export interface Survey {
  /** In the order of their names, where all are surveyed. */
  owners: Map<string, GroupOwners>;
  disagreements: Disagreement[];
}

/** The groups that these services name or are seen in, and their disagreements. With no list: all of both. */
export async function surveyInventory(scene: Scene, services?: readonly string[]): Promise<Survey> {
  const { db, environment } = scene;
  const env = environment.name;
  const service = services && { in: [...services] };
  const deployments = await db.deployment.findMany({
    where: { ...counting(scene), serviceVersion: service && { service: { name: service } } },
    select: { id: true },
  });
  const running = await loadRunning(
    scene,
    deployments.map(({ id }) => id),
  );
  const sightings = await db.sighting.findMany({ where: { env, service } });
  const named = [...running.flatMap(({ bindings }) => bindings), ...sightings].flatMap(({ group }) => group ?? []);
  const owners = await loadGroupOwners(scene, await groupsMatching(scene, services ? named : undefined));
  // With no log, nothing is seen, and so nothing can disagree.
  if (!(await db.topic.findFirst({ where: { env }, select: { id: true } }))) return { owners, disagreements: [] };

  // A retired or ignored group's old topics need no declaring.
  const groups = new Map(
    Array.from(owners, ([group, owner]) => {
      const excused = owner.standing === 'retired' || owner.standing === 'ignored';
      const topics = owner.topics.map((topic) => ({ ...topic, declared: topic.declared || excused }));
      return [group, { ...owner, topics }];
    }),
  );
  const all = findDisagreements({ running, groups, sightings });
  return { owners, disagreements: all.filter((each) => services?.includes(each.service) ?? true) };
}

async function groupsMatching({ db, environment }: Scene, patterns: readonly string[] | undefined): Promise<string[]> {
  const names = new Set<string>();
  const exact = patterns && !patterns.some(isPattern) ? inBatches(patterns) : undefined;
  for (const batch of exact ?? [undefined]) {
    const where = { env: environment.name, name: batch && { in: batch } };
    for (const { name } of await db.group.findMany({ where, select: { name: true }, orderBy: { name: 'asc' } })) {
      if (batch || (patterns?.some((pattern) => matchesPattern(pattern, name)) ?? true)) names.add(name);
    }
  }
  return [...names];
}
