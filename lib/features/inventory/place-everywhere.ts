import type { Db } from '@/lib/adapters/db/db';
import type { Binding } from '@/lib/domain/inventory/binding';
import { placeBindings, topicsDeclaredFor, type Placement } from '@/lib/domain/inventory/place-binding';
import { isPattern } from '@/lib/domain/name-pattern';
import { loadTopicFacts, loadTopicsOfGroups, topicNamesOf } from './load-topic-facts';
import { subjectsOfBinding } from './subjects-of-binding';

/** Where a service version's bindings meet each subject that they concern, in order of name. */
export async function placeEverywhere(
  db: Db,
  env: string,
  bindings: readonly Binding[],
): Promise<Map<string, Placement[]>> {
  const groups = bindings.flatMap(({ group }) => (group === undefined || isPattern(group) ? [] : group));
  const internal = (await loadTopicsOfGroups(db, env, groups)).filter(
    ({ application }) => application && groups.includes(application),
  );
  const subjects = new Set(internal.flatMap((topic) => topic.subjects.map(({ subject }) => subject)));
  for (const binding of bindings)
    for (const subject of await subjectsOfBinding(db, env, binding)) subjects.add(subject);

  const namesOf = new Map<string, Set<string>>();
  for (const subject of [...subjects].sort())
    namesOf.set(subject, new Set([...(await topicNamesOf(db, env, subject)), ...topicsDeclaredFor(subject, bindings)]));
  const all = await loadTopicFacts(
    db,
    env,
    [...namesOf.values()].flatMap((names) => [...names]),
  );
  const factsOf = new Map(all.map((topic) => [topic.name, topic]));
  return new Map(
    Array.from(namesOf, ([subject, names]) => {
      const topics = [...names].sort().flatMap((name) => factsOf.get(name) ?? []);
      return [subject, placeBindings(bindings, subject, topics)];
    }),
  );
}
