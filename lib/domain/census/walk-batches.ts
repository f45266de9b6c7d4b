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

  function recordsOf(batch: RecordBatch, decompress: Decompress): Uint8Array {
    if (codecOf(batch) !== 0 && batch.count !== 0) return decompress(batch);
    const start = batch.start + BATCH.records;
    return new Uint8Array(view.buffer, view.byteOffset + start, batch.count === 0 ? 0 : batch.end - start);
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
          const bytes = recordsOf(batch, decompress);
          const time = parseBatch(reading, view, batch, bytes);
          reading.add(batch, time, records, wasAborted);
          if (!wasAborted) reading.tap?.({ from: batch.from, time, bytes, columns: records });
        } catch (error) {
          reading.advance(batch.from);
          reading.skip(batch.to, `The batch at offset ${batch.from} can't be read: ${messageOf(error)}.`);
        }
      }
    }
  };
}

/** Fills `records`, and returns the time that their deltas count from. */
function parseBatch({ framings }: Reading, view: DataView, batch: RecordBatch, bytes: Uint8Array): number {
  const { count, attributes = 0 } = batch;
  records.parse(viewOf(bytes), count, framings);
  if (count > 0 && (records.offsetDeltas[count - 1] ?? 0) >= Number(batch.to - batch.from)) {
    throw new RangeError('its records lie outside its offsets');
  }

  const isAppendTime = attributes & ATTRIBUTES.logAppendTime;
  if (isAppendTime) records.timeDeltas.fill(0, 0, count);
  const at = batch.start + (isAppendTime ? BATCH.maxTime : BATCH.baseTime);
  return view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4);
}
