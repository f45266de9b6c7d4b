import { messageOf } from '@/lib/domain/failure';
import type { Reading } from './reading';
import { ATTRIBUTES, BATCH, codecOf, type RecordBatch, transactionStep, viewOf } from './record-batch';
import { RecordColumns } from './record-columns';

export interface AbortedTransaction {
  producerId: bigint;
  firstOffset: bigint;
}

/** Gives a compressed batch's records. */
type Decompress = (batch: RecordBatch) => Uint8Array;

const records = new RecordColumns();

/**
 * Counts the batches in `view` into a reading, in order and a few at a time. `aborted` are the transactions that reach
 * into them. A batch that can't be read is left unread, and named.
 */
export function batchWalker(
  reading: Reading,
  view: DataView,
  aborted: readonly AbortedTransaction[],
): (batches: readonly RecordBatch[], decompress: Decompress) => void {
  const ahead = aborted.toSorted((a, b) => Number(b.firstOffset - a.firstOffset));
  const aborting = new Set<bigint>();

  function isAborted(batch: RecordBatch): boolean {
    for (let next = ahead.at(-1); next && next.firstOffset < batch.to; next = ahead.at(-1)) {
      aborting.add(next.producerId);
      ahead.pop();
    }
    const transaction = transactionStep(view, batch);
    if (transaction?.step === 'abort') aborting.delete(transaction.producerId);
    return transaction !== undefined && aborting.has(transaction.producerId);
  }

  return (batches, decompress) => {
    for (const batch of batches) {
      const wasAborted = isAborted(batch);
      if (batch.to <= reading.position) continue;
      if (batch.attributes === undefined) {
        reading.skip(batch.to, `The record at offset ${batch.from} is in a format from before Kafka 0.11.`);
      } else if (batch.from >= reading.plan.to || batch.attributes & ATTRIBUTES.control) {
        reading.advance(batch.to);
      } else {
        try {
          reading.add(batch, parseBatch(reading, view, batch, decompress), records, wasAborted);
        } catch (error) {
          reading.advance(batch.from);
          reading.skip(batch.to, `The batch at offset ${batch.from} can't be read: ${messageOf(error)}.`);
        }
      }
    }
  };
}

/** Fills `records`, and returns the time that their deltas count from. */
function parseBatch({ framings }: Reading, view: DataView, batch: RecordBatch, decompress: Decompress): number {
  const { count, attributes = 0 } = batch;
  if (count === 0) {
    records.count = 0;
  } else if (codecOf(batch) !== 0) {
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
