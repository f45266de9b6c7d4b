import { countOffsets, type Coverage, greatest, least, type OffsetRange, unreadRanges, within } from './coverage';
import { MOST_BLOCKS, NARROWEST_BLOCK } from './partition-census';
import type { ReadingPlan } from './reading';

/** How far the census of one partition has come, in the middle of a sync. */
export interface Progress {
  topic: string;
  partition: number;
  bounds: OffsetRange;
  unsettledFrom: bigint | undefined;
  coverage: Coverage;
  bytesPerOffset: number | undefined;
  /** Where the log ended at the last sync. */
  previousEnd: bigint | undefined;
  /** The earliest offset that a group has yet to read. */
  aheadOfGroups: bigint | undefined;
  /** A verdict is waiting for this topic. */
  awaited: boolean;
}

export interface Stage {
  plans: ReadingPlan[];
  /** It must leave part of the day's budget for records that are yet to come. */
  isBacklog: boolean;
}

const PROBE_BYTES = { least: 1024, most: 32 * 1024 };
/** Eighths of a partition, in an order that is evenly spread wherever the budget ends. */
const PROBE_POINTS = [4n, 2n, 6n, 1n, 3n, 5n, 7n];
/** The last offsets may be transaction markers. */
const FEWEST_NEWEST = 4;

/**
 * What to read, the most telling first. Each stage is planned once the one before it has been read, from `partitions`
 * as they then stand. `capacity` is how many bytes this sync can still read.
 */
export function* planReadings(partitions: () => readonly Progress[], capacity: () => number): Generator<Stage> {
  const unfinished = () => partitions().filter((each) => unreadOf(each).length > 0);
  const share = capacity() / (unfinished().length * 2 * (PROBE_POINTS.length + 2));
  const spareBytes = Math.floor(Math.min(PROBE_BYTES.most, Math.max(PROBE_BYTES.least, share)));

  const stage = (isBacklog: boolean, plan: (partition: Progress) => ReadingPlan[]): Stage => ({
    isBacklog,
    plans: smallTopicsFirst(unfinished()).flatMap(plan),
  });
  const readFrom = (partition: Progress, from: bigint | undefined) =>
    from === undefined
      ? []
      : within(unreadOf(partition), { from, to: partition.bounds.to }).flatMap((range) =>
          planRange(partition, range, { spareBytes }),
        );
  const probe = (partition: Progress, offset: bigint) => {
    const gap = unreadOf(partition).find(({ from, to }) => from <= offset && offset < to);
    return gap ? planRange(partition, { from: offset, to: gap.to }, { spareBytes, goal: offset + 1n }) : [];
  };

  // The oldest records also tell what an offset weighs, and so whether the rest will fit.
  yield stage(false, (each) => (each.bytesPerOffset === undefined ? probe(each, each.bounds.from) : []));
  if (unfinished().reduce((bytes, each) => bytes + unreadBytes(each), 0) <= capacity()) {
    yield stage(false, (each) => readFrom(each, 0n));
    return;
  }

  yield stage(false, (each) => {
    const newest = Math.max(FEWEST_NEWEST, Math.floor(spareBytes / (each.bytesPerOffset ?? Infinity)));
    return readFrom(each, each.bounds.to - BigInt(newest));
  });
  yield stage(false, (each) => probe(each, each.bounds.from));
  for (const point of PROBE_POINTS) {
    yield stage(true, (each) => {
      const eighth = (each.bounds.to - each.bounds.from) / 8n;
      const offset = each.bounds.from + eighth * point;
      const isProbed = within(each.coverage, { from: offset - eighth / 2n, to: offset + eighth / 2n }).length > 0;
      return isProbed ? [] : probe(each, offset);
    });
  }
  yield stage(true, (each) => readFrom(each, each.awaited ? each.aheadOfGroups : undefined));
  yield stage(true, (each) => readFrom(each, each.awaited ? 0n : undefined));
  yield stage(false, (each) => readFrom(each, each.previousEnd));
  yield stage(true, (each) => readFrom(each, each.aheadOfGroups));
  yield stage(true, (each) => readFrom(each, 0n));
}

/** The readings for one range: two where a transaction is open in it. */
export function planRange(
  { topic, partition, bounds, unsettledFrom = bounds.to, bytesPerOffset }: Progress,
  range: OffsetRange,
  options: Partial<Pick<ReadingPlan, 'goal' | 'blockWidth' | 'spareBytes'>>,
): ReadingPlan[] {
  const { goal = range.to, spareBytes = PROBE_BYTES.most } = options;
  const blockWidth = greatest(NARROWEST_BLOCK, options.blockWidth ?? (bounds.to - bounds.from) / BigInt(MOST_BLOCKS));
  return [
    { from: range.from, to: least(range.to, unsettledFrom), settled: true },
    { from: greatest(range.from, unsettledFrom), to: range.to, settled: false },
  ]
    .map((part) => ({ ...part, goal: least(goal, part.to), topic, partition, blockWidth, bytesPerOffset, spareBytes }))
    .filter((plan) => plan.from < plan.goal);
}

function unreadOf({ coverage, bounds }: Progress): OffsetRange[] {
  return unreadRanges(coverage, bounds);
}

function unreadBytes(partition: Progress): number {
  return Number(countOffsets(unreadOf(partition))) * (partition.bytesPerOffset ?? 0);
}

/** A verdict needs a whole topic, so a short budget is best spent on those that it can finish. */
function smallTopicsFirst(partitions: readonly Progress[]): Progress[] {
  const bytes = new Map<string, number>();
  for (const each of partitions) bytes.set(each.topic, (bytes.get(each.topic) ?? 0) + unreadBytes(each));
  return partitions.toSorted((a, b) => (bytes.get(a.topic) ?? 0) - (bytes.get(b.topic) ?? 0));
}
