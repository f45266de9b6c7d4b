import { closest, distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?` to append to a message, or nothing where no candidate is near. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const byLowerCase = new Map(Array.from(candidates, (candidate) => [candidate.toLowerCase(), candidate]));
  if (byLowerCase.size === 0) return '';
  const wanted = typed.toLowerCase();
  const names = [...byLowerCase.keys()];
  const nearest = closest(wanted, names);
  const isNear = distance(wanted, nearest) <= Math.max(2, wanted.length / 3);
  const suggestion = isNear ? nearest : names.find((name) => name.includes(wanted));
  return suggestion === undefined ? '' : ` Did you mean "${byLowerCase.get(suggestion)}"?`;
}
