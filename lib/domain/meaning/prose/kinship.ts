import { distance } from 'fastest-levenshtein';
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

/** The terms that have nothing akin among the others. */
export function lacking(own: readonly Term[], other: readonly Term[]): Term[] {
  const [ownKeys, otherKeys] = [new Set(own.map(({ key }) => key)), new Set(other.map(({ key }) => key))];
  // A word that both have is no stand-in for another.
  const unmatched = other.filter(({ key }) => !ownKeys.has(key));
  return own.filter((term) => !otherKeys.has(term.key) && !unmatched.some((each) => isAkin(term, each)));
}

/** The same word, a synonym, a slip of the pen, or a short form. */
export function isAkin(a: Term, b: Term): boolean {
  if (a.key === b.key || a.senses.some((sense) => b.senses.includes(sense))) return true;
  if (/\d/.test(a.key + b.key) || areRivals(a, b)) return false;
  const [ours, theirs] = [SETS().get(headOf(a)), SETS().get(headOf(b))];
  if (ours?.some((set) => theirs?.includes(set))) return true;
  if (a.stem.replace(DERIVED, '') === b.stem.replace(DERIVED, '')) return true;
  const [short, long] = a.stem.length < b.stem.length ? [a.stem, b.stem] : [b.stem, a.stem];
  // Two words that are both known are no misspellings of each other.
  if ((ours ?? a.senses[0]) && (theirs ?? b.senses[0])) return short.length >= 4 && long.startsWith(short);
  if (short.length >= 3 && (long.startsWith(short) || (short.length >= 6 && long.endsWith(short)))) return true;
  if (short.length < 4) return abbreviates(short, long);

  return distance(short, long) <= (short.length >= 6 ? 2 : 1) || sorted(short) === sorted(long);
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
