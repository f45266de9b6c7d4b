import { isPattern } from '@/lib/domain/name-pattern';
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
export function placeParties({ subject, topics, running, claims, strangers }: SubjectFacts): PlacedParties {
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

  // A claim outlives its group's offsets, which expire.
  const present = new Set(topics.flatMap((topic) => topic.groups));
  for (const { party, group, read } of claims) {
    if (!read || present.has(group)) continue;
    if (placed.some((each) => each.party.service === party.service && each.group === group)) continue;
    placed.push(
      ...placeBindings([bareRead('claim', subject, group, read.uses)], subject, topics).map((each) => ({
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
