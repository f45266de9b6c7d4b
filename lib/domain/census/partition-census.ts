import { type Block, blockOf, isExact } from './block';
import { countOffsets, cover, type Coverage, type OffsetRange, unreadRanges, within } from './coverage';
import { joinSpans, spanWithin } from './span';

/** What is known of one partition. Blocks are in order, and each lies inside one range of the coverage. */
export interface PartitionCensus {
  coverage: Coverage;
  blocks: readonly Block[];
}

export const MOST_BLOCKS = 32;
export const NARROWEST_BLOCK = 32n;
const MOST_RANGES = 24;

/**
 * Takes in what was just read, and drops what the log no longer holds. A range that had been read before replaces what
 * was known of it, so nothing is ever counted twice.
 */
export function updateCensus(
  census: PartitionCensus,
  bounds: OffsetRange,
  readings: readonly PartitionCensus[],
): PartitionCensus {
  let { coverage } = census;
  let blocks = cutBlocks(census.blocks, { from: 0n, to: bounds.from });
  for (const reading of readings) {
    blocks = [...reading.coverage.reduce(cutBlocks, blocks), ...reading.blocks];
    coverage = cover(coverage, reading.coverage);
  }
  coverage = withFewRanges(within(coverage, bounds));
  const runs = coverage.map(({ from, to }) =>
    blocks.filter((block) => block.from >= from && block.from < to).sort((a, b) => Number(a.from - b.from)),
  );
  return { coverage, blocks: withFewBlocks(runs, bounds) };
}

/** The blocks without their records in one range. */
export function cutBlocks(blocks: readonly Block[], { from, to }: OffsetRange): readonly Block[] {
  return blocks.flatMap((block) => {
    if (block.to <= from || block.from >= to) return block;
    const remains = unreadRanges([{ from, to }], block);
    return remains.flatMap((range) => blockOf(block.spans.flatMap((span) => spanWithin(span, range))));
  });
}

/** A log that outgrows its budget gains a range at every sync. The smallest inner ones count as unread again. */
function withFewRanges(coverage: Coverage): Coverage {
  const inner = coverage.slice(1, -1).sort((a, b) => Number(countOffsets([b]) - countOffsets([a])));
  const forgotten = new Set(inner.slice(MOST_RANGES - 2));
  return coverage.filter((range) => !forgotten.has(range));
}

/** Joins neighbours within a run, the cheapest pair first, until the blocks are few enough. */
function withFewBlocks(runs: Block[][], bounds: OffsetRange): Block[] {
  for (let count = runs.flat().length; ; count--) {
    let cheapest: { cost: number; run: Block[]; index: number } | undefined;
    for (const run of runs) {
      for (const [index, block] of run.entries()) {
        const next = run[index + 1];
        const cost = next ? costOfJoining(block, next, bounds) : Infinity;
        if (cost < (cheapest?.cost ?? Infinity)) cheapest = { cost, run, index };
      }
    }
    if (!cheapest || (count <= MOST_BLOCKS && cheapest.cost > 0)) return runs.flat();
    const { run, index } = cheapest;
    run.splice(index, 2, ...blockOf(joinSpans(run.slice(index, index + 2).flatMap((block) => block.spans))));
  }
}

/** A block is read again whole, so those that retention will cut next stay narrow, and inexact ones stay apart. */
function costOfJoining(block: Block, next: Block, bounds: OffsetRange): number {
  const width = next.to - block.from;
  if (width <= NARROWEST_BLOCK) return 0;
  const expiresSoon = (block.from - bounds.from) * 16n < bounds.to - bounds.from;
  return Number(width) * (expiresSoon ? 4 : 1) * (isExact(block) === isExact(next) ? 1 : 2 ** 32);
}
