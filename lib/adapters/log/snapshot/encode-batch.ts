import { gzipSync } from 'node:zlib';
import { Encoder } from '@toondepauw/node-zstd';
import { compressFrameSync } from 'lz4-napi';
import { compressSync } from 'snappy';
import { ATTRIBUTES, BATCH, type Codec, CODECS } from '@/lib/domain/census/record-batch';

type Bytes = Uint8Array | string | null;

export interface PlainRecord {
  key?: Bytes | undefined;
  value: Bytes;
  /** A list, where a name comes more than once. */
  headers?: Record<string, Bytes> | [string, Bytes][] | undefined;
  /** In milliseconds. Now, by default. */
  timestamp?: number | undefined;
  /** One past the record before, by default. A later one leaves a gap, as compaction does. */
  offset?: bigint | number | undefined;
}

export interface PlacedRecord extends PlainRecord {
  offset: bigint;
  timestamp: number;
}

export interface BatchOptions {
  codec?: Codec | undefined;
  /** Makes the batch part of this producer's transaction. */
  producerId?: bigint;
  control?: boolean;
}

export const COMPRESS: Record<Codec, (bytes: Buffer) => Buffer> = {
  none: (bytes) => bytes,
  gzip: (bytes) => gzipSync(bytes),
  snappy: (bytes) => compressSync(bytes),
  lz4: (bytes) => compressFrameSync(bytes),
  zstd: (bytes) => new Encoder(3).encodeSync(bytes),
};

/** A record batch as a broker stores it. */
export function encodeBatch(records: readonly PlacedRecord[], options: BatchOptions = {}): Buffer {
  const { codec = 'none', producerId, control = false } = options;
  const [first, last] = [records[0], records.at(-1)];
  if (!first || !last) throw new RangeError('A batch needs a record.');

  const body = COMPRESS[codec](Buffer.concat(records.map((record) => encodeRecord(record, first))));
  // The fields that are not written below are -1: no leader epoch, producer epoch or sequence.
  const batch = Buffer.concat([Buffer.alloc(BATCH.records, 0xff), body]);
  const flags = (producerId === undefined ? 0 : ATTRIBUTES.transactional) | (control ? ATTRIBUTES.control : 0);
  batch.writeBigInt64BE(first.offset);
  batch.writeInt32BE(batch.length - BATCH.afterLength, BATCH.length);
  batch.writeInt8(2, BATCH.magic);
  batch.writeInt16BE(CODECS.indexOf(codec) | flags, BATCH.attributes);
  batch.writeInt32BE(Number(last.offset - first.offset), BATCH.lastOffsetDelta);
  batch.writeBigInt64BE(BigInt(first.timestamp), BATCH.baseTime);
  batch.writeBigInt64BE(BigInt(Math.max(...records.map((record) => record.timestamp))), BATCH.maxTime);
  batch.writeBigInt64BE(producerId ?? -1n, BATCH.producerId);
  batch.writeInt32BE(records.length, BATCH.count);
  batch.writeInt32BE(crc32c(batch.subarray(BATCH.attributes)), BATCH.crc);
  return batch;
}

function encodeRecord({ key = null, value, headers = [], offset, timestamp }: PlacedRecord, first: PlacedRecord) {
  const pairs = Array.isArray(headers) ? headers : Object.entries(headers);
  const body = Buffer.concat([
    Buffer.of(0),
    varint(timestamp - first.timestamp),
    varint(Number(offset - first.offset)),
    ...[key, value].map(withLength),
    varint(pairs.length),
    ...pairs.flat().map(withLength),
  ]);
  return withLength(body);
}

function withLength(bytes: Bytes): Buffer {
  if (bytes === null) return varint(-1);
  const buffer = Buffer.from(bytes);
  return Buffer.concat([varint(buffer.length), buffer]);
}

function varint(value: number): Buffer {
  const bytes: number[] = [];
  let rest = value < 0 ? -2 * value - 1 : 2 * value;
  for (; rest > 0x7f; rest = Math.floor(rest / 0x80)) bytes.push((rest % 0x80) | 0x80);
  return Buffer.of(...bytes, rest);
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  return crc;
});

function crc32c(bytes: Buffer): number {
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ (CRC_TABLE[(crc ^ byte) & 0xff] ?? 0), -1);
}
