import type { OffsetRange } from '@/lib/domain/census/coverage';

export interface Position {
  /** The offset that the group reads next. */
  offset: bigint;
  /** Why that is the log's start and not a committed offset. `expired`: retention removed records that it never read. */
  reset?: 'uncommitted' | 'expired' | 'past-end';
}

/** A missing or out-of-range offset means the earliest. */
export function positionIn({ from, to }: OffsetRange, committed: bigint | string | undefined): Position {
  if (committed === undefined) return { offset: from, reset: 'uncommitted' };
  const offset = BigInt(committed);
  if (offset < from) return { offset: from, reset: 'expired' };
  return offset > to ? { offset: from, reset: 'past-end' } : { offset };
}
