import type { OffsetRange } from '@/lib/domain/census/coverage';
import { Reading } from '@/lib/domain/census/reading';
import { messageOf } from '@/lib/domain/failure';
import { type LogRecord, recordsOfBatch } from '@/lib/domain/payloads/log-record';
import type { Budget } from './budget';
import type { KafkaConfig } from './log-config';
import { openLog } from './open-log';

/** Of one read: what is fetched, and what is held once that is decompressed. */
const MAX_BYTES = 8 * 1024 ** 2;
/** A batch that is larger than what was asked for costs a second fetch. */
const BATCH_BYTES = 128 * 1024;

export interface PartitionRange extends OffsetRange {
  partition: number;
}

/** Gives the committed records in some ranges of a topic, as far as the limits allow, and why any are missing. */
export type ReadRecords = (
  topic: string,
  ranges: readonly PartitionRange[],
) => Promise<{ records: LogRecord[]; problem?: string | undefined }>;

/** Reads whole records, apart from the census. No read outlasts `deadline`, on the clock of `performance.now()`. */
export async function withRecordReader<Result>(
  config: KafkaConfig,
  { budget, deadline }: { budget: Budget; deadline: number },
  use: (read: ReadRecords) => Promise<Result>,
): Promise<Result> {
  const log = await openLog(config);
  const begun: Promise<unknown>[] = [];
  const read: ReadRecords = async (topic, ranges) => {
    const records: LogRecord[] = [];
    let held = 0;
    const readings = ranges.map((range) => {
      const plan = { ...range, topic, goal: range.to, blockWidth: range.to, settled: true };
      const reading: Reading = new Reading({ ...plan, bytesPerOffset: undefined, spareBytes: BATCH_BYTES }, (batch) => {
        for (const record of recordsOfBatch(batch, reading)) {
          held += record.size;
          if (held > MAX_BYTES) return;
          records.push(record);
        }
      });
      return reading;
    });

    const allowance = budget.allowance(0, deadline);
    const spentBefore = budget.spent;
    const take = async (wanted: number) =>
      Math.max(held, budget.spent - spentBefore) < MAX_BYTES ? allowance.take(wanted) : 0;
    let timer: NodeJS.Timeout | undefined;
    const ended = log
      .read(readings, { ...allowance, take })
      .then(() => readings.find((each) => each.problem)?.problem?.message, messageOf);
    begun.push(ended);
    const problem = await Promise.race([
      ended,
      new Promise<string>((resolve) => {
        timer = setTimeout(resolve, Math.max(0, deadline - performance.now()), 'The log did not answer in time.');
      }),
    ]);
    clearTimeout(timer);
    const isSpent = budget.left() === 0 && readings.some(({ done }) => !done);
    for (const reading of readings) reading.stop('Nobody waits for it.');
    return { records: [...records], problem: problem ?? (isSpent ? "The log's budget of bytes is spent." : undefined) };
  };
  try {
    return await use(read);
  } finally {
    // A read that hangs must not hold up the answer. It ends by the log's own time limits.
    void Promise.all(begun).then(() => log.close());
  }
}
