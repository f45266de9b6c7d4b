import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Codec } from '@/lib/domain/census/record-batch';
import { encodeBatch, type PlacedRecord, type PlainRecord } from './encode-batch';

type Offsets = Record<number, bigint | number | string>;

export interface SnapshotRecord extends PlainRecord {
  /** Written in a transaction of its own that is then aborted. The marker takes the next offset. */
  aborted?: boolean | undefined;
}

export interface Snapshot {
  topics: Record<
    string,
    {
      /** The records of partition 0, of partition 1, and so on. */
      partitions: readonly (readonly SnapshotRecord[])[];
      config?: Record<string, string | number>;
      logStart?: Offsets;
      codec?: Codec;
    }
  >;
  groups?: Record<string, { state?: string; clientIds?: string[]; offsets?: Record<string, Offsets> }>;
}

const RECORDS_PER_BATCH = 16;

/** A payload behind Confluent's prefix. */
export function framed(schemaId: number, payload: Uint8Array | string = ''): Buffer {
  const prefix = Buffer.alloc(5);
  prefix.writeInt32BE(schemaId, 1);
  return Buffer.concat([prefix, Buffer.from(payload)]);
}

/** Writes a log snapshot of real segments, in place of whatever `folder` holds. */
export async function writeSnapshot(folder: string, { topics, groups = {} }: Snapshot): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  for (const [name, { partitions, codec }] of Object.entries(topics)) {
    for (const [number, records] of partitions.entries()) {
      const partitionFolder = join(folder, `${name}-${number}`);
      const segment = `${String(records[0]?.offset ?? 0).padStart(20, '0')}.log`;
      await mkdir(partitionFolder);
      await writeFile(join(partitionFolder, segment), encodeSegment(records, codec));
    }
  }
  const settings = Object.entries(topics).map(([name, { config, logStart }]) => [name, { config, logStart }] as const);
  await writeFile(
    join(folder, 'snapshot.yaml'),
    stringify({ topics: Object.fromEntries(settings), groups }, { aliasDuplicateObjects: false }),
  );
}

function encodeSegment(records: readonly SnapshotRecord[], codec: Codec | undefined): Buffer {
  const batches: Buffer[] = [];
  const open: PlacedRecord[] = [];
  const closeBatch = () => open.length > 0 && batches.push(encodeBatch(open.splice(0), { codec }));
  let next = 0n;
  for (const record of records) {
    const offset = BigInt(record.offset ?? next);
    const placed = { ...record, offset, timestamp: Math.round(record.timestamp ?? Date.now()) };
    if (record.aborted || open.length === RECORDS_PER_BATCH || offset - next > 2n ** 20n) closeBatch();
    if (record.aborted) {
      const marker = { key: Buffer.alloc(4), value: Buffer.alloc(6), offset: offset + 1n, timestamp: placed.timestamp };
      batches.push(encodeBatch([placed], { codec, producerId: 1n }));
      batches.push(encodeBatch([marker], { producerId: 1n, control: true }));
    } else {
      open.push(placed);
    }
    next = offset + (record.aborted ? 2n : 1n);
  }
  closeBatch();
  return Buffer.concat(batches);
}
