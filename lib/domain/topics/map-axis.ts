import type { OffsetRange } from '@/lib/domain/census/coverage';
import type { Extent } from './tally';

/** Places things along a partition's bar, from 0 to 1. */
export interface Axis {
  ofOffset: (offset: bigint) => number;
  ofRecords: (records: Extent) => [from: number, to: number];
}

export interface TimeRange {
  from: number;
  to: number;
}

const clamp = (share: number) => Math.min(1, Math.max(0, share));

/** Each bar runs from its partition's start to its end. */
export function offsetAxis({ from, to }: OffsetRange): Axis {
  const ofOffset = (offset: bigint) => (to > from ? clamp(Number(offset - from) / Number(to - from)) : 1);
  return { ofOffset, ofRecords: ({ firstOffset, lastOffset }) => [ofOffset(firstOffset), ofOffset(lastOffset + 1n)] };
}

/** A producer may write any timestamp. Those that are missing, or lie in the future, don't stretch the axis. */
export function timeRangeOf(spans: readonly Extent[], now: Date): TimeRange | undefined {
  const times = spans
    .flatMap(({ firstTime, lastTime }) => [Number(firstTime), Number(lastTime)])
    .filter((at) => at > 0);
  if (times.length === 0) return undefined;
  const [oldest, newest] = [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))];
  const to = oldest < now.getTime() ? Math.min(newest, now.getTime()) : newest;
  return { from: Math.min(oldest, to - 1), to };
}

/** All bars share one range of time. An offset's time is estimated from the spans' ends on either side of it. */
export function timeAxis(range: TimeRange, bounds: OffsetRange, spans: readonly Extent[]): Axis {
  const ofTime = (time: bigint) => clamp((Number(time) - range.from) / (range.to - range.from));
  const known = spans
    .flatMap((span) => [
      { offset: span.firstOffset, at: ofTime(span.firstTime) },
      { offset: span.lastOffset + 1n, at: ofTime(span.lastTime) },
    ])
    .sort((a, b) => Number(a.offset - b.offset) || a.at - b.at);
  // Timestamps may be out of order, and a later offset must not be drawn before an earlier one.
  let reached = 0;
  for (const point of known) point.at = reached = Math.max(reached, point.at);

  return {
    ofRecords: ({ firstTime, lastTime }) => [ofTime(firstTime), ofTime(lastTime)],
    ofOffset(offset) {
      const before = known.findLast((point) => point.offset <= offset) ?? { offset: bounds.from, at: 0 };
      const after = known.find((point) => point.offset > offset) ?? { offset: bounds.to, at: 1 };
      if (after.offset <= before.offset) return before.at;
      return (
        before.at + ((after.at - before.at) * Number(offset - before.offset)) / Number(after.offset - before.offset)
      );
    },
  };
}
