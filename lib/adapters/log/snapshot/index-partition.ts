import { createHash } from 'node:crypto';
import { open, readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { greatest, least, type OffsetRange } from '@/lib/domain/census/coverage';
import { BATCH, sizeOfBatch, splitBatches, transactionStep, viewOf } from '@/lib/domain/census/record-batch';
import type { AbortedTransaction } from '@/lib/domain/census/walk-batches';

const CHUNK_BYTES = 4 * 1024 ** 2;
const PIECE_BYTES = 4 * 1024;
const LARGEST_BATCH = 256 * 1024 ** 2;

/** A few whole batches in a segment file, up to the offset `to`. */
interface Piece {
  path: string;
  start: number;
  end: number;
  to: bigint;
}

/** What a broker's index files would say of a partition, worked out from its segments alone. */
export interface PartitionIndex {
  identity: string;
  bounds: OffsetRange;
  unsettledFrom: bigint | undefined;
  pieces: Piece[];
  aborted: (AbortedTransaction & { markerOffset: bigint })[];
}

const indexes = new LRUCache<string, PartitionIndex>({
  maxSize: 1_000_000,
  sizeCalculation: ({ pieces, aborted }) => 1 + pieces.length + aborted.length,
});

export async function readBytes(path: string, start: number, into: Buffer): Promise<Buffer> {
  const file = await open(path);
  try {
    return into.subarray(0, (await file.read(into, 0, into.length, start)).bytesRead);
  } finally {
    await file.close();
  }
}

export async function indexPartition(folder: string): Promise<PartitionIndex> {
  const names = (await readdir(folder)).filter((name) => /^[^.].*\.log$/i.test(name));
  const segments = await Promise.all(
    names.sort(new Intl.Collator('en', { numeric: true }).compare).map(async (name) => {
      const { size, mtimeNs, ctimeNs, ino } = await stat(join(folder, name), { bigint: true });
      return { path: join(folder, name), size: Number(size), stamp: [name, size, mtimeNs, ctimeNs, ino].join() };
    }),
  );
  const identity = createHash('sha256')
    .update([folder, ...segments.map(({ stamp }) => stamp)].join('\n'))
    .digest('base64url');
  const index = indexes.get(identity) ?? { identity, ...(await indexSegments(segments)) };
  indexes.set(identity, index);
  return index;
}

async function indexSegments(segments: { path: string; size: number }[]): Promise<Omit<PartitionIndex, 'identity'>> {
  const pieces: Piece[] = [];
  const aborted: PartitionIndex['aborted'] = [];
  const openSince = new Map<bigint, bigint>();
  let from: bigint | undefined;
  let to = 0n;

  for (const segment of segments) {
    const { path, size } = segment;
    // A segment is named after its first offset, which compaction may since have removed.
    const base = /^\d{20}(?=\.)/.exec(basename(path))?.[0];
    if (base !== undefined) to = greatest(to, BigInt(base));
    if (base !== undefined) from ??= to;

    let buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
    for (let at = 0; at < size;) {
      const bytes = await readBytes(path, at, buffer);
      const view = viewOf(bytes);
      const batches = splitBatches(view);
      if (batches.length === 0) {
        const needed = sizeOfBatch(view, 0) ?? BATCH.afterLength;
        const isBatch = needed > bytes.length && needed <= LARGEST_BATCH && (bytes[BATCH.magic] ?? 0) <= 2;
        if (isBatch && at + needed <= size && needed > buffer.length) {
          buffer = Buffer.allocUnsafe(needed);
          continue;
        }
        // A broker may have been writing to its last segment, and may have set room aside in any.
        if ((isBatch && segment === segments.at(-1)) || bytes.every((byte) => byte === 0)) break;
        throw new Error(`${basename(path)} is damaged at byte ${at}`);
      }

      for (const batch of batches) {
        const piece = pieces.at(-1);
        if (piece && batch.from < piece.to) throw new Error(`${basename(path)} repeats offset ${batch.from}`);
        from = least(from ?? batch.from, batch.from);
        to = greatest(to, batch.to);
        const extent = { end: at + batch.end, to: batch.to };
        if (piece?.path === path && piece.end - piece.start < PIECE_BYTES) Object.assign(piece, extent);
        else pieces.push({ path, start: at + batch.start, ...extent });

        const transaction = transactionStep(view, batch);
        if (!transaction) continue;
        const { producerId, step } = transaction;
        const firstOffset = openSince.get(producerId) ?? batch.from;
        if (step === 'write') openSince.set(producerId, firstOffset);
        else openSince.delete(producerId);
        if (step === 'abort') aborted.push({ producerId, firstOffset, markerOffset: batch.from });
      }
      at += batches.at(-1)?.end ?? 0;
    }
  }
  const [unsettledFrom] = openSince.values();
  return { bounds: { from: from ?? 0n, to }, unsettledFrom, pieces, aborted };
}
