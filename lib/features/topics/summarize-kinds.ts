import { fromJson } from '@/lib/adapters/db/db';
import { type RetentionEnd, retentionEnd, type TopicConfig } from '@/lib/domain/census/retention-end';
import type { Side } from '@/lib/domain/census/span';
import { groupBy } from '@/lib/domain/group-by';
import { compareKinds, type RecordKind } from '@/lib/domain/topics/record-kind';
import { countRecords, joinExtents } from '@/lib/domain/topics/tally';
import type { TopicCensus } from './load-census';

interface KindSummary extends RecordKind {
  /** Less those of aborted transactions. */
  count: number;
  aborted: number;
  exact: boolean;
  partitions: number;
  /** Its first and last offset in the first few of those. */
  offsets: { partition: number; first: bigint; last: bigint }[];
  oldest: Date | null;
  newest: Date | null;
  /** When its last record can be gone, if no more are written. */
  end: RetentionEnd;
}

const LISTED_PARTITIONS = 4;

/** Each kind of record on one side of a topic, over all its partitions. */
export function summarizeKinds({ row, sides }: TopicCensus, side: Side): KindSummary[] {
  const config = fromJson<TopicConfig>(row.config);
  const dateOf = (time: bigint) => (time > 0n ? new Date(Number(time)) : null);
  return [...groupBy(sides[side].tallies, ({ kind }) => kind.key).values()]
    .map((tallies): KindSummary => {
      const { count, exact, firstTime, lastTime } = joinExtents(tallies);
      const aborted = countRecords(tallies.filter((tally) => tally.aborted));
      const byPartition = [...groupBy(tallies, ({ partition }) => partition)];
      return {
        ...tallies[0].kind,
        count: Number(count - aborted),
        aborted: Number(aborted),
        exact,
        partitions: byPartition.length,
        offsets: byPartition.slice(0, LISTED_PARTITIONS).map(([partition, own]) => {
          const { firstOffset, lastOffset } = joinExtents(own);
          return { partition, first: firstOffset, last: lastOffset };
        }),
        oldest: dateOf(firstTime),
        newest: dateOf(lastTime),
        end: retentionEnd(config, lastTime),
      };
    })
    .sort(compareKinds);
}

/** Tombstones are records too; aborted ones are counted apart. */
export function countCommitted({ sides }: TopicCensus): bigint {
  return countRecords(sides.value.tallies.filter(({ aborted }) => !aborted));
}
