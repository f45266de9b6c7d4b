import { isDeepStrictEqual } from 'node:util';
import { fromJson, inBatches } from '@/lib/adapters/db/db';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { followPoison, type PoisonCause } from '@/lib/domain/topics/follow-poison';
import type { AuditEvent } from '@/lib/features/audit/append-audit';
import type { Context } from '@/lib/features/context';
import { findExcusedGroups } from '@/lib/features/inventory/find-excused-groups';
import { findRunning, type Scene } from '@/lib/features/inventory/find-running';
import { keysMatching } from '@/lib/domain/inventory/name-keys';
import { matchesPattern } from '@/lib/domain/name-pattern';
import { transact } from '@/lib/features/transact';
import type { PoisonWatch } from '@/lib/generated/sqlite/client';
import { loadAnswerers } from './load-answerers';
import { loadCensuses, loadRegistryTime, poisonOf, type TopicCensus } from './load-census';
import { loadPoison, nextPoison } from './load-poison';
import { type GroupOnTopic, loadPositions } from './load-positions';

/** Follows the topics that hold poison, and announces what is new. A dead-letter topic is where poison belongs. */
export async function watchPoison(context: Context, scene: Scene): Promise<void> {
  const { db, environment } = scene;
  const env = environment.name;
  const deadLetters = await db.deadLetterWatch.findMany({ where: { env }, select: { topic: true } });
  const spared = new Set(deadLetters.map(({ topic }) => topic));
  const digests = await db.topicDigest.findMany({
    where: { env, poison: { gt: 0 } },
    select: { topicId: true, name: true },
  });
  const ids = new Set(digests.filter(({ name }) => !spared.has(name)).map(({ topicId }) => topicId));
  const stored = new Map((await db.poisonWatch.findMany({ where: { env } })).map((row) => [row.topicId, row]));
  const registryReadAt = await loadRegistryTime(db, env);

  for (const cured of inBatches([...stored.keys()].filter((id) => !ids.has(id)))) {
    await db.poisonWatch.deleteMany({ where: { topicId: { in: cured } } });
  }
  for (const batch of inBatches([...ids], 100)) {
    const topics = await db.topic.findMany({ where: { id: { in: batch } }, orderBy: { name: 'asc' } });
    const censusOf = await loadCensuses(db, env, topics);
    for (const topic of topics) {
      const old = stored.get(topic.id);
      const { watch, event } = await examine(scene, censusOf(topic), old, registryReadAt);
      if (isDeepStrictEqual(watch, { ...old })) continue;
      await transact(context, SYSTEM, async ({ tx, audit }) => {
        await tx.poisonWatch.upsert({ where: { topicId: topic.id }, create: watch, update: watch });
        if (event) audit(event);
      });
    }
  }
}

async function examine(
  scene: Scene,
  census: TopicCensus,
  old: PoisonWatch | undefined,
  registryReadAt: number | undefined,
): Promise<{ watch: PoisonWatch; event: AuditEvent | undefined }> {
  const { db, now } = scene;
  const { id: topicId, env, source, name: topic } = census.row;
  const before = fromJson<PoisonCause[]>(old?.causes ?? '[]');
  const { causes, news } = followPoison(before, poisonOf(census), { now: now.getTime(), registryReadAt });
  const certain = causes.filter(({ announced }) => announced);

  const keys = new Set(certain.map(({ key }) => key));
  const poison = (await loadPoison(db, census)).filter(({ side, kind }) => keys.has(`${side} ${kind.key}`));
  const all = await loadPositions(db, census);
  const excused = await findExcusedGroups(scene, namesOf(all));
  const readers = all.filter((reader) => !excused.has(reader.group.name) && nextPoison(poison, reader, now));
  const stuck = namesOf(readers.filter((reader) => nextPoison(poison, reader, now)?.stuck));

  const watch = {
    topicId,
    env,
    source,
    topic,
    causes: JSON.stringify(causes),
    records: BigInt(certain.reduce((sum, { count }) => sum + count, 0)),
    foundAt: certain.length === 0 ? null : new Date(Math.max(...certain.map(({ grewAt }) => grewAt))),
    stuck: stuck.length === 0 ? null : JSON.stringify(stuck),
  };
  if (news.length === 0) return { watch, event: undefined };

  const found = news.map(({ label, side, count }) => ({ cause: label, side, records: count }));
  const words = found.map(
    ({ cause, side, records }) => `${cause.toLowerCase()} in ${records} ${side}${records === 1 ? '' : 's'}`,
  );
  const event = {
    env,
    subject: census.subjects.find(({ side }) => side === news[0]?.side)?.subject,
    action: 'poison.found',
    summary: `Found poison in ${topic}: ${words.join(', ')}`,
    details: {
      topic,
      source,
      causes: found,
      groups: namesOf(readers),
      stuck,
      teams: await teamsOf(scene, census, readers),
    },
  };
  return { watch, event };
}

function namesOf(readers: readonly GroupOnTopic[]): string[] {
  return readers.map(({ group }) => group.name);
}

/** Those who own its subjects, those who write to it, and those whose groups will meet the poison. */
async function teamsOf(
  scene: Scene,
  { row, subjects }: TopicCensus,
  readers: readonly GroupOnTopic[],
): Promise<string[]> {
  const owners = await scene.db.subject.findMany({
    where: { env: row.env, name: { in: subjects.map(({ subject }) => subject).slice(0, 500) } },
    select: { owner: true },
  });
  const writers = (await findRunning(scene, keysMatching('topic', [row.name]))).filter(({ bindings }) =>
    bindings.some(({ direction, topic }) => direction === 'write' && matchesPattern(topic ?? '', row.name)),
  );
  const answererOf = await loadAnswerers(scene, row.name, readers);
  const teams = [
    ...owners.map(({ owner }) => owner),
    ...writers.map(({ party }) => party.team),
    ...namesOf(readers).flatMap((group) => answererOf(group).services.map(({ team }) => team)),
  ];
  return [...new Set(teams.flatMap((team) => team ?? []))].sort();
}
