import { fromJson, inBatches, type Db } from '@/lib/adapters/db/db';
import { possibleApplications } from '@/lib/domain/inventory/internal-topics';
import type { TopicFacts } from '@/lib/domain/inventory/place-binding';

/** Up to this many names, the database filters faster than we would. */
const FEW_GROUPS = 50;

/** One entry for each name, whether the log has that topic or not. Topics of one name in several logs are merged. */
export async function loadTopicFacts(db: Db, env: string, names: readonly string[]): Promise<TopicFacts[]> {
  const facts: TopicFacts[] = [];
  for (const batch of inBatches([...new Set(names)].sort())) {
    const topics = await db.topic.findMany({
      where: { env, name: { in: batch } },
      select: {
        name: true,
        onlyRoutes: true,
        subjects: { select: { subject: true, side: true, seen: true } },
        groupOffsets: { select: { subjects: true, group: { select: { name: true } } } },
      },
    });
    const applications = await existingGroups(db, env, batch.flatMap(possibleApplications));
    for (const name of batch) {
      const rows = topics.filter((topic) => topic.name === name);
      const application = possibleApplications(name).find((each) => applications.has(each));
      const groups = rows.flatMap(({ groupOffsets }) => groupOffsets.map(({ group }) => group.name));
      const routes = rows.flatMap(({ groupOffsets, subjects: all }) =>
        groupOffsets.map(({ group, subjects }): [string, string[]] => [
          group.name,
          subjects === null ? all.map(({ subject }) => subject) : fromJson<string[]>(subjects),
        ]),
      );
      facts.push({
        name,
        subjects: rows.flatMap(({ subjects }) => subjects),
        groups: [...new Set(application === undefined ? groups : [...groups, application])].sort(),
        application,
        routes: rows.some(({ onlyRoutes }) => onlyRoutes) ? joinRoutes(routes) : undefined,
      });
    }
  }
  return facts;
}

function joinRoutes(routes: readonly [group: string, subjects: string[]][]): Map<string, string[]> {
  const joined = new Map<string, string[]>();
  for (const [group, subjects] of routes) joined.set(group, [...(joined.get(group) ?? []), ...subjects]);
  return joined;
}

/** The topics on which a group has a position, and its internal ones if it is a Kafka Streams application. */
export async function loadTopicsOfGroups(db: Db, env: string, groups: readonly string[]): Promise<TopicFacts[]> {
  if (groups.length === 0) return [];
  const changelogs = await db.topic.findMany({
    where: {
      env,
      name: { endsWith: '-changelog' },
      OR: groups.length > FEW_GROUPS ? undefined : groups.map((group) => ({ name: { startsWith: `${group}-` } })),
    },
    select: { name: true },
  });
  const names = changelogs.map(({ name }) => name);
  for (const batch of inBatches(groups)) {
    const positions = await db.groupPosition.findMany({
      where: { group: { env, name: { in: batch } } },
      select: { topic: { select: { name: true } } },
    });
    for (const { topic } of positions) names.push(topic.name);
  }
  const wanted = new Set(groups);
  return (await loadTopicFacts(db, env, names)).filter((topic) => topic.groups.some((group) => wanted.has(group)));
}

async function existingGroups(db: Db, env: string, names: readonly string[]): Promise<Set<string>> {
  const found = new Set<string>();
  for (const batch of inBatches([...new Set(names)])) {
    for (const { name } of await db.group.findMany({ where: { env, name: { in: batch } }, select: { name: true } }))
      found.add(name);
  }
  return found;
}

/** The topics that hold a subject, and the one that its name implies. */
export async function topicNamesOf(db: Db, env: string, subject: string): Promise<string[]> {
  const ties = await db.topicSubject.findMany({
    where: { env, subject },
    select: { topic: { select: { name: true } } },
  });
  const implied = /^(.+)-(?:key|value)$/s.exec(subject)?.[1];
  return [...ties.map(({ topic }) => topic.name), ...(implied === undefined ? [] : [implied])];
}
