import { type Db, inBatches } from '@/lib/adapters/db/db';
import { isExact } from '@/lib/domain/census/block';
import { cutBlocks } from '@/lib/domain/census/partition-census';
import { planRange } from '@/lib/domain/census/plan-readings';
import { isRecheckDue, planRecheck } from '@/lib/domain/census/plan-recheck';
import type { ReadingPlan } from '@/lib/domain/census/reading';
import { hasMoved, type PartitionScan } from './partition-scan';
import { loadBlocks } from './span-rows';

const MOST_RECHECKED_PARTITIONS = 500;
/** Retention will soon cut the same block again, and a narrower one is cheaper to read. */
const PARTS_OF_A_CUT_BLOCK = 8n;

/**
 * Finds what was read in earlier syncs and must be read again: blocks that retention has cut or that held an open
 * transaction, and, for about `recheckBytes`, those of compacted topics.
 */
export async function planRereading(
  db: Db,
  scans: readonly PartitionScan[],
  recheckBytes: number,
  now: Date,
): Promise<{ repairs: ReadingPlan[]; rechecks: ReadingPlan[] }> {
  const known = scans.filter((scan) => !scan.stopped && scan.coverage.length > 0);
  const idsOf = (chosen: PartitionScan[]) => chosen.map(({ row }) => row.id);

  const inexact = new Set<number>();
  for (const ids of inBatches(idsOf(known.filter((scan) => !scan.compacts)))) {
    const rows = await db.span.groupBy({ by: ['partitionId'], where: { exact: false, partitionId: { in: ids } } });
    for (const { partitionId } of rows) inexact.add(partitionId);
  }
  const damaged = known.filter(({ row, bounds }) => inexact.has(row.id) || bounds.from > row.startOffset);

  const compacted = known.filter((scan) => scan.compacts);
  for (const ids of inBatches(idsOf(compacted))) {
    await db.span.updateMany({ where: { exact: true, partitionId: { in: ids } }, data: { exact: false } });
  }
  const stateOf = (scan: PartitionScan) => ({ ...scan.row, ...scan, movedAt: hasMoved(scan) ? now : scan.row.movedAt });
  const due = compacted
    .filter((scan) => recheckBytes > 0 && isRecheckDue(stateOf(scan), now))
    .sort((a, b) => Number(a.row.recheckedAt) - Number(b.row.recheckedAt))
    .slice(0, MOST_RECHECKED_PARTITIONS);

  const stored = await loadBlocks(db, [...new Set(idsOf([...damaged, ...due]))]);
  const blocksOf = ({ row, bounds, unsettledFrom = bounds.to }: PartitionScan) =>
    cutBlocks(stored.get(row.id) ?? [], { from: 0n, to: bounds.from }).filter((block) => block.to <= unsettledFrom);

  const rechecks: ReadingPlan[] = [];
  let bytesLeft = recheckBytes;
  for (const scan of due) {
    if (bytesLeft <= 0) break;
    const { blocks, bytes, recheckFrom } = planRecheck(stateOf(scan), blocksOf(scan), bytesLeft);
    bytesLeft -= bytes;
    scan.recheck = { recheckedAt: now, recheckFrom };
    rechecks.push(...blocks.flatMap((block) => planRange(scan, block, {})));
  }
  const repairs = damaged.flatMap((scan) => {
    // Every block of a compacted topic is inexact by now, and only the first can have been cut.
    const blocks = scan.compacts ? blocksOf(scan).slice(0, 1) : blocksOf(scan).filter((block) => !isExact(block));
    return blocks.flatMap((block) =>
      planRange(scan, block, { blockWidth: (block.to - block.from) / PARTS_OF_A_CUT_BLOCK }),
    );
  });
  return { repairs, rechecks };
}
