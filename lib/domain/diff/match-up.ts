import type { BeforeAndAfter } from './alignment';

/** One way to tell that two things correspond: they share a key. */
export interface Matcher<T, By> {
  by: By;
  keys: (item: T) => readonly (string | number | undefined)[];
}

export interface Matching<T, By> {
  matched: (BeforeAndAfter<T> & { by: By })[];
  removed: T[];
  added: T[];
}

/** Pairs two lists one to one, by each matcher in turn, in time linear in their length. */
export function matchUp<T, By>(
  { before, after }: BeforeAndAfter<readonly T[]>,
  matchers: readonly Matcher<T, By>[],
): Matching<T, By> {
  const matched: Matching<T, By>['matched'] = [];
  const removed = new Set(before);
  const added = new Set(after);
  for (const { by, keys } of matchers) {
    if (removed.size === 0 || added.size === 0) break;
    const waiting = new Map<string | number | undefined, T[]>();
    for (const item of [...removed].reverse()) {
      for (const key of keys(item)) {
        if (key !== undefined && !waiting.get(key)?.push(item)) waiting.set(key, [item]);
      }
    }
    for (const item of added) {
      for (const key of keys(item)) {
        const candidates = waiting.get(key);
        let earlier = candidates?.pop();
        while (earlier !== undefined && !removed.has(earlier)) earlier = candidates?.pop();
        if (earlier === undefined) continue;
        matched.push({ before: earlier, after: item, by });
        removed.delete(earlier);
        added.delete(item);
        break;
      }
    }
  }
  return { matched, removed: [...removed], added: [...added] };
}
