import type { Extent } from './tally';

export interface PoisonSpan extends Extent {
  /** Of its first records. */
  offsets: readonly bigint[];
}

interface Reader {
  /** The offset that it reads next in the span's partition. */
  offset: bigint;
  hasMembers: boolean;
  /** When any of its offsets on the topic last changed. */
  movedAt: Date;
}

/** A healthy consumer is past a record by then. */
export const PATIENCE_MS = 5 * 60_000;
/** A consumer that fails in the middle of a poll commits none of it. This is Java's `max.poll.records`. */
const POLL = 500n;

/** The first of these poison records that a reader may meet, and whether it seems to be stuck on it. */
export function meetPoison(
  span: PoisonSpan,
  reader: Reader,
  now: Date,
): { offset: bigint; stuck: boolean } | undefined {
  if (span.lastOffset < reader.offset) return undefined;
  const listed = span.offsets.find((offset) => offset >= reader.offset);
  const isUnbroken = span.count > span.lastOffset - span.firstOffset && span.firstOffset <= reader.offset;
  const offset = listed ?? (isUnbroken ? reader.offset : span.lastOffset);

  const isOld = (time: number) => now.getTime() - time >= PATIENCE_MS;
  const standsStill = isOld(reader.movedAt.getTime());
  const isOnIt = offset === reader.offset && (standsStill || isOld(Number(span.lastTime)));
  const failsBeforeIt = reader.hasMembers && standsStill && offset - reader.offset < POLL;
  return { offset, stuck: isOnIt || failsBeforeIt };
}
