import type { Reading } from '@/lib/domain/census/reading';
import { BATCH, codecOf, type RecordBatch, splitRecords, viewOf } from '@/lib/domain/census/record-batch';
import { type AbortedTransaction, batchWalker } from '@/lib/domain/census/walk-batches';
import { decompressorOf } from './decompress';
import { releaseOutput } from './release-output';

const GROUP_BYTES = 64 * 1024;
const GROUPS_AHEAD = 3;

/** Counts neighbouring batches of one partition, while other threads decompress those that come next. */
export async function countBatches(
  reading: Reading,
  bytes: Buffer,
  batches: readonly RecordBatch[],
  aborted: readonly AbortedTransaction[],
): Promise<void> {
  const [first, last] = [batches[0], batches.at(-1)];
  if (!first || !last) return;
  reading.weigh(last.end - first.start, last.to - first.from);

  const walk = batchWalker(reading, viewOf(bytes), aborted);
  const groups = inGroups(batches, reading.plan.to);
  const ahead: Promise<Map<RecordBatch, Uint8Array>>[] = [];
  for (const [index, group] of groups.entries()) {
    for (const next of groups.slice(index + ahead.length, index + GROUPS_AHEAD))
      ahead.push(decompressGroup(bytes, next));
    const decompressed = await ahead.shift();
    let outputBytes = 0;
    walk(group, (batch) => {
      const records = decompressed?.get(batch) ?? decompressorOf(codecOf(batch)).one(recordsOf(bytes, batch));
      outputBytes += records.length;
      return records;
    });
    decompressed?.clear();
    await releaseOutput(outputBytes);
  }
}

function recordsOf(bytes: Buffer, { start, end }: RecordBatch): Buffer {
  return bytes.subarray(start + BATCH.records, end);
}

/** Runs of batches with one codec at most, up to the first batch that reaches `to`. */
function inGroups(batches: readonly RecordBatch[], to: bigint): RecordBatch[][] {
  const groups: RecordBatch[][] = [];
  let open: { batches: RecordBatch[]; codec: number; bytes: number } | undefined;
  for (const batch of batches) {
    const codec = codecOf(batch);
    if (!open || open.bytes >= GROUP_BYTES || (codec !== 0 && open.codec !== 0 && codec !== open.codec)) {
      open = { batches: [], codec, bytes: 0 };
      groups.push(open.batches);
    }
    open.batches.push(batch);
    open.codec ||= codec;
    if (codec !== 0) open.bytes += batch.end - batch.start;
    if (batch.to >= to) break;
  }
  return groups;
}

/** Gives nothing if any batch is damaged. Each is then decompressed alone, which tells the one at fault. */
async function decompressGroup(bytes: Buffer, group: readonly RecordBatch[]): Promise<Map<RecordBatch, Uint8Array>> {
  const compressed = group.filter((batch) => codecOf(batch) !== 0);
  const [first] = compressed;
  if (!first) return new Map();
  try {
    const joined = await decompressorOf(codecOf(first)).joined(compressed.map((batch) => recordsOf(bytes, batch)));
    return splitRecords(joined, compressed);
  } catch {
    return new Map();
  }
}
