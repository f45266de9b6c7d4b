import { gunzipSync } from 'node:zlib';
import { Decoder } from '@toondepauw/node-zstd';
import { decompressFrameSync } from 'lz4-napi';
import { uncompressSync } from 'snappy';
import { ATTRIBUTES, BATCH, CODECS } from '@/lib/domain/census/record-batch';
import type { Decompress } from '@/lib/domain/census/walk-batches';

const LARGEST_BATCH = 128 * 1024 ** 2;
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER = 16;

const zstd = new Decoder();

export function decompressor(bytes: Buffer): Decompress {
  return ({ start, end, attributes = 0 }) => {
    const records = bytes.subarray(start + BATCH.records, end);
    const codec = attributes & ATTRIBUTES.codec;
    switch (CODECS[codec]) {
      case 'gzip':
        return gunzip(records);
      case 'snappy':
        return unsnappy(records);
      case 'lz4':
        return decompressFrameSync(records);
      case 'zstd':
        return zstd.decodeSync(records);
      default:
        throw new Error(`its compression codec, number ${codec}, is unknown`);
    }
  };
}

function gunzip(bytes: Buffer): Buffer {
  // The trailer has the length, so the output can be allocated once.
  const chunkSize = Math.min(bytes.readUInt32LE(bytes.length - 4) + 64, LARGEST_BATCH);
  return gunzipSync(bytes, { chunkSize, maxOutputLength: LARGEST_BATCH });
}

/** Java's producer frames its blocks as xerial's library does; other clients send one raw block. */
function unsnappy(bytes: Buffer): Buffer {
  if (!bytes.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return uncompressSync(bytes) as Buffer;
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER; at < bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    blocks.push(uncompressSync(bytes.subarray(at + 4, end)) as Buffer);
    at = end;
  }
  return blocks.length === 1 && blocks[0] ? blocks[0] : Buffer.concat(blocks);
}
