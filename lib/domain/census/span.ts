import { greatest, least, type OffsetRange } from './coverage';

export type Side = 'key' | 'value';

/** How a key or value names its schema. Only `id` and `guid` can be resolved. */
export type Framing = 'id' | 'guid' | 'unframed' | 'empty' | 'tombstone' | 'glue' | 'avro-single-object';

/** The records of one schema id in one block of a partition's offsets. A null key has no span. */
export interface Span {
  side: Side;
  framing: Framing;
  /** The id in decimal, or the GUID. Empty for the other framings, and for ids too many to keep apart. */
  schemaRef: string;
  aborted: boolean;
  firstOffset: bigint;
  lastOffset: bigint;
  firstTime: bigint;
  lastTime: bigint;
  count: bigint;
  /** Otherwise the count is an upper bound. */
  exact: boolean;
  /** Every one of its records has the id in a header. */
  inHeaders: boolean;
  /** The offsets of its first records, by which poison is listed. */
  offsets: readonly bigint[];
}

export const LISTED_OFFSETS = 20;

const MOST_LIKELY_REFS = 500;
const MOST_UNLIKELY_REFS = 16;
const UNLIKELY_ID = 2 ** 24;

/** Joins the spans of one kind. Their offset ranges must not overlap. */
export function joinSpans(spans: readonly Span[]): Span[] {
  return joinEqual(withFewRefs(joinEqual(spans)));
}

function joinEqual(spans: readonly Span[]): Span[] {
  const joined = new Map<string, Span>();
  for (const span of spans) {
    const kind = `${span.side} ${span.framing} ${span.schemaRef} ${span.aborted}`;
    const other = joined.get(kind);
    joined.set(kind, other ? joinTwo(other, span) : span);
  }
  return [...joined.values()];
}

function joinTwo(a: Span, b: Span): Span {
  return {
    ...a,
    firstOffset: least(a.firstOffset, b.firstOffset),
    lastOffset: greatest(a.lastOffset, b.lastOffset),
    firstTime: least(a.firstTime, b.firstTime),
    lastTime: greatest(a.lastTime, b.lastTime),
    count: a.count + b.count,
    exact: a.exact && b.exact,
    inHeaders: a.inHeaders && b.inHeaders,
    offsets: [...a.offsets, ...b.offsets].sort((x, y) => Number(x - y)).slice(0, LISTED_OFFSETS),
  };
}

/**
 * Raw bytes that begin with a zero look like a new id in every record. The rarest ids lose their ref, so that storage
 * doesn't grow with records; ids as large as random bytes give are counted apart, and so can't crowd real ones out.
 */
function withFewRefs(spans: Span[]): Span[] {
  if (spans.length <= MOST_UNLIKELY_REFS) return spans;
  const kept = new Map<string, number>();
  return spans
    .sort((a, b) => Number(b.count - a.count))
    .map((span) => {
      if (span.schemaRef === '') return span;
      const unlikely = span.framing === 'id' && Number(span.schemaRef) >= UNLIKELY_ID;
      const kind = `${span.side} ${span.framing} ${unlikely}`;
      const rank = kept.get(kind) ?? 0;
      kept.set(kind, rank + 1);
      return rank < (unlikely ? MOST_UNLIKELY_REFS : MOST_LIKELY_REFS) ? span : { ...span, schemaRef: '' };
    });
}

/** The part of a span that lies in a range. Where the range cuts it, the count is only an upper bound. */
export function spanWithin(span: Span, { from, to }: OffsetRange): Span[] {
  if (span.firstOffset >= from && span.lastOffset < to) return [span];
  const offsets = span.offsets.filter((listed) => listed >= from && listed < to);
  // An inexact span may have earlier records than those it lists.
  const firstOffset = (span.exact ? offsets[0] : undefined) ?? greatest(span.firstOffset, from);
  const lastOffset = least(span.lastOffset, to - 1n);
  const count = least(span.count - BigInt(span.offsets.length - offsets.length), lastOffset - firstOffset + 1n);
  return count > 0n ? [{ ...span, firstOffset, lastOffset, count, offsets, exact: false }] : [];
}
