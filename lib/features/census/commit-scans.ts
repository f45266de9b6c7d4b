import { type Database, type Db, inBatches } from '@/lib/adapters/db/db';
import type { Block } from '@/lib/domain/census/block';
import { formatCoverage, parseCoverage } from '@/lib/domain/census/coverage';
import { updateCensus } from '@/lib/domain/census/partition-census';
import { hasMoved, type PartitionScan } from './partition-scan';
import { loadBlocks, spanRows } from './span-rows';

const PARTITIONS_PER_TRANSACTION = 200;

/**
 * Commits each partition's bounds, coverage and spans together, so that no reader sees an end that has outrun them.
 * A partition that another sync has changed in the meantime is left to that one.
 */
export async function commitScans(db: Database, scans: readonly PartitionScan[], now: Date): Promise<void> {
  const changed = scans.filter(
    (scan) =>
      scan.uncommitted.length > 0 ||
      scan.isOutdated ||
      scan.recheck !== undefined ||
      hasMoved(scan) ||
      (scan.problem ?? null) !== scan.row.problem,
  );
  for (const batch of inBatches(changed, PARTITIONS_PER_TRANSACTION)) {
    await db.$transaction((tx) => commitBatch(tx, batch, now));
  }
}

async function commitBatch(tx: Db, scans: readonly PartitionScan[], now: Date): Promise<void> {
  const stored = await loadBlocks(
    tx,
    scans.map(({ row }) => row.id),
  );
  const removed: number[][] = [];
  const added: ReturnType<typeof spanRows>[] = [];

  for (const scan of scans) {
    const { row, bounds } = scan;
    const blocks = stored.get(row.id) ?? [];
    const known = scan.isOutdated ? { coverage: [], blocks: [] } : { coverage: parseCoverage(row.coverage), blocks };
    const census = updateCensus(known, bounds, scan.uncommitted.splice(0));
    const data = {
      startOffset: bounds.from,
      endOffset: bounds.to,
      coverage: formatCoverage(census.coverage),
      problem: scan.problem ?? null,
      identity: scan.identity,
      bytesPerOffset: scan.bytesPerOffset ?? null,
      movedAt: hasMoved(scan) ? now : row.movedAt,
      revision: row.revision + 1,
      ...scan.recheck,
    };
    const { count } = await tx.partition.updateMany({ where: { id: row.id, revision: row.revision }, data });
    if (count === 0) {
      scan.stopped = true;
      continue;
    }
    Object.assign(scan, { row: { ...row, ...data }, coverage: census.coverage, isOutdated: false, recheck: undefined });

    const [before, after] = [new Set<Block>(blocks), new Set(census.blocks)];
    removed.push(...blocks.filter((block) => !after.has(block)).map((block) => block.spanIds));
    added.push(...census.blocks.filter((block) => !before.has(block)).map((block) => spanRows(row.id, block)));
  }

  for (const ids of inBatches(removed.flat())) await tx.span.deleteMany({ where: { id: { in: ids } } });
  for (const data of inBatches(added.flat())) await tx.span.createMany({ data });
  const topicIds = [...new Set(scans.map(({ row }) => row.topicId))];
  await tx.topic.updateMany({ where: { id: { in: topicIds } }, data: { tiedWith: null } });
}
