import { isPattern, matchesPattern } from '@/lib/domain/name-pattern';
import { indexByGroup, type Running } from './place-parties';

export interface Disagreement {
  kind: 'unpublished' | 'unrecorded' | 'not-seen' | 'other-service' | 'undeclared-topic' | 'missing-group';
  service: string;
  group: string;
  declared: string;
  seen: string;
  nextStep: string;
}

export interface GroupFacts {
  claimedBy: string | undefined;
  /** Running services whose manifests name it. */
  declaredBy: readonly string[];
  topics: readonly { name: string; declared: boolean }[];
}

interface Facts {
  running: readonly Running[];
  /** Only those that the logs have. */
  groups: ReadonlyMap<string, GroupFacts>;
  sightings: readonly { group: string; service: string; version: string; live: boolean; published: boolean }[];
}

/** Where manifests and recorded deployments say one thing, and the logs another. */
export function findDisagreements(facts: Facts): Disagreement[] {
  const all = [...aboutVersions(facts), ...aboutTopics(facts), ...aboutGroups(facts)];
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}

function* aboutVersions({ running, groups, sightings }: Facts): Generator<Disagreement> {
  const recorded = running.filter(({ party }) => party.knownBy === 'deployment' && !party.countsUntil);
  const declarersOf = indexByGroup(recorded);
  const versionsOf = new Map<string, string[]>();
  for (const { party } of recorded)
    versionsOf.set(party.service, [...(versionsOf.get(party.service) ?? []), party.serviceVersion ?? '']);
  const live = sightings.filter((each) => each.live);
  const liveVersions = new Set(live.map(({ service, version }) => JSON.stringify([service, version])));

  for (const { group, service, version, published } of live) {
    const { claimedBy, declaredBy = [] } = groups.get(group) ?? {};
    const owners = claimedBy === undefined ? declaredBy : [...declaredBy, claimedBy];
    const versions = versionsOf.get(service) ?? [];
    const about = { service, group, seen: `${service} ${version} is running` };
    const declared = versions.length > 0 ? `${versions.join(', ')} is recorded` : 'No version is recorded';
    if (owners.length > 0 && !owners.includes(service)) {
      const nextStep = `Name the group in the manifest of ${service}, or move it to a group of its own.`;
      yield { ...about, kind: 'other-service', declared: `The group belongs to ${owners.join(', ')}`, nextStep };
    } else if (!published && claimedBy !== service) {
      yield {
        ...about,
        kind: 'unpublished',
        declared,
        nextStep: `Publish the manifest of ${version}. Until then, what it reads is unknown.`,
      };
    } else if (published && !versions.includes(version)) {
      yield {
        ...about,
        kind: 'unrecorded',
        declared,
        nextStep: `It counts as deployed. If it is meant to run, record ${version}.`,
      };
    }
    for (const { party, binding } of declarersOf(group)) {
      const expected = party.serviceVersion;
      if (party.service !== service || !matchesPattern(binding.group ?? '', group)) continue;
      if (liveVersions.has(JSON.stringify([service, expected]))) continue;
      const nextStep = `If ${expected} is gone, record its undeployment.`;
      yield {
        service,
        group,
        kind: 'not-seen',
        declared: `${expected} is recorded`,
        seen: `No member runs ${expected}`,
        nextStep,
      };
    }
  }
}

function* aboutTopics({ groups }: Facts): Generator<Disagreement> {
  for (const [group, { claimedBy, declaredBy, topics }] of groups) {
    if (claimedBy !== undefined) continue;
    for (const service of declaredBy) {
      for (const { name } of topics.filter(({ declared }) => !declared)) {
        const nextStep = `Add ${name} to the manifest. Until then, the group counts as unclaimed there.`;
        yield {
          service,
          group,
          kind: 'undeclared-topic',
          declared: `No read of ${name}`,
          seen: `The group reads ${name}`,
          nextStep,
        };
      }
    }
  }
}

function* aboutGroups({ running, groups }: Facts): Generator<Disagreement> {
  for (const { party, bindings } of running.filter((each) => !each.party.countsUntil)) {
    for (const { group, topic } of bindings) {
      if (group === undefined || isPattern(group)) continue;
      const topics = groups.get(group)?.topics;
      if (topics?.some(({ name }) => topic === undefined || matchesPattern(topic, name))) continue;
      yield {
        service: party.service,
        group,
        kind: 'missing-group',
        declared: topic === undefined ? 'It reads in this group' : `It reads ${topic} in this group`,
        seen: topics ? 'The group has no offsets there' : 'There is no such group',
        nextStep:
          'Check the names in the manifest. Until the group commits, it counts as starting from the earliest record.',
      };
    }
  }
}
