import { fromJson, inBatches } from '@/lib/adapters/db/db';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { followPoison, type PoisonCause } from '@/lib/domain/topics/follow-poison';
import { PATIENCE_MS } from '@/lib/domain/topics/meet-poison';
import type { AuditEvent } from '@/lib/features/audit/append-audit';
import type { Context } from '@/lib/features/context';
import { findExcusedGroups } from '@/lib/features/inventory/find-excused-groups';
import { findRunning, type Scene } from '@/lib/features/inventory/find-running';
import { keysMatching } from '@/lib/domain/inventory/name-keys';
import { matchesPattern } from '@/lib/domain/name-pattern';
import { transact } from '@/lib/features/transact';
import type { PoisonWatch } from '@/lib/generated/sqlite/client';
import { HOUR_MS } from './describe-dead-letters';
import { loadAnswerers } from './load-answerers';
import { loadCensuses, loadRegistryTime, poisonOf, type TopicCensus } from './load-census';
import { loadPoison, nextPoison } from './load-poison';
import { type GroupOnTopic, loadPositions } from './load-positions';

/** Beyond this many topics at once, as at a first sync, one entry stands for them all. */
const MOST_ENTRIES = 20;

interface Announcement extends AuditEvent {
  details: { topic: string; teams: string[] };
}

/** Follows the topics that hold poison, and announces what is new. */
export async function watchPoison(context: Context, scene: Scene): Promise<void> {
  const { db, environment, now } = scene;
  const env = environment.name;
  const revisions = await findPoisoned(scene);
  const marks = await db.poisonWatch.findMany({
    where: { env },
    select: { topicId: true, revision: true, dueAt: true },
  });
  const cured = marks.flatMap(({ topicId }) => (revisions.has(topicId) ? [] : topicId));
  for (const { topicId, revision, dueAt } of marks) {
    if (revisions.get(topicId) === revision && dueAt > now) revisions.delete(topicId);
  }
  if (cured.length + revisions.size === 0) return;

  const registryReadAt = await loadRegistryTime(db, env);
  const watches: PoisonWatch[] = [];
  const events: Announcement[] = [];
  for (const batch of inBatches([...revisions.keys()], 100)) {
    const topics = await db.topic.findMany({ where: { id: { in: batch } }, orderBy: { name: 'asc' } });
    const stored = await db.poisonWatch.findMany({ where: { topicId: { in: batch } } });
    const censusOf = await loadCensuses(db, env, topics);
    for (const topic of topics) {
      const old = stored.find(({ topicId }) => topicId === topic.id);
      const { watch, event } = await examine(scene, censusOf(topic), old, registryReadAt);
      watches.push({ ...watch, revision: revisions.get(topic.id) ?? '' });
      if (event) events.push(event);
    }
  }
  await transact(context, SYSTEM, async ({ tx, audit }) => {
    for (const batch of inBatches([...cured, ...revisions.keys()])) {
      await tx.poisonWatch.deleteMany({ where: { topicId: { in: batch } } });
    }
    for (const data of inBatches(watches)) await tx.poisonWatch.createMany({ data });
    (events.length > MOST_ENTRIES ? [joinEvents(env, events)] : events).forEach(audit);
  });
}

/** Their ids, each with its revision. A dead-letter topic is where poison belongs, and is left out. */
async function findPoisoned({ db, environment }: Scene): Promise<Map<number, string>> {
  const env = environment.name;
  const digests = await db.topicDigest.findMany({
    where: { env, poison: { gt: 0 } },
    select: { topicId: true, name: true, revision: true },
  });
  const deadLetters = await db.deadLetterWatch.findMany({ where: { env }, select: { topic: true } });
  const spared = new Set(deadLetters.map(({ topic }) => topic));
  const moves = new Map<number, number | undefined>();
  for (const batch of inBatches(digests.map(({ topicId }) => topicId))) {
    const rows = await db.groupPosition.groupBy({
      by: ['topicId'],
      where: { topicId: { in: batch } },
      _max: { movedAt: true },
    });
    for (const { topicId, _max } of rows) moves.set(topicId, _max.movedAt?.getTime());
  }
  const watched = digests.filter(({ name }) => !spared.has(name));
  return new Map(watched.map(({ topicId, revision }) => [topicId, `${revision} ${moves.get(topicId)}`]));
}

function joinEvents(env: string, events: readonly Announcement[]): AuditEvent {
  const topics = events.map(({ details }) => details.topic);
  const teams = [...new Set(events.flatMap(({ details }) => details.teams))].sort();
  const summary = `Found poison in ${topics.length} topics, among them ${topics.slice(0, 3).join(', ')}`;
  return { env, action: 'poison.found', summary, details: { topics, teams } };
}

async function examine(
  scene: Scene,
  census: TopicCensus,
  old: PoisonWatch | undefined,
  registryReadAt: number | undefined,
): Promise<{ watch: Omit<PoisonWatch, 'revision'>; event: Announcement | undefined }> {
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

  // Standing still turns into being stuck with time alone.
  const wait = certain.length < causes.length ? 0 : readers.length > 0 ? PATIENCE_MS : HOUR_MS;
  const watch = {
    dueAt: new Date(now.getTime() + wait),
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
