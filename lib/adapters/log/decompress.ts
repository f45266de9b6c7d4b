import { promisify } from 'node:util';
import { gunzip, gunzipSync } from 'node:zlib';
import { Decoder } from '@toondepauw/node-zstd';
import { decompressFrameSync } from 'lz4-napi';
import { uncompress, uncompressSync } from 'snappy';
import { CODECS } from '@/lib/domain/census/record-batch';

const LARGEST_OUTPUT = 128 * 1024 ** 2;

interface Decompressor {
  one(bytes: Buffer): Buffer;
  /** Several batches as one stream, on another thread. A call for each would cost more than that thread saves. */
  joined?(parts: readonly Buffer[]): Promise<Buffer>;
}

const gunzipAsync = promisify(gunzip);
const gzip: Decompressor = {
  one: (bytes) => gunzipSync(bytes, gzipOptions([bytes])),
  joined: (parts) => gunzipAsync(Buffer.concat(parts), gzipOptions(parts)),
};

/** Each trailer has its member's length, so the output is allocated once. */
function gzipOptions(members: readonly Buffer[]) {
  const length = members.reduce((sum, member) => sum + member.readUInt32LE(member.length - 4), 64);
  return { chunkSize: Math.min(length, LARGEST_OUTPUT), maxOutputLength: LARGEST_OUTPUT };
}

const snappy: Decompressor = {
  one: (bytes) => uncompressSync(oneSnappyBlock([bytes])) as Buffer,
  joined: (parts) => uncompress(oneSnappyBlock(parts)) as Promise<Buffer>,
};

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER = 16;

/** Java's producer frames its blocks as xerial's library does; other clients send one raw block. */
function snappyBlocks(bytes: Buffer): Buffer[] {
  if (XERIAL_MAGIC.compare(bytes, 0, Math.min(bytes.length, XERIAL_MAGIC.length)) !== 0) return [bytes];
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER; at < bytes.length; at += 4 + bytes.readUInt32BE(at)) {
    blocks.push(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at)));
  }
  return blocks;
}

/** A block is its length as a varint, and then copies that count backward, so blocks join under the sum. */
function oneSnappyBlock(parts: readonly Buffer[]): Buffer {
  let length = 0;
  const bodies = parts.flatMap(snappyBlocks).map((block) => {
    let at = 0;
    for (let byte = 0x80; byte > 0x7f; at++) length += ((byte = block.readUInt8(at)) & 0x7f) * 0x80 ** at;
    return block.subarray(at);
  });
  if (!(length <= LARGEST_OUTPUT)) throw new RangeError('it is larger than 128 MiB');
  const varint: number[] = [];
  for (; length > 0x7f; length >>>= 7) varint.push((length & 0x7f) | 0x80);
  return Buffer.concat([Buffer.of(...varint, length), ...bodies]);
}

/** So quick that other threads would add more memory than speed. */
const lz4: Decompressor = { one: (bytes) => decompressFrameSync(bytes) };

const zstdDecoder = new Decoder();
const zstd: Decompressor = {
  one: (bytes) => zstdDecoder.decodeSync(bytes),
  joined: (parts) => zstdDecoder.decode(Buffer.concat(parts)),
};

export function decompressorOf(codec: number): Decompressor {
  const name = CODECS[codec];
  if (name === undefined || name === 'none') throw new Error(`its compression codec, number ${codec}, is unknown`);
  return { gzip, snappy, lz4, zstd }[name];
}
