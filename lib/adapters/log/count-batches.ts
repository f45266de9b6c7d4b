import type { Reading } from '@/lib/domain/census/reading';
import { type RecordBatch, viewOf } from '@/lib/domain/census/record-batch';
import { type AbortedTransaction, walkBatches } from '@/lib/domain/census/walk-batches';
import { decompressor } from './decompress';

/** Counts neighbouring batches of one partition, wherever their bytes came from. */
export async function countBatches(
  reading: Reading,
  bytes: Buffer,
  batches: readonly RecordBatch[],
  aborted: readonly AbortedTransaction[],
): Promise<void> {
  const [first, last] = [batches[0], batches.at(-1)];
  if (!first || !last) return;
  reading.weigh(last.end - first.start, last.to - first.from);
  walkBatches(reading, { view: viewOf(bytes), batches, aborted }, decompressor(bytes));
}
