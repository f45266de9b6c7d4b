import { greatest, least } from '@/lib/domain/census/coverage';
import type { Span } from '@/lib/domain/census/span';

export type Extent = Pick<Span, 'firstOffset' | 'lastOffset' | 'firstTime' | 'lastTime' | 'count' | 'exact'>;

/** What a span says about its records' schema. */
export type SpanRef = Record<'side' | 'framing' | 'schemaRef', string>;

/** Like spans of one partition, added up. */
export interface Tally extends Extent, SpanRef {
  partition: number;
  aborted: boolean;
}

export function joinExtents([first, ...others]: readonly [Extent, ...Extent[]]): Extent {
  const { firstOffset, lastOffset, firstTime, lastTime, count, exact } = first;
  return others.reduce<Extent>(
    (a, b) => ({
      firstOffset: least(a.firstOffset, b.firstOffset),
      lastOffset: greatest(a.lastOffset, b.lastOffset),
      firstTime: least(a.firstTime, b.firstTime),
      lastTime: greatest(a.lastTime, b.lastTime),
      count: a.count + b.count,
      exact: a.exact && b.exact,
    }),
    { firstOffset, lastOffset, firstTime, lastTime, count, exact },
  );
}

export function countRecords(parts: readonly { count: bigint }[]): bigint {
  return parts.reduce((sum, { count }) => sum + count, 0n);
}
