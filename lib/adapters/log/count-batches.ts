import type { Reading } from '@/lib/domain/census/reading';
import { BATCH, codecOf, type RecordBatch, splitRecords, viewOf } from '@/lib/domain/census/record-batch';
import { type AbortedTransaction, batchWalker } from '@/lib/domain/census/walk-batches';
import { decompressorOf } from './decompress';
import { releaseOutput } from './release-output';

/** A group is decompressed in one call, to about this many bytes. */
const GROUP = { outputBytes: 256 * 1024, batches: 128 };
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
  // Until the first batch has shown how far these expand, each is a group of its own.
  let expansion = Infinity;
  const ahead: { group: RecordBatch[]; output: Promise<Map<RecordBatch, Uint8Array>> }[] = [];

  async function countOldest(): Promise<void> {
    const { group = [], output } = ahead.shift() ?? {};
    const decompressed = await output;
    const sizes = { input: 0, output: 0 };
    walk(group, (batch) => {
      const records = decompressed?.get(batch) ?? decompressorOf(codecOf(batch)).one(recordsOf(bytes, batch));
      sizes.input += batch.end - batch.start;
      sizes.output += records.length;
      return records;
    });
    decompressed?.clear();
    if (sizes.input > 0) expansion = sizes.output / sizes.input;
    await releaseOutput(sizes.output);
  }

  for (const group of inGroups(batches, reading.plan.to, () => GROUP.outputBytes / expansion)) {
    if (ahead.push({ group, output: decompressGroup(bytes, group) }) === GROUPS_AHEAD) await countOldest();
  }
  while (ahead.length > 0) await countOldest();
}

function recordsOf(bytes: Buffer, { start, end }: RecordBatch): Buffer {
  return bytes.subarray(start + BATCH.records, end);
}

/** Runs of batches with one codec at most, up to the first batch that reaches `to`. */
function* inGroups(batches: readonly RecordBatch[], to: bigint, mostBytes: () => number): Generator<RecordBatch[]> {
  let open = { batches: [] as RecordBatch[], codec: 0, bytes: 0 };
  for (const batch of batches) {
    const codec = codecOf(batch);
    const isFull = open.bytes >= mostBytes() || open.batches.length >= GROUP.batches;
    if (open.codec !== 0 && codec !== 0 && (isFull || codec !== open.codec)) {
      yield open.batches;
      open = { batches: [], codec, bytes: 0 };
    }
    open.batches.push(batch);
    open.codec ||= codec;
    if (codec !== 0) open.bytes += batch.end - batch.start;
    if (batch.to >= to) break;
  }
  yield open.batches;
}

/** Gives nothing if the codec joins no batches, or one is damaged. Each is then decompressed alone. */
async function decompressGroup(bytes: Buffer, group: readonly RecordBatch[]): Promise<Map<RecordBatch, Uint8Array>> {
  const compressed = group.filter((batch) => codecOf(batch) !== 0);
  const [first] = compressed;
  if (!first) return new Map();
  try {
    const joined = await decompressorOf(codecOf(first)).joined?.(compressed.map((batch) => recordsOf(bytes, batch)));
    return joined ? splitRecords(joined, compressed) : new Map();
  } catch {
    return new Map();
  }
}
