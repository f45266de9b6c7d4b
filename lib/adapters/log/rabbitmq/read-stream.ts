import { type FramingCode, type FramingTable, framingOfPrefix, NULL_BYTES } from '@/lib/domain/census/framing';
import type { Reading } from '@/lib/domain/census/reading';
import { viewOf } from '@/lib/domain/census/record-batch';
import { RecordColumns } from '@/lib/domain/census/record-columns';
import type { Allowance } from '../log';
import type { StreamConnection, StreamMessage } from './stream-connection';
import { describeStreamError } from './survey-stream';

const LARGEST_GRANT = 16 * 1024 ** 2;
const MOST_IN_FLIGHT = 2000;
const PATIENCE_MS = 15_000;
/** What a delivery weighs besides its body. */
const ENVELOPE_BYTES = 100;

/** Advances a reading until it is done or the allowance ends. */
export async function readStream(
  connection: StreamConnection,
  reading: Reading,
  allowance: Allowance,
  idHeader: string | undefined,
): Promise<void> {
  const { topic: stream } = reading.plan;
  const record = new RecordColumns();
  record.count = 1;
  record.keys[0] = NULL_BYTES;

  while (!reading.done) {
    const taken = await allowance.take(Math.min(reading.bytesWantedFrom(reading.position), LARGEST_GRANT));
    if (taken === 0) return;
    let received = 0;
    const onMessage = (message: StreamMessage): boolean => {
      const { offset, content, properties } = message;
      received += content.length + ENVELOPE_BYTES;
      reading.weigh(content.length + ENVELOPE_BYTES, 1n);
      record.values[0] = framingOf(message, idHeader, reading.framings);
      // AMQP doesn't tell when the server stored it, which was no later than now.
      const time = typeof properties.timestamp === 'number' ? timeOf(properties.timestamp) : Date.now();
      reading.add({ from: offset, to: offset + 1n }, time, record, false);
      return !reading.done && received < taken;
    };
    const fitting = Math.min(taken / (reading.bytesPerOffset ?? taken), Number(reading.plan.goal - reading.position));
    const prefetch = Math.min(Math.ceil(fitting), MOST_IN_FLIGHT);
    try {
      const subscription = { from: reading.position, prefetch, patienceMs: PATIENCE_MS, onMessage };
      if (!(await connection.consume(stream, subscription))) throw new Error('it stopped sending');
    } catch (error) {
      reading.stop(describeStreamError(stream, error));
    }
    allowance.settle(taken, received);
  }
}

/** The property is in seconds, though many publishers put milliseconds there. */
function timeOf(timestamp: number): number {
  return timestamp < 1e11 ? timestamp * 1000 : timestamp;
}

/** An id in the header beats the prefix, since the body then has none and may begin with any byte. */
function framingOf(
  { content, properties }: StreamMessage,
  idHeader: string | undefined,
  table: FramingTable,
): FramingCode {
  const value: unknown = idHeader === undefined ? undefined : properties.headers?.[idHeader];
  if (typeof value !== 'number' && typeof value !== 'string' && !Buffer.isBuffer(value)) {
    return framingOfPrefix(viewOf(content), 0, content.length);
  }
  const text = String(value);
  if (/^\d{1,9}$/.test(text)) return table.codeOf(Number(text));
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) return table.codeOf(text.toLowerCase());
  // A stream hands bytes back as text, and those that are not UTF-8 don't survive it.
  if (typeof value === 'string' && text.includes('\uFFFD')) return table.codeOf('');
  const bytes = Buffer.isBuffer(value) ? value : Buffer.from(text);
  const isInteger = [4, 8].includes(bytes.length) && bytes[0] === 0;
  return table.codeOfHeader({ isConfluent: !isInteger }, viewOf(bytes), 0, bytes.length);
}
