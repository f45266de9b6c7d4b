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

  const placed = new Map<string, Placement[]>();
  for (const subject of [...subjects].sort()) {
    const topics = await loadTopicFacts(db, env, [
      ...(await topicNamesOf(db, env, subject)),
      ...topicsDeclaredFor(subject, bindings),
    ]);
    placed.set(subject, placeBindings(bindings, subject, topics));
  }
  return placed;
}
