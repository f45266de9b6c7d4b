import type { Attributes } from '@/lib/domain/schema/model';
import type { BeforeAndAfter } from './alignment';
import type { Difference } from './change';

const MAX_LISTED = 8;

/** "Default 0 added", "Default 0 removed", "Default changed from 0 to 1", or nothing. */
export function valueDifference(noun: string, { before, after }: BeforeAndAfter<string | undefined>): Difference[] {
  if (before === after) return [];
  const summary =
    before === undefined
      ? `${noun} set to ${after}`
      : after === undefined
        ? `${noun} removed (was ${before})`
        : `${noun} changed from ${before} to ${after}`;
  return [{ summary, before: before ?? '', after: after ?? '' }];
}

/** Rewrapping a doc is no change. */
export function docDifference(noun: string, docs: BeforeAndAfter<string | undefined>): Difference[] {
  if (docs.before === docs.after) return [];
  const [before = '', after = ''] = [docs.before, docs.after].map((doc) => doc?.replaceAll(/\s+/g, ' ').trim());
  if (before === after) return [];
  return [{ summary: `${noun} ${before === '' ? 'added' : after === '' ? 'removed' : 'changed'}`, before, after }];
}

/** One difference for each key. */
export function keyedDifferences(
  noun: string,
  { before, after }: BeforeAndAfter<Attributes | undefined>,
): Difference[] {
  if (before === after) return [];
  return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])].flatMap((key) =>
    valueDifference(`${noun} ${key}`, { before: before?.get(key), after: after?.get(key) }),
  );
}

/** Order is free. */
export function setDifference(noun: string, { before, after }: BeforeAndAfter<readonly string[]>): Difference[] {
  const text = (items: readonly string[]) => items.toSorted().join(', ') || undefined;
  return valueDifference(noun, { before: text(before), after: text(after) });
}

export function listInWords(items: readonly string[]): string {
  const listed = items.slice(0, MAX_LISTED).join(', ');
  return items.length > MAX_LISTED ? `${listed} and ${items.length - MAX_LISTED} more` : listed;
}
