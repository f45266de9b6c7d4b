import type { Binding } from './binding';

export type NameKind = 'subject' | 'topic' | 'group' | 'destination';

/** A pattern is filed under the longest of these that its literal start has, so a name needs few look-ups. */
const START_LENGTHS = [0, 2, 4, 6, 8, 12, 16, 24, 32, 48];

function keyOf(kind: NameKind, name: string): string {
  const wildcard = name.search(/[*?]/);
  if (wildcard < 0) return `${kind}=${name}`;
  return startKey(kind, name, START_LENGTHS.findLast((length) => length <= wildcard) ?? 0);
}

function startKey(kind: NameKind, name: string, length: number): string {
  return `${kind}~${name.slice(0, length).replace(/[^ -~]/g, '_')}`;
}

/** The keys under which a deployment with these bindings is filed. */
export function keysOfBindings(bindings: readonly Binding[]): string[] {
  const keys = bindings.flatMap(({ subject, topic, group, forwardsTo }) => [
    ...(subject === undefined ? [] : [keyOf('subject', subject)]),
    ...(topic === undefined ? [] : [keyOf('topic', topic)]),
    ...(group === undefined ? [] : [keyOf('group', group)]),
    ...forwardsTo.map((destination) => keyOf('destination', destination)),
  ]);
  return [...new Set(keys)];
}

/** The keys under which anything that matches one of these names is filed. */
export function keysMatching(kind: NameKind, names: readonly string[]): string[] {
  const keys = names.flatMap((name) => [
    `${kind}=${name}`,
    ...START_LENGTHS.filter((length) => length <= name.length).map((length) => startKey(kind, name, length)),
  ]);
  return [...new Set(keys)];
}
