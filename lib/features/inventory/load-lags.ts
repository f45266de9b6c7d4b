import { fromJson, inBatches, type Db } from '@/lib/adapters/db/db';
import { positionIn } from '@/lib/domain/topics/position';

/** How many offsets each group has yet to pass, by group and then topic. What retention has removed is no lag, and a queue's is its depth. */
export async function loadLags(
  db: Db,
  env: string,
  groups: readonly string[],
): Promise<Map<string, Map<string, bigint>>> {
  const lags = new Map(groups.map((group) => [group, new Map<string, bigint>()]));
  for (const batch of inBatches([...lags.keys()])) {
    const positions = await db.groupPosition.findMany({
      where: { group: { env, name: { in: batch } } },
      select: {
        offsets: true,
        group: { select: { name: true, source: true } },
        topic: { select: { name: true, partitions: { select: { number: true, startOffset: true, endOffset: true } } } },
      },
    });
    const queues = await db.queue.findMany({
      where: { env, name: { in: batch } },
      select: { source: true, name: true, depth: true },
    });
    const depths = new Map(queues.map(({ source, name, depth }) => [JSON.stringify([source, name]), depth]));
    for (const { offsets, group, topic } of positions) {
      const committed = fromJson<Record<string, string>>(offsets);
      const ofGroup = lags.get(group.name);
      // Once, however many topics feed it.
      const key = JSON.stringify([group.source, group.name]);
      const depth = depths.get(key) ?? null;
      if (depth !== null && topic.partitions.length === 0 && depths.delete(key))
        ofGroup?.set(topic.name, BigInt(depth));
      for (const { number, startOffset, endOffset } of topic.partitions) {
        const { offset } = positionIn({ from: startOffset, to: endOffset }, committed[number]);
        ofGroup?.set(topic.name, (ofGroup.get(topic.name) ?? 0n) + endOffset - offset);
      }
    }
  }
  return lags;
}
