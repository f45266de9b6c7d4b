/** Offsets from `from` up to, but without, `to`. */
export interface OffsetRange {
  from: bigint;
  to: bigint;
}

/** The offsets of a partition that have been read: ranges in order, none touching another. */
export type Coverage = readonly OffsetRange[];

export function parseCoverage(json: string): Coverage {
  return (JSON.parse(json) as [string, string][]).map(([from, to]) => ({ from: BigInt(from), to: BigInt(to) }));
}

export function formatCoverage(coverage: Coverage): string {
  return JSON.stringify(coverage.map(({ from, to }) => [String(from), String(to)]));
}

export function cover(coverage: Coverage, ranges: readonly OffsetRange[]): Coverage {
  const joined: OffsetRange[] = [];
  for (const range of [...coverage, ...ranges].sort((a, b) => Number(a.from - b.from))) {
    if (range.from >= range.to) continue;
    const last = joined.at(-1);
    if (last && range.from <= last.to) last.to = greatest(last.to, range.to);
    else joined.push({ ...range });
  }
  return joined;
}

/** The parts of `ranges` that lie inside `bounds`. */
export function within(ranges: readonly OffsetRange[], bounds: OffsetRange): OffsetRange[] {
  return ranges
    .map(({ from, to }) => ({ from: greatest(from, bounds.from), to: least(to, bounds.to) }))
    .filter(({ from, to }) => from < to);
}

/** The parts of `bounds` that have not been read. */
export function unreadRanges(coverage: Coverage, bounds: OffsetRange): OffsetRange[] {
  const unread: OffsetRange[] = [];
  let from = bounds.from;
  for (const range of within(coverage, bounds)) {
    if (from < range.from) unread.push({ from, to: range.from });
    from = range.to;
  }
  if (from < bounds.to) unread.push({ from, to: bounds.to });
  return unread;
}

export function countOffsets(ranges: readonly OffsetRange[]): bigint {
  return ranges.reduce((sum, { from, to }) => sum + to - from, 0n);
}

export function least(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function greatest(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}
