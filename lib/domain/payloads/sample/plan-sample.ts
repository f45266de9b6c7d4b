import { countOffsets, greatest, least, type OffsetRange } from '@/lib/domain/census/coverage';

/** Each run costs a batch from the broker. */
const RUNS = { fewest: 2, most: 8, records: 50 };

/** All of the ranges if they are small, or else runs of `size` offsets in all, spread from their start to their end. */
export function planSample<Range extends OffsetRange>(ranges: readonly Range[], size: number): Range[] {
  const open = ranges.filter(({ from, to }) => to > from);
  const total = countOffsets(open);
  if (total <= size) return open;

  const runs = Math.min(RUNS.most, Math.max(RUNS.fewest, Math.floor(size / RUNS.records)));
  // The total differs from sync to sync, so that every partition gets its turn.
  const turn = Number(total % BigInt(open.length));
  const large = open.filter(({ from, to }) => (to - from) * BigInt(open.length * runs) >= total);
  const ends = new Map<Range, bigint>();
  return Array.from({ length: runs }).flatMap((_, run) => {
    const range = large[(turn + run) % large.length];
    if (!range) return [];
    const length = least(BigInt(Math.ceil(size / runs)), range.to - range.from);
    const start = range.from + ((range.to - range.from - length) * BigInt(run)) / BigInt(runs - 1);
    const [from, to] = [greatest(start, ends.get(range) ?? 0n), start + length];
    ends.set(range, to);
    return to > from ? [{ ...range, from, to }] : [];
  });
}
