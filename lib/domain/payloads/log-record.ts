import protobufjs from 'protobufjs/minimal.js';
import type { Framed } from '@/lib/domain/census/framing';
import type { Reading } from '@/lib/domain/census/reading';
import type { RecordColumns } from '@/lib/domain/census/record-columns';
import type { LogPosition } from '@/lib/domain/verdict/verdict';

/** Decoding takes many times a body's size, so a larger record is passed over. */
const MAX_RECORD_BYTES = 1024 ** 2;
const PREFIX_BYTES = 5;

/** A key or a value. */
export interface Part extends Framed {
  /** As on the log. */
  bytes: Buffer;
}

/** A real record. It is held only in memory, and only while it is being looked at. */
export interface LogRecord {
  position: LogPosition;
  time: number;
  size: number;
  /** Left out where it is null. */
  key: Part | undefined;
  value: Part | undefined;
  headers: Map<string, Buffer>;
}

/** Copies out a batch's records that lie in a reading's range. The census's parser has checked their lengths. */
export function* recordsOfBatch(
  { from, time, bytes, columns }: { from: bigint; time: number; bytes: Uint8Array; columns: RecordColumns },
  { plan, framings }: Reading,
): Generator<LogRecord> {
  // Kafka's varints are Protobuf's.
  const reader = new protobufjs.Reader(bytes);
  const nextBytes = (): Buffer | undefined => {
    const length = reader.sint32();
    return length < 0 ? undefined : Buffer.from(bytes.subarray(reader.pos, (reader.pos += length)));
  };
  const nextPart = (code = 0): Part | undefined => {
    const part = nextBytes();
    return part && { ...framings.describe(code), bytes: part };
  };

  const wanted = { from: Number(plan.from - from), to: Number(plan.to - from) };
  for (let index = 0, end = 0; index < columns.count; index++, reader.pos = end) {
    const size = reader.sint32();
    end = reader.pos + size;
    const delta = columns.offsetDeltas[index] ?? 0;
    if (delta >= wanted.to) return;
    if (delta < wanted.from || size > MAX_RECORD_BYTES) continue;
    // Its attributes, then the deltas of its time and offset.
    reader.skip(1).skip().skip();
    const [key, value] = [nextPart(columns.keys[index]), nextPart(columns.values[index])];
    const headers = new Map<string, Buffer>();
    for (let left = reader.sint32(); left > 0; left--) headers.set(String(nextBytes()), nextBytes() ?? Buffer.alloc(0));
    const position = { topic: plan.topic, partition: plan.partition, offset: String(from + BigInt(delta)) };
    yield { position, time: time + (columns.timeDeltas[index] ?? 0), size, key, value, headers };
  }
}

/** What follows the schema id. Apicurio's id takes eight bytes, of which the first four are zero. */
export function bodyOf({ bytes, inHeaders }: Part): Buffer {
  if (inHeaders) return bytes;
  const isWide = bytes.length >= PREFIX_BYTES + 4 && bytes.readInt32BE(1) === 0;
  return bytes.subarray(PREFIX_BYTES + (isWide ? 4 : 0));
}
