import { type Db, fromJson } from '@/lib/adapters/db/db';
import { groupBy } from '@/lib/domain/group-by';
import { meetPoison, type PoisonSpan } from '@/lib/domain/topics/meet-poison';
import type { RecordKind } from '@/lib/domain/topics/record-kind';
import { type PartitionView, poisonOf, type TopicCensus } from './load-census';
import type { GroupOnTopic } from './load-positions';

export interface Poison extends PoisonSpan {
  partition: PartitionView;
  side: 'key' | 'value';
  kind: RecordKind;
  aborted: boolean;
}

export interface Meeting {
  partition: number;
  offset: bigint;
  stuck: boolean;
}

/** A topic's spans of poison, by partition and offset. */
export async function loadPoison(db: Db, census: TopicCensus): Promise<Poison[]> {
  const tallies = poisonOf(census);
  if (tallies.length === 0) return [];
  const framings = [...groupBy(tallies, ({ side, framing }) => `${side} ${framing}`).values()];
  const sound = [...census.sides.value.tallies, ...census.sides.key.tallies].filter(
    ({ kind }) => kind.type === 'version',
  );
  const rows = await db.span.findMany({
    where: {
      partition: { topicId: census.row.id },
      OR: framings.map(([{ side, framing }]) => {
        const known = sound.filter((tally) => tally.side === side).map(({ schemaRef }) => schemaRef);
        // Only to load fewer rows, so the list may be cut to what a statement can take.
        return { side, framing, schemaRef: { notIn: [...new Set(known)].slice(0, 100) } };
      }),
    },
    orderBy: { firstOffset: 'asc' },
  });
  const rowsOf = groupBy(rows, ({ partitionId }) => partitionId);
  return census.partitions.flatMap((partition) =>
    (rowsOf.get(partition.id) ?? []).flatMap((row): Poison[] => {
      const side = row.side === 'key' ? 'key' : 'value';
      const kind = census.sides[side].kindOf(row);
      if (kind.type !== 'poison') return [];
      return [{ ...row, partition, side, kind, offsets: fromJson<string[]>(row.offsets).map(BigInt) }];
    }),
  );
}

/** The poison record that a group is stuck on, or else the nearest one ahead of it. */
export function nextPoison(poison: readonly Poison[], reader: GroupOnTopic, now: Date): Meeting | undefined {
  const { group, movedAt, positionIn } = reader;
  const meetings = poison.flatMap((span) => {
    const { offset, reset } = positionIn(span.partition);
    const meeting = meetPoison(span, { offset, hasMembers: group.state === 'active', movedAt }, now);
    if (!meeting) return [];
    // With neither members nor an offset there, a group is not reading the partition at all.
    const stuck = meeting.stuck && (reset === undefined || group.state === 'active');
    return { partition: span.partition.number, offset: meeting.offset, stuck, distance: meeting.offset - offset };
  });
  const [first] = meetings.sort((a, b) => Number(b.stuck) - Number(a.stuck) || Number(a.distance - b.distance));
  return first && { partition: first.partition, offset: first.offset, stuck: first.stuck };
}
