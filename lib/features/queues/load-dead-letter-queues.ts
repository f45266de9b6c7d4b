import { fromJson, inBatches } from '@/lib/adapters/db/db';
import { groupBy } from '@/lib/domain/group-by';
import type { Scene } from '@/lib/features/inventory/find-running';
import type { Sender } from '@/lib/features/topics/describe-dead-letters';
import { loadAnswerers } from '@/lib/features/topics/load-answerers';
import type { DeadLetterWatch } from '@/lib/generated/sqlite/client';

export interface DeadLetterQueue extends Pick<DeadLetterWatch, 'depth' | 'ends' | 'behind'> {
  readers: Sender[];
}

/**
 * The queues that get a subject's dead letters. A queue has no offsets, so `ends` adds up the rises of its depth. Its
 * readers are looked up only when its depth has changed, since there may be thousands.
 */
export async function loadDeadLetterQueues(
  scene: Scene,
  watched: ReadonlyMap<string, DeadLetterWatch>,
): Promise<Map<string, DeadLetterQueue>> {
  const { db, environment } = scene;
  const env = environment.name;
  const linked = await db.queue.findMany({
    where: { env, OR: [{ deadLetterQueues: { not: '[]' } }, { feeders: { not: '[]' } }] },
    select: { source: true, name: true, depth: true, deadLetterQueues: true },
  });
  if (linked.length === 0) return new Map();
  const positions = await db.$queryRaw<{ name: string; topic: string }[]>`
    SELECT g.name, MIN(t.name) AS topic FROM "Topic" t
    JOIN "GroupPosition" p ON p."topicId" = t.id JOIN "Group" g ON g.id = p."groupId"
    WHERE t.env = ${env} AND t."onlyRoutes" GROUP BY g.name`;
  const topicOf = new Map(positions.map(({ name, topic }) => [name, topic]));
  const byName = groupBy(linked, ({ name }) => name);
  const routes = linked
    .filter(({ name }) => topicOf.has(name))
    .flatMap(({ name, deadLetterQueues }) => fromJson<string[]>(deadLetterQueues).map((to) => ({ name, to })));

  const targets = [...groupBy(routes, ({ to }) => to)].flatMap(([name, senders]) => {
    const [old, namesakes = []] = [watched.get(name), byName.get(name)];
    const isCounted = namesakes.length > 0 && namesakes.every(({ depth }) => depth !== null);
    const depth = isCounted ? BigInt(namesakes.reduce((sum, each) => sum + (each.depth ?? 0), 0)) : old?.depth;
    return depth === undefined ? [] : { name, senders, old, depth };
  });
  const moved = targets.filter(({ old, depth }) => depth > 0n && old?.depth !== depth);
  const readersOf = new Map<string, Sender[]>();
  for (const batch of inBatches(moved)) {
    const groups = batch.flatMap(({ senders }) => senders.map((group) => ({ group })));
    const answererOf = await loadAnswerers(scene, '', groups);
    for (const { name, senders } of batch) {
      const services = new Map(
        senders.flatMap((each) => answererOf(each.name).services).map((each) => [each.service, each.team]),
      );
      readersOf.set(
        name,
        Array.from(services, ([service, team]) => ({ service, team: team ?? undefined })),
      );
    }
  }

  return new Map(
    targets.map(({ name, senders: [sender], old, depth }) => {
      const ends = old ? old.ends + (depth > old.depth ? depth - old.depth : 0n) : depth;
      const readers = readersOf.get(name) ?? fromJson<Sender[]>(old?.readers ?? '[]');
      return [name, { depth, ends, readers, behind: topicOf.get(sender.name) ?? null }];
    }),
  );
}
