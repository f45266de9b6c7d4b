import type { ChartPoint, DriftKind } from './drift';
import { BINS_PER_DECADE, filledIn, type Tally, tallyOf, type Window, WINDOW_RECORDS } from './windows';

/** Fewer numbers than this say too little, and are pooled with the next window's. */
const POINT_VALUES = 25;
const POINTS = { before: 4, baseline: 6, between: 12, after: 3 };
/** In powers of ten: about 27 times, which a measured step of 60 clears. */
const SMALLEST_STEP = 1.43;
/** A level that the field has been at on so many separate occasions is part of a cycle. */
const VISITS_OF_A_CYCLE = 3;

/** A lasting change in one field's series. */
export interface Shift {
  kind: DriftKind;
  /** In powers of ten; 0 for `all-default`. */
  step: number;
  /** The magnitude halfway between the two levels. */
  midpoint: number;
  /** The last window of the old level, and the first and last of those that proved the new. */
  before: Window;
  settled: Window;
  proved: Window;
}

interface Point {
  window: Window;
  bins: Tally['bins'][];
  level: number;
}

/** The first shift whose old level lies at or after `since`. */
export function findShift(windows: readonly Window[], path: string, since = 0): Shift | undefined {
  const shifts = [findStep(magnitudesOf(windows, path), since), findEmptying(unsetSharesOf(windows, path), since)];
  return shifts.flatMap((shift) => shift ?? []).sort((a, b) => a.settled.time - b.settled.time)[0];
}

function findStep(all: readonly Point[], since: number): Shift | undefined {
  const isApart = (point: Point, level: number) => Math.abs(point.level - level) >= SMALLEST_STEP * 0.8;
  for (const { before, between, after, ends } of splitsOf(all, since, isApart)) {
    const [was, is] = [quartilesOf(before.flatMap(({ bins }) => bins)), quartilesOf(after.flatMap(({ bins }) => bins))];
    const step = is[1] - was[1];
    const size = Math.abs(step);
    const path = [...before.slice(-1), ...between, ...after.slice(0, 1)].map(({ level }) => level);
    const isStep =
      size >= SMALLEST_STEP &&
      // A change of unit moves every value. A change in the mix of large and small ones moves only the middle.
      [is[0] - was[0], is[2] - was[2]].every((moved) => moved / step >= 0.6) &&
      // Growth is gradual, and doesn't stand still on either side.
      path.some((level, index) => Math.abs((path[index + 2] ?? path.at(-1) ?? level) - level) >= size * 0.6) &&
      [before, after].every((side) => spreadOf(side) <= size / 2) &&
      // Values that are spread over many powers of ten have a median that wanders.
      size >= Math.min(was[2] - was[0], is[2] - is[0]) * 0.7;
    if (isStep && visitsOf(all, ({ level }) => Math.abs(level - is[1]) < size / 3) < VISITS_OF_A_CYCLE) {
      return { kind: step > 0 ? 'larger' : 'smaller', step, midpoint: was[1] + step / 2, ...ends };
    }
  }
  return undefined;
}

function findEmptying(all: readonly Point[], since: number): Shift | undefined {
  const isEmpty = ({ level }: Point) => level === 1;
  const isFilled = ({ level }: Point) => level <= 0.75;
  if (visitsOf(all, isEmpty) >= VISITS_OF_A_CYCLE) return undefined;
  for (const { before, after, ends } of splitsOf(all, since, isFilled)) {
    if (after.every(isEmpty) && before.every(isFilled)) return { kind: 'all-default', step: 0, midpoint: 0, ...ends };
  }
  return undefined;
}

/** Each run of points, with the last ones before it that are apart from it. A rolling deployment lies between. */
function* splitsOf(all: readonly Point[], since: number, isApart: (point: Point, level: number) => boolean) {
  const points = all.filter(({ window }) => window.time >= since);
  for (let start = POINTS.before; start + POINTS.after <= points.length; start++) {
    const after = points.slice(start, start + POINTS.after);
    const level = after.reduce((sum, point) => sum + point.level, 0) / after.length;
    const last = points.slice(0, start).findLastIndex((point) => isApart(point, level));
    // The last of them may be part old and part new.
    for (const end of [last, last + 1]) {
      const before = points.slice(Math.max(0, end - POINTS.baseline), Math.max(0, end));
      const [old, settled, proved] = [before.at(-1), after[0], after.at(-1)];
      if (!old || !settled || !proved || before.length < POINTS.before || start - end > POINTS.between) continue;
      const ends = { before: old.window, settled: settled.window, proved: proved.window };
      yield { before, between: points.slice(end, start), after, ends };
    }
  }
}

function magnitudesOf(windows: readonly Window[], path: string): Point[] {
  const points: Point[] = [];
  let open: Omit<Point, 'level'> | undefined;
  for (const window of windows) {
    const bins = tallyOf(window, path)?.bins;
    if (!bins || countOf([bins]) === 0) continue;
    (open ??= { window, bins: [] }).bins.push(bins);
    if (countOf(open.bins) < POINT_VALUES) continue;
    points.push({ ...open, level: quartilesOf(open.bins)[1] });
    open = undefined;
  }
  return points;
}

function unsetSharesOf(windows: readonly Window[], path: string): Point[] {
  return windows.flatMap((window) => {
    const tally = tallyOf(window, path);
    return tally && tally.count >= WINDOW_RECORDS / 2 ? [{ window, bins: [], level: unsetShareOf(tally) }] : [];
  });
}

function unsetShareOf(tally: Tally): number {
  return 1 - filledIn(tally) / tally.count;
}

function countOf(histograms: readonly Tally['bins'][]): number {
  return histograms.flatMap((bins) => Object.values(bins)).reduce((sum, count) => sum + count, 0);
}

function quartilesOf(histograms: readonly Tally['bins'][]): [number, number, number] {
  const merged = new Map<number, number>();
  for (const [bin, count] of histograms.flatMap((bins) => Object.entries(bins))) {
    merged.set(Number(bin), (merged.get(Number(bin)) ?? 0) + count);
  }
  const bins = [...merged].sort(([a], [b]) => a - b);
  const total = countOf(histograms);
  const at = (share: number): number => {
    let left = share * total;
    for (const [bin, count] of bins) {
      if (left <= count) return (bin + left / count) / BINS_PER_DECADE;
      left -= count;
    }
    return NaN;
  };
  return [at(0.25), at(0.5), at(0.75)];
}

function spreadOf(points: readonly Point[]): number {
  const levels = points.map(({ level }) => level);
  return Math.max(...levels) - Math.min(...levels);
}

function visitsOf(points: readonly Point[], isThere: (point: Point) => boolean): number {
  return points.map(isThere).filter((there, index, all) => there && !all[index - 1]).length;
}

export function chartOf(windows: readonly Window[], path: string): ChartPoint[] {
  const rounded = (number: number) => Math.round(number * 100) / 100;
  return windows.flatMap((window): ChartPoint[] => {
    const tally = tallyOf(window, path);
    // A handful of values would give themselves away.
    if (!tally || tally.count < 10) return [];
    const [low, median, high] = quartilesOf([tally.bins]);
    const quartiles: ChartPoint['quartiles'] =
      countOf([tally.bins]) < 5 ? undefined : [rounded(low), rounded(median), rounded(high)];
    return [{ time: window.time, quartiles, unset: rounded(unsetShareOf(tally)) }];
  });
}
