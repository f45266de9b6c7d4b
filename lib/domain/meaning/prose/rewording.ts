import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { wordsOfName } from '../tokens';
import { plainProse } from './plain-prose';
import { type Term, termsOf } from './terms';

/** Two versions of a text, and the terms of the clauses that differ. */
export interface Rewording extends BeforeAndAfter<Term[]> {
  text: BeforeAndAfter<string>;
  /** The keys of the words in the field's name, where that stays the same. */
  nameKeys: ReadonlySet<string>;
  nameTerms: readonly Term[];
  /** Words that this change takes out of names, which docs then follow. */
  renamedWords: ReadonlySet<string>;
}

/** A way in which the new text says something else. */
export interface Shift extends BeforeAndAfter<string> {
  /** Completes "The doc now …". */
  says: string;
}

/** Past this many changed terms a doc was replaced, not edited, and only its start is weighed. */
const MAX_TERMS = 400;
const MAX_TRADED = 60;
const REACH = 3;

export function rewordingOf(
  docs: BeforeAndAfter<string>,
  name = '',
  renamedWords: ReadonlySet<string> = new Set(),
): Rewording {
  const changed = { before: plainProse(docs.before).trim(), after: plainProse(docs.after).trim() };
  const nameTerms = termsOf(wordsOfName(name).join(' '));
  return {
    nameTerms,
    text: changed,
    renamedWords,
    before: termsOf(changed.before).slice(0, MAX_TERMS),
    after: termsOf(changed.after).slice(0, MAX_TERMS),
    nameKeys: new Set(nameTerms.map(({ key }) => key)),
  };
}

/** The terms on either side of one, within its clause. */
export function neighbours(terms: readonly Term[], term: Term, reach = REACH): Term[] {
  const at = terms.indexOf(term);
  return terms
    .slice(Math.max(0, at - reach), at + reach + 1)
    .filter((each) => each !== term && each.clause === term.clause);
}

/** How alike the surroundings of two terms are, from 0 to 1. Words added around the new one don't count against it. */
export function samePlace(rewording: BeforeAndAfter<Term[]>, { before, after }: BeforeAndAfter<Term>): number {
  const [then, now] = [neighbours(rewording.before, before), neighbours(rewording.after, after)];
  if (then.length === 0 || now.length === 0) return then.length + now.length <= 2 ? 1 : 0;
  const kept = then.filter(({ key, isFigure }) => now.some((each) => each.key === key || (isFigure && each.isFigure)));
  return kept.length / Math.min(then.length, now.length);
}

/** The terms of one side whose mark the other side has less often. */
function surplus(own: readonly Term[], other: readonly Term[], markOf: (term: Term) => unknown): Term[] {
  const balance = new Map<unknown, number>();
  for (const term of own) balance.set(markOf(term), (balance.get(markOf(term)) ?? 0) + 1);
  for (const term of other) balance.set(markOf(term), (balance.get(markOf(term)) ?? 0) - 1);
  return own.filter((term) => markOf(term) !== undefined && (balance.get(markOf(term)) ?? 0) > 0);
}

/** Each term that went, with each that came. */
export function trades(
  { before, after }: BeforeAndAfter<Term[]>,
  markOf: (term: Term) => unknown,
): BeforeAndAfter<Term>[] {
  const came = surplus(after, before, markOf).slice(0, MAX_TRADED);
  return surplus(before, after, markOf)
    .slice(0, MAX_TRADED)
    .flatMap((went) => came.map((term) => ({ before: went, after: term })));
}
