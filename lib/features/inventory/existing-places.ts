import { inBatches, type Db } from '@/lib/adapters/db/db';

export interface Place {
  kind: 'topic' | 'subject';
  name: string;
}

/**
 * Gives a function that drops repeats from a list of these places, and marks those that have a page. A manifest may
 * also name a pattern, a sink's destination, or what isn't there yet.
 */
export async function existingPlaces(
  db: Db,
  env: string,
  places: readonly Place[],
): Promise<(some: readonly Place[]) => (Place & { exists: boolean })[]> {
  const found = { topic: new Set<string>(), subject: new Set<string>() };
  for (const batch of inBatches([...new Set(places.map(({ name }) => name))])) {
    const search = { where: { env, name: { in: batch } }, select: { name: true } };
    for (const { name } of await db.topic.findMany(search)) found.topic.add(name);
    for (const { name } of await db.subject.findMany(search)) found.subject.add(name);
  }
  return (some) => [
    ...new Map(
      some.map(({ kind, name }) => [`${kind} ${name}`, { kind, name, exists: found[kind].has(name) }]),
    ).values(),
  ];
}
