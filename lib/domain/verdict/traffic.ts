import type { Writer } from '@/lib/domain/inventory/readership';
import type { Ending, Evidence, SpanEvidence, TopicEvidence } from './evidence';
import { type History, type Written, writtenBy } from './history';

/** Why a reader meets, or may meet, data of one schema. */
export type Route =
  | { kind: 'ahead' | 'replay'; topic: string; partition: number; offset: bigint; until: Ending }
  | { kind: 'archive' | 'newest' | 'latest' | 'registered' }
  | { kind: 'producer'; writer: Writer }
  | { kind: 'recent'; until: Date };

export interface Flow {
  written: Written;
  route: Route;
}

/** What is written now, and what may be. It is the same for every reader. */
export function trafficOf({ topics, readership, policy, now }: Evidence, history: History): Flow[] {
  const flowOf = (version: number, route: Route): Flow[] =>
    history.versions.filter((each) => each.version === version).map((written) => ({ written, route }));

  const newest = newestOf(topics)?.version;
  const current: Flow[] =
    newest !== undefined
      ? flowOf(newest, { kind: 'newest' })
      : history.latest
        ? [{ written: history.latest, route: { kind: 'latest' } }]
        : [];

  const produced = readership.writers.flatMap((writer): Flow[] => {
    const written = writtenBy(writer.schema, history);
    return written ? [{ written, route: { kind: 'producer', writer } }] : [];
  });

  const lastTimes = new Map<number, number>();
  for (const topic of topics) {
    const spans = topic.partitions.flatMap((partition) => partition.spans.map(sightingOf));
    for (const seen of [...spans, topic.lastSeen]) {
      if (seen) lastTimes.set(seen.version, Math.max(seen.time, lastTimes.get(seen.version) ?? -Infinity));
    }
  }
  const recent = [...lastTimes].flatMap(([version, time]) => {
    const until = new Date(time + policy.writerWindow);
    return until > now ? flowOf(version, { kind: 'recent', until }) : [];
  });

  const registered = history.versions
    .filter(({ version, deleted }) => !deleted && newest !== undefined && version > newest)
    .map((written): Flow => ({ written, route: { kind: 'registered' } }));

  return [...current, ...produced, ...recent, ...registered];
}

export function isCertain({ kind }: Route): boolean {
  return kind !== 'recent' && kind !== 'registered';
}

interface Sighting {
  version: number;
  time: number;
}

/** Offsets order the records of a partition, and only timestamps can order partitions. */
export function newestOf(topics: readonly TopicEvidence[]): Sighting | undefined {
  const retained = topics
    .flatMap(({ partitions }) => partitions)
    .flatMap(({ spans }) => {
      const known = spans.filter(({ version }) => version !== undefined);
      return known.sort((a, b) => Number(a.lastOffset - b.lastOffset)).slice(-1);
    })
    .flatMap((span) => sightingOf(span) ?? []);
  const sightings = retained.length > 0 ? retained : topics.flatMap(({ lastSeen }) => lastSeen ?? []);
  return sightings.sort((a, b) => a.time - b.time || a.version - b.version).at(-1);
}

function sightingOf({ version, lastTime }: SpanEvidence): Sighting | undefined {
  return version === undefined ? undefined : { version, time: lastTime };
}
