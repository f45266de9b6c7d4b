import { distance } from 'fastest-levenshtein';
import { remembered } from '@/lib/domain/remembered';
import { lazy } from '../lazy';
import { stem } from './stem';
import type { Term } from './terms';
import { LIGHT_WORDS, NARROWING_WORDS, THESAURUS } from './thesaurus';

const stemSet = (words: string): (() => ReadonlySet<string>) =>
  lazy(() => new Set(words.trim().split(/\s+/).map(stem)));
const LIGHT = stemSet(LIGHT_WORDS);
const NARROWING = lazy(() => new Set(NARROWING_WORDS.trim().split(/\s+/)));

/** For each stem, the numbers of the thesaurus's sets that hold it. */
const SETS = lazy(() => {
  const sets = new Map<string, number[]>();
  for (const [at, words] of THESAURUS.split(/[;\n]/).entries()) {
    for (const word of words.trim().split(' ').map(stem)) sets.set(word, [...(sets.get(word) ?? []), at]);
  }
  return sets;
});

/** The endings that make one word of another, as "payment" of "pay". */
const DERIVED = /(?<=...)(?:ation|ition|ion|ment|anc|enc|ant|ent|ity|ur|al|abl|ibl|iv|er|or|y|ag|ness|ful|ic|at)$/;

/** What the comparisons ask of a term, worked out once. */
const profileOf = remembered((term: Term) => {
  const sets = SETS().get(headOf(term)) ?? [];
  return {
    sets,
    root: term.stem.replace(DERIVED, ''),
    isKnown: sets.length > 0 || term.senses.length > 0,
    hasDigit: /\d/.test(term.key),
  };
});

/** The terms that have nothing akin among the others. A word that both have is no stand-in for another. */
export function lacking(own: readonly Term[], other: readonly Term[], areAlike = isAkin): Term[] {
  const isIn = (terms: readonly Term[], { key, stem: last }: Term): boolean =>
    terms.some((each) => each.key === key && each.stem === last);
  const unmatched = other.filter((term) => !isIn(own, term));
  return own.filter((term) => !isIn(other, term) && !unmatched.some((each) => areAlike(term, each)));
}

/** One may stand for the other in a sentence, where the words around settle the sense. */
export function isAkin(a: Term, b: Term): boolean {
  if (isSameWord(a, b) || a.senses.some((sense) => b.senses.includes(sense))) return true;
  const { sets } = profileOf(b);
  return profileOf(a).sets.some((set) => sets.includes(set)) && !areRivals(a, b);
}

/** The same word, a close synonym, a slip of the pen, or a short form. A customer is not, for certain, a user. */
export function isSameWord(a: Term, b: Term): boolean {
  if (a.key === b.key || a.senses.some((sense) => sense.contrast.topic !== 'party' && b.senses.includes(sense)))
    return true;
  const [ours, theirs] = [profileOf(a), profileOf(b)];
  if (ours.hasDigit || theirs.hasDigit || areRivals(a, b)) return false;
  if (ours.root === theirs.root) return true;
  const short = a.stem.length < b.stem.length ? a.stem : b.stem;
  const long = short === a.stem ? b.stem : a.stem;
  // Two words that are both known are no misspellings of each other.
  if (ours.isKnown && theirs.isKnown) return short.length >= 4 && long.startsWith(short);
  if (short.length >= 3 && (long.startsWith(short) || (short.length >= 6 && long.endsWith(short)))) return true;
  if (short.length < 4) return short[0] === long[0] && abbreviates(short, long);
  if (long.length - short.length > 2) return false;
  const slips = distance(short, long);
  return slips <= (short.length >= 6 ? 2 : 1) || (slips === 2 && sorted(short) === sorted(long));
}

/** It says nothing that sets one value apart from another, or it names a piece of code. */
export function isLight({ stem: own, text }: Term): boolean {
  return LIGHT().has(own) || own.length < 2 || /_|[a-z][A-Z]/.test(text);
}

export function isNarrowing(word: string): boolean {
  return NARROWING().has(word.toLowerCase());
}

/** "cnt" for "count". */
export function abbreviates(short: string, long: string): boolean {
  return /^[a-z][^aeiou\W\d]{1,4}$/.test(short) && new RegExp(`^${[...short].join('.*')}`).test(long);
}

/** Of "picked up" or "gained in this", the word that says most. */
function headOf({ stem: last, text }: Term): string {
  return text.includes(' ') && (last.length <= 2 || last === 'thi')
    ? stem(text.split(' ')[0]?.toLowerCase() ?? '')
    : last;
}

function areRivals(a: Term, b: Term): boolean {
  return a.senses.some(({ contrast }) => b.senses.some((sense) => sense.contrast === contrast));
}

function sorted(word: string): string {
  return [...word].sort().join('');
}
