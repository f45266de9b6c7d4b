import { groupBy } from '@/lib/domain/group-by';
import type { RecordKind } from './record-kind';
import { joinExtents, type Tally } from './tally';

/** One cause of poison on a topic, as it stood at a sync. Times are in milliseconds. */
export interface PoisonCause {
  key: string;
  label: string;
  side: string;
  count: number;
  /** Its newest record's timestamp. */
  newest: number;
  /** When it was first seen, or last had more records. */
  grewAt: number;
  announced: boolean;
}

interface Moment {
  now: number;
  /** When the last good reading of the registry began. */
  registryReadAt: number | undefined;
}

const QUIET_MS = 24 * 60 * 60 * 1000;

/** The causes as they stand now, and those that are news: a cause is announced once, and again after a quiet day. */
export function followPoison(
  before: readonly PoisonCause[],
  poison: readonly (Tally & { kind: RecordKind })[],
  { now, registryReadAt = -Infinity }: Moment,
): { causes: PoisonCause[]; news: PoisonCause[] } {
  const news: PoisonCause[] = [];
  const causes = [...groupBy(poison, ({ side, kind }) => `${side} ${kind.key}`)].map(([key, tallies]) => {
    const [{ side, kind, framing }] = tallies;
    const extent = joinExtents(tallies);
    const [count, newest] = [Number(extent.count), Number(extent.lastTime)];
    const old = before.find((cause) => cause.key === key);
    const grew = !old || count > old.count || newest > old.newest;
    const isKnown = old?.announced === true && !(grew && now - old.grewAt > QUIET_MS);
    // A schema registered a moment ago is unknown to us until the registry has been read again.
    const isCertain =
      (framing !== 'id' && framing !== 'guid') ||
      Number(extent.firstTime) < registryReadAt ||
      (old !== undefined && old.grewAt <= registryReadAt);
    const grewAt = grew && (!old || isKnown || isCertain) ? now : old.grewAt;
    const cause = { key, label: kind.label, side, count, newest, grewAt, announced: isKnown || isCertain };
    if (isCertain && !isKnown) news.push(cause);
    return cause;
  });
  return { causes, news };
}
