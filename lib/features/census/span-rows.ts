import { type Db, fromJson, inBatches } from '@/lib/adapters/db/db';
import { type Block, blockOf } from '@/lib/domain/census/block';
import type { Framing, Side, Span } from '@/lib/domain/census/span';
import type { Prisma } from '@/lib/generated/sqlite/client';

export interface StoredBlock extends Block {
  spanIds: number[];
}

/** The blocks of each of these partitions, in order. */
export async function loadBlocks(db: Db, partitionIds: readonly number[]): Promise<Map<number, StoredBlock[]>> {
  const partitions = new Map<number, Map<bigint, { spans: Span[]; spanIds: number[] }>>();
  for (const batch of inBatches(partitionIds)) {
    const rows = await db.span.findMany({
      where: { partitionId: { in: batch } },
      orderBy: [{ partitionId: 'asc' }, { blockStart: 'asc' }],
    });
    for (const { id, partitionId, blockStart, ...row } of rows) {
      const blocks = partitions.get(partitionId) ?? new Map<bigint, { spans: Span[]; spanIds: number[] }>();
      const block = blocks.get(blockStart) ?? { spans: [], spanIds: [] };
      partitions.set(partitionId, blocks.set(blockStart, block));
      const offsets = fromJson<string[]>(row.offsets).map(BigInt);
      block.spans.push({ ...row, side: row.side as Side, framing: row.framing as Framing, offsets });
      block.spanIds.push(id);
    }
  }
  return new Map(
    [...partitions].map(([id, blocks]) => [
      id,
      [...blocks.values()].flatMap(({ spans, spanIds }) => blockOf(spans).map((block) => ({ ...block, spanIds }))),
    ]),
  );
}

export function spanRows(partitionId: number, block: Block): Prisma.SpanCreateManyInput[] {
  return block.spans.map((span) => ({
    ...span,
    partitionId,
    blockStart: block.from,
    offsets: JSON.stringify(span.offsets.map(String)),
  }));
}
