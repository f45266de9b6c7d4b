import { topicNamedBy } from '@/lib/domain/census/subject-names';
import type { Writer } from '@/lib/domain/inventory/readership';
import type { Ending, Evidence, QueueEvidence, SpanEvidence, TopicEvidence } from './evidence';
import { type History, type Written, writtenBy } from './history';

/** Why a reader meets, or may meet, data of one schema. */
export type Route =
  | { kind: 'ahead' | 'replay'; topic: string; partition: number; offset: bigint; until: Ending }
  | { kind: 'archive' | 'newest' | 'latest' | 'registered' }
  | { kind: 'producer'; writer: Writer }
  | { kind: 'recent'; until: Date }
  | { kind: 'backlog'; queue: QueueEvidence };

export interface Flow {
  written: Written;
  route: Route;
}

/** What is written now, and what may be. It is the same for every reader. */
export function trafficOf(evidence: Evidence, history: History): Flow[] {
  const home = homeTopicsOf(evidence);
  const newest = newestOf(home)?.version;
  const produced = evidence.readership.writers.flatMap((writer): Flow[] => {
    const written = writtenBy(writer.schema, history);
    return written ? [{ written, route: { kind: 'producer', writer } }] : [];
  });
  if (newest === undefined) {
    return history.latest ? [{ written: history.latest, route: { kind: 'latest' } }, ...produced] : produced;
  }
  const registered = history.versions
    .filter(({ version, deleted }) => !deleted && version > newest)
    .map((written): Flow => ({ written, route: { kind: 'registered' } }));
  return [...seenOn(home, evidence, history), ...produced, ...registered];
}

/** The version of the newest record on these topics, and those written there within the writers' window. */
export function seenOn(topics: readonly TopicEvidence[], { policy, now }: Evidence, history: History): Flow[] {
  const lastTimes = new Map<number, number>();
  for (const topic of topics) {
    const spans = topic.partitions.flatMap((partition) => partition.spans.map(sightingOf));
    for (const seen of [...spans, topic.lastSeen]) {
      if (seen) lastTimes.set(seen.version, Math.max(seen.time, lastTimes.get(seen.version) ?? -Infinity));
    }
  }
  const newest = newestOf(topics)?.version;
  return history.versions.flatMap((written): Flow[] => {
    const until = new Date((lastTimes.get(written.version) ?? NaN) + policy.writerWindow);
    const current: Flow[] = written.version === newest ? [{ written, route: { kind: 'newest' } }] : [];
    return until > now ? [...current, { written, route: { kind: 'recent', until } }] : current;
  });
}

/** Where producers write. An old record that has just landed in a dead-letter topic says nothing of what they write. */
function homeTopicsOf({ subject, topics, readership }: Evidence): readonly TopicEvidence[] {
  const names = new Set([topicNamedBy(subject)?.topic, ...readership.writers.map(({ topic }) => topic)]);
  const home = topics.filter(({ name }) => names.has(name));
  return newestOf(home) ? home : topics;
}

export function isCertain({ kind }: Route): boolean {
  return kind !== 'recent' && kind !== 'backlog' && kind !== 'registered';
}

interface Sighting {
  version: number;
  time: number;
}

/** Offsets order the records of a partition, and only timestamps can order partitions. */
function newestOf(topics: readonly TopicEvidence[]): Sighting | undefined {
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
