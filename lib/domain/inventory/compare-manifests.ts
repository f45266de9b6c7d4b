import type { Entry, Named, PublishedManifest, Side, StoredSchema } from './manifest';

export type ManifestDifference = 'none' | 'correction' | 'schemas';

/**
 * How a manifest differs from the one that its version was published with. What it reads and writes, and with which
 * schemas, is the version itself. The rest only describes it, and can be corrected. Order and layout are no difference.
 */
export function compareManifests(before: PublishedManifest, after: PublishedManifest): ManifestDifference {
  const differ = (textOf: (entry: Entry<StoredSchema>) => unknown): boolean =>
    (['reads', 'writes'] as const).some((list) => listText(before[list], textOf) !== listText(after[list], textOf));
  if (differ(essenceOf)) return 'schemas';
  return differ((entry) => [essenceOf(entry), descriptionOf(entry)]) || before.team !== after.team
    ? 'correction'
    : 'none';
}

function listText(
  entries: readonly Entry<StoredSchema>[] = [],
  textOf: (entry: Entry<StoredSchema>) => unknown,
): string {
  return JSON.stringify(entries.map((entry) => JSON.stringify(textOf(entry))).sort());
}

function essenceOf(entry: Entry<StoredSchema>): unknown {
  const ofSide = (side?: Side<StoredSchema>): unknown =>
    side && [ordered(side.subject), side.schema?.fingerprint, side.version, side.message];
  return [ordered(entry.topic), ofSide(entry), ofSide(entry.key)];
}

function descriptionOf(entry: Entry<StoredSchema>): unknown {
  const ofSide = (side?: Side<StoredSchema>): unknown => side && [side.uses?.toSorted(), side.replaysFrom];
  const names = [entry.group, entry.queue, entry.deadLetter, ...[entry.forwardsTo].flat()].map(ordered);
  return [names, entry.replays ?? false, ofSide(entry), ofSide(entry.key)];
}

function ordered(named: Named | undefined): unknown {
  return typeof named === 'object' ? Object.entries(named).sort() : named;
}
