import type { Db } from '@/lib/adapters/db/db';
import { countOffsets, type OffsetRange, parseCoverage, unreadRanges } from '@/lib/domain/census/coverage';
import type { Side } from '@/lib/domain/census/span';
import { groupBy } from '@/lib/domain/group-by';
import { type KnownVersion, type RecordKind, type SortedSide, sortRecords } from '@/lib/domain/topics/record-kind';
import type { SpanRef, Tally } from '@/lib/domain/topics/tally';
import { resolveSpans } from '@/lib/features/census/resolve-spans';
import type { Topic } from '@/lib/generated/sqlite/client';

export interface PartitionView extends OffsetRange {
  id: number;
  number: number;
  unread: OffsetRange[];
  problem: string | null;
}

export interface SortedTally extends Tally {
  kind: RecordKind;
}

export interface TopicCensus {
  row: Topic;
  partitions: PartitionView[];
  subjects: { subject: string; side: string }[];
  sides: Record<Side, SortedSide & { tallies: SortedTally[] }>;
  /** The version that has a span's id, even where that is chance, as with a raw number for a key. */
  versionOf: (span: SpanRef) => KnownVersion | undefined;
  offsets: bigint;
  unread: bigint;
  problem: string | null;
  /** Every retained offset has been read. */
  complete: boolean;
}

export async function loadCensus(db: Db, topic: Topic): Promise<TopicCensus> {
  return (await loadCensuses(db, topic.env, [topic]))(topic);
}

/** Partitions are read before spans, so a sync in between can make the coverage too small, and never too large. */
export async function loadCensuses(
  db: Db,
  env: string,
  topics: readonly Topic[],
): Promise<(topic: Topic) => TopicCensus> {
  const topicId = { in: topics.map(({ id }) => id) };
  const partitionRows = await db.partition.findMany({
    where: { topicId },
    select: {
      id: true,
      topicId: true,
      number: true,
      startOffset: true,
      endOffset: true,
      coverage: true,
      problem: true,
    },
    orderBy: { number: 'asc' },
  });
  const sums = await db.span.groupBy({
    by: ['partitionId', 'side', 'framing', 'schemaRef', 'aborted', 'exact'],
    where: { partition: { topicId } },
    _min: { firstOffset: true, firstTime: true },
    _max: { lastOffset: true, lastTime: true },
    _sum: { count: true },
  });
  const resolve = await resolveSpans(db, env, sums);
  const tieRows = await db.topicSubject.findMany({ where: { topicId }, orderBy: { subject: 'asc' } });
  const registryIsRead = (await loadRegistryTime(db, env)) !== undefined;
  const partitionsOf = groupBy(partitionRows, (row) => row.topicId);
  const sumsOf = groupBy(sums, (sum) => sum.partitionId);
  const tiesOf = groupBy(tieRows, (tie) => tie.topicId);

  return (row) => {
    const ties = tiesOf.get(row.id) ?? [];
    const partitions = (partitionsOf.get(row.id) ?? []).map(
      ({ id, number, startOffset: from, endOffset: to, coverage, problem }): PartitionView => {
        return { id, number, from, to, problem, unread: unreadRanges(parseCoverage(coverage), { from, to }) };
      },
    );
    const all = partitions.flatMap(({ id, number }) =>
      (sumsOf.get(id) ?? []).map(({ partitionId, _min, _max, _sum, ...ref }): Tally => ({
        ...ref,
        partition: number,
        firstOffset: _min.firstOffset ?? 0n,
        firstTime: _min.firstTime ?? 0n,
        lastOffset: _max.lastOffset ?? 0n,
        lastTime: _max.lastTime ?? 0n,
        count: _sum.count ?? 0n,
      })),
    );
    const sort = (side: Side) => {
      const tallies = all.filter((tally) => tally.side === side);
      const versionOf = (span: SpanRef) => resolve(row.name, span).find(({ belongs }) => belongs);
      const sorted = sortRecords({
        registryIsRead,
        side,
        tallies,
        ties: ties.filter((tie) => tie.side === side),
        versionOf,
      });
      return { ...sorted, tallies: tallies.map((tally) => ({ ...tally, kind: sorted.kindOf(tally) })) };
    };
    const unread = countOffsets(partitions.flatMap((partition) => partition.unread));
    const problem = row.problem ?? problemOf(partitions);
    return {
      row,
      partitions,
      subjects: ties.map(({ subject, side }) => ({ subject, side })),
      sides: { key: sort('key'), value: sort('value') },
      versionOf: (span) => resolve(row.name, span)[0],
      offsets: countOffsets(partitions),
      unread,
      problem,
      complete: partitions.length > 0 && unread === 0n && problem === null,
    };
  };
}

/** When the last good reading of the registry began. */
export async function loadRegistryTime(db: Db, env: string): Promise<number | undefined> {
  const status = await db.sourceStatus.findUnique({ where: { env_source: { env, source: 'registry' } } });
  return status?.evidenceAt?.getTime();
}

function problemOf(partitions: readonly PartitionView[]): string | null {
  const [first, ...others] = partitions.filter(({ problem }) => problem !== null);
  if (!first) return null;
  return `Partition ${first.number}${others.length > 0 ? `, and ${others.length} more` : ''}: ${first.problem}`;
}

/** The poison among its keys and its values. */
export function poisonOf({ sides }: TopicCensus): SortedTally[] {
  return [...sides.value.tallies, ...sides.key.tallies].filter(({ kind }) => kind.type === 'poison');
}
