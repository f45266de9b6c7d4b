import { messageOf } from '@/lib/domain/failure';
import type { Reading } from './reading';
import { ATTRIBUTES, BATCH, type RecordBatch, transactionStep, viewOf } from './record-batch';
import { RecordColumns } from './record-columns';

export interface AbortedTransaction {
  producerId: bigint;
  firstOffset: bigint;
}

/** Neighbouring batches of one partition. */
export interface Batches {
  view: DataView;
  batches: readonly RecordBatch[];
  /** The aborted transactions that reach into them. */
  aborted: readonly AbortedTransaction[];
}

/** Gives a compressed batch's records. It may use the same bytes again for the next batch. */
export type Decompress = (batch: RecordBatch) => Uint8Array;

const records = new RecordColumns();

/** Counts the batches' records into a reading. A batch that can't be read is left unread, and named. */
export function walkBatches(reading: Reading, { view, batches, aborted }: Batches, decompress: Decompress): void {
  const ahead = aborted.toSorted((a, b) => Number(b.firstOffset - a.firstOffset));
  const aborting = new Set<bigint>();

  for (const batch of batches) {
    if (reading.position >= reading.plan.to) return;
    for (let next = ahead.at(-1); next && next.firstOffset < batch.to; next = ahead.at(-1)) {
      aborting.add(next.producerId);
      ahead.pop();
    }
    const transaction = transactionStep(view, batch);
    if (transaction?.step === 'abort') aborting.delete(transaction.producerId);
    if (batch.to <= reading.position) continue;

    if (batch.attributes === undefined) {
      reading.skip(batch.to, `The record at offset ${batch.from} is in a format from before Kafka 0.11.`);
    } else if (batch.attributes & ATTRIBUTES.control || batch.from >= reading.plan.to) {
      reading.advance(batch.to);
    } else {
      try {
        const time = parseBatch(reading, view, batch, batch.attributes, decompress);
        reading.add(batch, time, records, transaction !== undefined && aborting.has(transaction.producerId));
      } catch (error) {
        reading.advance(batch.from);
        reading.skip(batch.to, `The batch at offset ${batch.from} can't be read: ${messageOf(error)}.`);
      }
    }
  }
}

/** Fills `records`, and returns the time that their deltas count from. */
function parseBatch(
  { framings }: Reading,
  view: DataView,
  batch: RecordBatch,
  attributes: number,
  decompress: Decompress,
): number {
  const count = view.getInt32(batch.start + BATCH.count);
  if (count === 0) {
    records.count = 0;
  } else if (attributes & ATTRIBUTES.codec) {
    const bytes = decompress(batch);
    records.parse(viewOf(bytes), 0, bytes.length, count, framings);
  } else {
    records.parse(view, batch.start + BATCH.records, batch.end, count, framings);
  }
  if (count > 0 && (records.offsetDeltas[count - 1] ?? 0) >= Number(batch.to - batch.from)) {
    throw new RangeError('its records lie outside its offsets');
  }

  const isAppendTime = attributes & ATTRIBUTES.logAppendTime;
  if (isAppendTime) records.timeDeltas.fill(0, 0, count);
  const at = batch.start + (isAppendTime ? BATCH.maxTime : BATCH.baseTime);
  return view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4);
}
