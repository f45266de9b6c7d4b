import { isPattern, matchesPattern } from '@/lib/domain/name-pattern';
import type { Binding } from './binding';
import { accountsFor, bareRead, placeBindings, placeOn, type Placement, type TopicFacts } from './place-binding';
import type { Party } from './readership';

/** A service version that counts as running. */
export interface Running {
  party: Party;
  bindings: readonly Binding[];
}

export interface ClaimFacts {
  party: Party;
  group: string;
  /** What it said of the subject at hand; left out where the group wasn't known to read that. */
  read?: { uses?: string[] | undefined } | undefined;
  /** It names some subject, this one or another. */
  namesSubjects: boolean;
}

/** A version that was seen in a group and whose manifest was never published. */
export interface Stranger {
  party: Party;
  group: string;
}

export interface SubjectFacts {
  subject: string;
  topics: readonly TopicFacts[];
  running: readonly Running[];
  claims: readonly ClaimFacts[];
  strangers: readonly Stranger[];
  /** Groups whose offsets we can't see, and which so may read any topic. */
  hiddenGroups: readonly string[];
}

export interface PlacedParty extends Placement {
  party: Party;
  unpublished?: true;
}

export interface PlacedParties {
  placed: PlacedParty[];
  /** Groups that nothing accounts for, ignored and retired ones included. */
  unaccounted: { group: string; topic: string }[];
}

/** Joins manifests, claims and sightings with the groups that are on a subject's topics. */
export function placeParties({
  subject,
  topics,
  running,
  claims,
  strangers,
  hiddenGroups,
}: SubjectFacts): PlacedParties {
  const placed: PlacedParty[] = running.flatMap(({ party, bindings }) =>
    placeBindings(bindings, subject, topics).map((placement) => ({ ...placement, party })),
  );
  const declarersOf = indexByGroup(running);
  const claimOf = new Map(claims.map((claim) => [claim.group, claim]));
  const unaccounted: PlacedParties['unaccounted'] = [];
  const readBy = (party: Party, group: string, topic?: TopicFacts, uses?: string[]): PlacedParty[] =>
    placeOn(bareRead('claim', subject, group, uses), topic).map((placement) => ({ ...placement, group, party }));

  for (const topic of topics) {
    for (const group of topic.groups) {
      const declarers = declarersOf(group).filter(({ binding }) => accountsFor(binding, group, topic, subject));
      const claim = claimOf.get(group);
      if (!claim && declarers.length === 0) {
        unaccounted.push({ group, topic: topic.name });
        continue;
      }
      // A service's manifest says more than its claim did. Another service's says nothing of this one.
      const standing = declarers.some(({ party }) => party.service === claim?.party.service) ? undefined : claim;
      if (standing) placed.push(...readBy(standing.party, group, topic, standing.read?.uses).slice(0, 1));
      for (const { party } of strangers.filter((each) => each.group === group)) {
        if (party.service === standing?.party.service) continue;
        placed.push(...readBy(party, group, topic).map((each) => ({ ...each, unpublished: true as const })));
      }
    }
  }

  const present = new Set(topics.flatMap((topic) => topic.groups));
  const suspects = new Set(
    hiddenGroups.filter(
      (group) =>
        !present.has(group) && !declarersOf(group).some(({ binding }) => matchesPattern(binding.group ?? '', group)),
    ),
  );
  for (const group of suspects) {
    if (claimOf.has(group)) continue;
    unaccounted.push(
      ...topics.filter(({ subjects }) => subjects.length > 0).map(({ name }) => ({ group, topic: name })),
    );
  }

  // A claim outlives its group's offsets, and needs none to be visible.
  for (const { party, group, read, namesSubjects } of claims) {
    if (present.has(group) || !(read ?? (suspects.has(group) && !namesSubjects))) continue;
    if (placed.some((each) => each.party.service === party.service && each.group === group)) continue;
    placed.push(
      ...placeBindings([bareRead('claim', subject, group, read?.uses)], subject, topics).map((each) => ({
        ...each,
        party,
      })),
    );
  }
  return { placed, unaccounted };
}

/** The reads that may name a group, found without trying every read against every group. */
export function indexByGroup(running: readonly Running[]): (group: string) => { party: Party; binding: Binding }[] {
  const PATTERNS = '*';
  const byGroup = new Map<string, { party: Party; binding: Binding }[]>();
  for (const { party, bindings } of running) {
    for (const binding of bindings) {
      if (binding.group === undefined) continue;
      const key = isPattern(binding.group) ? PATTERNS : binding.group;
      const reads = byGroup.get(key) ?? [];
      reads.push({ party, binding });
      byGroup.set(key, reads);
    }
  }
  return (group) => [...(byGroup.get(group) ?? []), ...(byGroup.get(PATTERNS) ?? [])];
}
