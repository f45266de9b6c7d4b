import { type Db, fromJson } from '@/lib/adapters/db/db';
import { type Position, positionIn } from '@/lib/domain/topics/position';
import type { Group } from '@/lib/generated/sqlite/client';
import type { PartitionView, TopicCensus } from './load-census';

export interface GroupOnTopic {
  group: Group;
  movedAt: Date;
  positionIn: (partition: PartitionView) => Position;
  lag: bigint;
}

interface Choice {
  name?: string | undefined;
  skip?: number;
  take?: number;
}

/** Where groups stand on a topic, in the order of their names. */
export async function loadPositions(
  db: Db,
  { row, partitions }: TopicCensus,
  { name, ...page }: Choice = {},
): Promise<GroupOnTopic[]> {
  const rows = await db.groupPosition.findMany({
    where: { topicId: row.id, ...(name !== undefined && { group: { name } }) },
    include: { group: true },
    orderBy: { group: { name: 'asc' } },
    ...page,
  });
  return rows.map(({ group, movedAt, offsets }) => {
    const committed = fromJson<Record<string, string>>(offsets);
    const place = (partition: PartitionView) => positionIn(partition, committed[partition.number]);
    const lag = partitions.reduce((sum, partition) => sum + partition.to - place(partition).offset, 0n);
    return { group, movedAt, positionIn: place, lag };
  });
}
