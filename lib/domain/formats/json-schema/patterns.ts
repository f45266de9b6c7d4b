import { createRequire } from 'node:module';
import { LRUCache } from 'lru-cache';
import type * as Refa from 'refa';
import type { Random } from '@/lib/domain/formats/seeded-random';

// A pattern is the user's, and one like (a+)+$ takes a backtracking engine for ever. So patterns become finite
// automata of bounded size, which also say whether one pattern's strings are all another's.

const require = createRequire(import.meta.url);
/** Loaded on first use, since it takes longer than the rest of a diff. */
const refa = () => require('refa') as typeof Refa;

const MAX_STATES = 2000;
const MAX_BACKTRACKING = 1e6;
const MAX_PATTERN_LENGTH = 2000;
const MAX_SAMPLE_LENGTH = 5000;
const OPTIONS = { maxCharacter: 0x10ffff as Refa.Char };
const automata = new LRUCache<string, Refa.DFA | false>({ max: 200 });

/** Whether a pattern occurs in a text. Undefined where that can't be found out quickly, or the pattern isn't valid. */
export function matchesRegex(pattern: string, text: string): boolean | undefined {
  if (isQuick(pattern, text.length)) return compile(pattern)?.test(text);
  return automatonOf(pattern)?.test(refa().Words.fromStringToUnicode(text));
}

/** What a string must and must not match, and how long it may be. */
export interface Strings {
  patterns: readonly string[];
  without?: readonly string[];
  min?: number;
  max?: number;
}

/**
 * One such string, or null where there is none. Patterns that are beyond an automaton are left out, so null is certain
 * but a string is only a candidate. Undefined where the search is given up.
 */
export function findString(
  { patterns, without = [], min = 0, max = Infinity }: Strings,
  random?: Random,
): string | null | undefined {
  const { DFA, Words, CharSet } = refa();
  const automaton = attempt(() => {
    const excluded = without.flatMap((pattern) => automatonOf(pattern)?.copy() ?? []);
    for (const each of excluded) each.complement();
    const all = [...patterns.flatMap((pattern) => automatonOf(pattern) ?? []), ...excluded];
    return all.reduce((a, b) => DFA.fromIntersection(a, b, new DFA.LimitedNodeFactory(MAX_STATES)), DFA.all(OPTIONS));
  });
  if (!automaton) return undefined;
  automaton.removeUnreachable();

  interface Word {
    last: Refa.CharSet;
    before: Word | undefined;
  }
  const plain = CharSet.empty(OPTIONS.maxCharacter).union([
    { min: 0x30, max: 0x39 },
    { min: 0x41, max: 0x5a },
    { min: 0x61, max: 0x7a },
  ] as Refa.CharRange[]);
  const wanted = min + (random?.below(6) ?? 0);
  let found: { word: Word | undefined } | undefined;
  let ends = new Map<Refa.DFA.Node, Word | undefined>([[automaton.initial, undefined]]);
  for (let length = 0, work = 0; length <= max && ends.size > 0; length++) {
    const final = length >= min ? [...ends].find(([state]) => automaton.finals.has(state)) : undefined;
    if (final) found = { word: final[1] };
    if (found && length >= wanted) break;
    if (length > MAX_SAMPLE_LENGTH || (work += ends.size) > 50 * MAX_STATES) return undefined;
    const next = new Map<Refa.DFA.Node, Word>();
    for (const [state, before] of ends) {
      for (const [target, last] of state.out.invert(OPTIONS.maxCharacter)) {
        if (!next.has(target) || random?.below(2) === 0) next.set(target, { last, before });
      }
    }
    ends = next;
  }
  if (!found) return null;
  const characters: Refa.Char[] = [];
  for (let { word } = found; word; word = word.before) {
    const chosen = random?.pick([...word.last.intersect(plain).characters()]);
    characters.push(chosen ?? Words.pickMostReadableCharacter(word.last) ?? 0);
  }
  return Words.fromUnicodeToString(characters.reverse());
}

/** Whether the most that a backtracking engine could try is little: no group repeats, and few things do. */
function isQuick(pattern: string, length: number): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH || /\)[*+{]/.test(pattern)) return false;
  const count = (symbol: RegExp) => pattern.match(symbol)?.length ?? 0;
  const repeats = count(/[*+]|,\d*\}/g) + (/^\^[^|]*$/.test(pattern) ? 0 : 1);
  return (length + 1) ** repeats * 2 ** count(/\||(?<!\()\?/g) <= MAX_BACKTRACKING;
}

function compile(pattern: string): RegExp | undefined {
  // Unicode mode refuses needless escapes such as \-, which validators in other languages take.
  return attempt(() => new RegExp(pattern, 'u')) ?? attempt(() => new RegExp(pattern));
}

function automatonOf(pattern: string): Refa.DFA | undefined {
  if (!automata.has(pattern))
    automata.set(pattern, (pattern.length <= MAX_PATTERN_LENGTH && attempt(() => buildAutomaton(pattern))) || false);
  return automata.get(pattern) || undefined;
}

/** Throws for a pattern that is too large, or has a back-reference or an assertion other than its anchors. */
function buildAutomaton(pattern: string): Refa.DFA {
  const { JS, NFA, DFA } = refa();
  const source = pattern.replaceAll(/\\([^])/gu, (escape, character: string) =>
    /[\da-z]/i.test(character) ? escape : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  const parser = JS.Parser.fromLiteral({ source, flags: 'u' });
  const { expression } = parser.parse({ backreferences: 'throw', maxNodes: MAX_STATES, simplify: false });
  const anything =
    JS.Parser.fromLiteral({ source: '[^]*', flags: 'u' }).parse().expression.alternatives[0]?.elements ?? [];
  const alternatives = expression.alternatives
    .flatMap((concatenation) => anchored(concatenation.elements))
    .map(({ elements, hasStart, hasEnd }) => ({
      type: 'Concatenation' as const,
      elements: [...(hasStart ? [] : anything), ...elements, ...(hasEnd ? [] : anything)],
    }));
  const nfa = NFA.fromRegex(alternatives, OPTIONS, { assertions: 'throw' }, new NFA.LimitedNodeFactory(MAX_STATES));
  return DFA.fromFA(nfa, new DFA.LimitedNodeFactory(MAX_STATES));
}

type Elements = Refa.NoParent<Refa.Element>[];

/** An alternative less its ^ and $. One that is a single group gives that group's alternatives. */
function anchored(all: Elements): { elements: Elements; hasStart: boolean; hasEnd: boolean }[] {
  const [only] = all;
  if (all.length === 1 && only?.type === 'Alternation')
    return only.alternatives.flatMap(({ elements }) => anchored(elements));
  const isEdge = (element: Elements[number] | undefined, kind: string): boolean => {
    if (element?.type !== 'Assertion' || element.kind !== kind || !element.negate) return false;
    const [inner, other] = element.alternatives.flatMap(({ elements }) => elements);
    return element.alternatives.length === 1 && !other && inner?.type === 'CharacterClass' && inner.characters.isAll;
  };
  const [hasStart, hasEnd] = [isEdge(all[0], 'behind'), isEdge(all.at(-1), 'ahead')];
  return [{ elements: all.slice(hasStart ? 1 : 0, hasEnd ? -1 : undefined), hasStart, hasEnd }];
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
