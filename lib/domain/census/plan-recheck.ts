import type { Block } from './block';
import { countOffsets, type OffsetRange } from './coverage';
import type { Span } from './span';

const HOUR = 60 * 60 * 1000;
const SMALL_PARTITION_BYTES = 1024 ** 2;

export interface CompactedPartition {
  bounds: OffsetRange;
  bytesPerOffset: number | undefined;
  movedAt: Date;
  recheckedAt: Date | null;
  recheckFrom: bigint | null;
}

function bytesOf({ bytesPerOffset = 0 }: CompactedPartition, ranges: readonly OffsetRange[]): number {
  return Number(countOffsets(ranges)) * bytesPerOffset;
}

function isSmall(partition: CompactedPartition): boolean {
  return bytesOf(partition, [partition.bounds]) <= SMALL_PARTITION_BYTES;
}

/** A broker doesn't say when it has compacted. It is likeliest soon after a write, so the pauses grow from there. */
export function isRecheckDue(partition: CompactedPartition, now: Date): boolean {
  const { movedAt, recheckedAt, recheckFrom } = partition;
  if (recheckedAt === null || recheckFrom !== null) return true;
  const quiet = recheckedAt.getTime() - movedAt.getTime();
  const pause = Math.min(24 * HOUR, Math.max(quiet < HOUR / 12 ? 0 : quiet / 4, isSmall(partition) ? 0 : HOUR));
  return now.getTime() - recheckedAt.getTime() >= pause;
}

/**
 * The blocks to read again for about `bytes`, and where the pass goes on. Of a large partition, only those that hold
 * something other than what its newest record does, since only their going can end a `blocked`.
 */
export function planRecheck(
  partition: CompactedPartition,
  blocks: readonly Block[],
  bytes: number,
): { blocks: Block[]; bytes: number; recheckFrom: bigint | null } {
  const newest = new Map<string, Span>();
  for (const span of blocks.flatMap((block) => block.spans)) {
    if (span.lastOffset > (newest.get(span.side)?.lastOffset ?? -1n)) newest.set(span.side, span);
  }
  const isSuperseded = (span: Span) =>
    span.framing !== 'tombstone' && span.schemaRef !== newest.get(span.side)?.schemaRef;

  const chosen: Block[] = [];
  for (const block of blocks) {
    if (block.to <= (partition.recheckFrom ?? 0n) || !(isSmall(partition) || block.spans.some(isSuperseded))) continue;
    const planned = bytesOf(partition, chosen);
    if (planned >= bytes) return { blocks: chosen, bytes: planned, recheckFrom: block.from };
    chosen.push(block);
  }
  return { blocks: chosen, bytes: bytesOf(partition, chosen), recheckFrom: null };
}
