import type { OffsetRange } from './coverage';

export const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
export type Codec = (typeof CODECS)[number];

/** Where each field of a batch's header begins. */
export const BATCH = {
  length: 8,
  afterLength: 12,
  magic: 16,
  crc: 17,
  attributes: 21,
  lastOffsetDelta: 23,
  baseTime: 27,
  maxTime: 35,
  producerId: 43,
  count: 57,
  records: 61,
} as const;

export const ATTRIBUTES = { codec: 0x07, logAppendTime: 0x08, transactional: 0x10, control: 0x20 } as const;

/** The size of a message in the oldest format, with no key or value. */
const SMALLEST_BATCH = 26;

/** A batch's offsets, and its place among the bytes that hold it. */
export interface RecordBatch extends OffsetRange {
  start: number;
  end: number;
  /** Undefined in the formats before Kafka 0.11, of which only the last offset is known. */
  attributes: number | undefined;
  count: number;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** How many bytes the batch at `start` takes, if enough of it is there to tell. */
export function sizeOfBatch(view: DataView, start: number): number | undefined {
  if (start + BATCH.afterLength > view.byteLength) return undefined;
  return BATCH.afterLength + view.getInt32(start + BATCH.length);
}

/** The whole batches at the front of a fetch or a segment. One that is cut off, or is no batch, ends them. */
export function splitBatches(view: DataView): RecordBatch[] {
  const batches: RecordBatch[] = [];
  for (let start = 0; ;) {
    const size = sizeOfBatch(view, start) ?? 0;
    const end = start + size;
    if (size < SMALLEST_BATCH || end > view.byteLength) return batches;
    const from = view.getBigInt64(start);
    const magic = view.getUint8(start + BATCH.magic);
    if (from < 0n || magic > 2 || (magic === 2 && size < BATCH.records)) return batches;
    const attributes = magic === 2 ? view.getUint16(start + BATCH.attributes) : undefined;
    const lastDelta = magic === 2 ? Math.max(0, view.getInt32(start + BATCH.lastOffsetDelta)) : 0;
    const count = magic === 2 ? view.getInt32(start + BATCH.count) : 0;
    batches.push({ from, to: from + BigInt(lastDelta + 1), start, end, attributes, count });
    start = end;
  }
}

/** Its place in `CODECS`. */
export function codecOf({ attributes = 0 }: RecordBatch): number {
  return attributes & ATTRIBUTES.codec;
}

/** Gives each batch its part of their joined records, by the records' lengths. Throws unless they fit exactly. */
export function splitRecords(joined: Uint8Array, batches: readonly RecordBatch[]): Map<RecordBatch, Uint8Array> {
  const view = viewOf(joined);
  const parts = new Map<RecordBatch, Uint8Array>();
  let at = 0;
  for (const batch of batches) {
    const start = at;
    for (let left = batch.count; left > 0; left--) {
      let byte = view.getUint8(at++);
      let length = byte & 0x7f;
      for (let shift = 7; byte > 0x7f; shift += 7) length |= ((byte = view.getUint8(at++)) & 0x7f) << shift;
      at += length >>> 1;
    }
    parts.set(batch, joined.subarray(start, at));
  }
  if (at !== joined.length) throw new RangeError('The records do not fit their batches.');
  return parts;
}

/** What a batch has to do with its producer's transaction, if anything. */
export function transactionStep(
  view: DataView,
  { start, end, attributes = 0 }: RecordBatch,
): { producerId: bigint; step: 'write' | 'abort' | 'commit' } | undefined {
  if (!(attributes & ATTRIBUTES.transactional)) return undefined;
  const producerId = view.getBigInt64(start + BATCH.producerId);
  if (!(attributes & ATTRIBUTES.control)) return { producerId, step: 'write' };

  // The marker's type is the second half of its key, which follows a length, attributes, two deltas and a length.
  let at = start + BATCH.records;
  for (let passed = 0; passed < 5 && at < end; at++) if (view.getUint8(at) < 0x80) passed++;
  if (at + 4 > end) return undefined;
  return { producerId, step: view.getInt16(at + 2) === 0 ? 'abort' : 'commit' };
}
