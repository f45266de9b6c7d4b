import { greatest, least, type OffsetRange } from './coverage';
import type { Span } from './span';

/** The spans of neighbouring offsets. Its range runs from its first record to just past its last. */
export interface Block extends OffsetRange {
  spans: readonly Span[];
}

/** The block that holds these spans, in a list that is empty when they are. */
export function blockOf(spans: readonly Span[]): Block[] {
  if (spans.length === 0) return [];
  const from = spans.map((span) => span.firstOffset).reduce(least);
  const to = spans.map((span) => span.lastOffset).reduce(greatest) + 1n;
  return [{ from, to, spans }];
}

export function isExact(block: Block): boolean {
  return block.spans.every((span) => span.exact);
}
