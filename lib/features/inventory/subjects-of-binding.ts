import type { Db } from '@/lib/adapters/db/db';
import type { Binding } from '@/lib/domain/inventory/binding';
import { impliedSubjects, type TopicFacts } from '@/lib/domain/inventory/place-binding';
import { isPattern, matchesPattern } from '@/lib/domain/name-pattern';
import { loadTopicFacts } from './load-topic-facts';

function literalStart(pattern: string): string {
  // To the database's LIKE, a backslash is an escape.
  return pattern.slice(0, pattern.search(/[*?\\]/));
}

/** The subjects that a read or write concerns today. One that it names outright is given even if the registry lacks it. */
export async function subjectsOfBinding(db: Db, env: string, binding: Binding): Promise<string[]> {
  const { subject, topic } = binding;
  if (subject !== undefined && !isPattern(subject)) return [subject];
  if (topic === undefined) return subject === undefined ? [] : subjectsMatching(db, env, subject);
  const topics = await topicsMatching(db, env, binding);
  const subjects = topics.flatMap((each) =>
    subject === undefined
      ? impliedSubjects(binding, each)
      : each.subjects.map((tie) => tie.subject).filter((name) => matchesPattern(subject, name)),
  );
  return [...new Set(subjects)];
}

/** The topics that a binding names. A pattern also finds those that so far exist only as a subject's name. */
async function topicsMatching(db: Db, env: string, { topic, side }: Binding): Promise<TopicFacts[]> {
  if (topic === undefined) return [];
  if (!isPattern(topic)) return loadTopicFacts(db, env, [topic]);
  const rows = await db.topic.findMany({
    where: { env, name: { startsWith: literalStart(topic) } },
    select: { name: true },
  });
  const implied = (await subjectsMatching(db, env, `${topic}-${side}`)).map((name) =>
    name.slice(0, -`-${side}`.length),
  );
  const names = rows.map(({ name }) => name).filter((name) => matchesPattern(topic, name));
  return loadTopicFacts(db, env, [...names, ...implied]);
}

async function subjectsMatching(db: Db, env: string, pattern: string): Promise<string[]> {
  const rows = await db.subject.findMany({
    where: { env, name: { startsWith: literalStart(pattern) } },
    select: { name: true },
  });
  return rows.map(({ name }) => name).filter((name) => matchesPattern(pattern, name));
}
