import { wordSet } from '../lazy';
import { timeTypeOf } from '../time-types';
import { MAX_TEXT, tokenOf, tokensOf, wordsOfName } from '../tokens';
import { familyOf, type Value } from '../value';
import { findMentions, type Mention } from './find-mentions';
import type { Unit } from './unit';

/** The units that one part of a schema gives a value. */
export interface Statement {
  source: 'contract' | 'attribute' | 'type' | 'name' | 'doc' | 'bounds';
  /** The words that say so. */
  text: string;
  /** The likeliest first. */
  units: readonly Unit[];
  /** Those that it gives in so many words, and doesn't merely name. */
  declared: readonly Unit[];
}

const UNIT_ATTRIBUTE = /(?:^|[^a-z])(?:units?|uom|currency|resolution)(?:$|[^a-z])|[a-z]Units?\b/;
const NOT_UNIT_ATTRIBUTE = /(?:business|org\w*)[-_. ]?unit|example|name$|owner|team|country|region/i;
/** At the end of a name these are often something else: a minimum, a country, a direction. */
const DOUBTFUL_SUFFIXES = wordSet(
  'min in us a b c d f h j k l n t v w mw nm ac pc day hour minute second month year week ratio',
);
const RANGE = /(?<![\d.-])0(?:\.0+)?\s*(?:to|and|through|[-–,]|\.\.+)\s*(1|100)(?:\.0+)?(?!\.?\d|,\d)/;

/** The most trusted source first. */
export function statedUnits(value: Value, promisedUnit?: string): Statement[] {
  const nameWords = wordsOfName(value.name);
  const docTokens = tokensOf(value.doc);
  const context = [...nameWords, ...docTokens.map(({ lower }) => lower)];
  const statements: Statement[] = [];
  const state = (source: Statement['source'], text: string, units: readonly Unit[], declared = units): void => {
    if (units.length > 0)
      statements.push({ source, text, units, declared: declared.filter(({ implied }) => !implied) });
  };

  for (const [key, text] of value.attributes) {
    state('attribute', `${key}: ${text}`, unitsInAttribute(key, text, context));
  }
  const time = timeTypeOf(value);
  if (time?.unit) state('type', time.name, unitsNamedBy(time.unit));

  const isDoubtful = DOUBTFUL_SUFFIXES().has(nameWords.at(-1) ?? '') && nameWords.at(-2) !== 'per';
  const inName = findMentions(nameWords.map(tokenOf), context, true)
    .reverse()
    .flatMap(({ units, end }) => units.map((unit) => (isDoubtful && end === nameWords.length ? imply(unit) : unit)));
  state('name', value.name, inName);

  const mentions = findMentions(docTokens, context);
  const inRole = (wanted: Mention['role']): Unit[] =>
    mentions.flatMap(({ role, units }) => (role === wanted ? units : []));
  const declared = inRole('declared');
  state(
    'doc',
    value.doc,
    [...declared, ...inRole('named'), ...ratioUpTo(RANGE.exec(value.doc.slice(0, MAX_TEXT))?.[1])],
    declared,
  );

  const maximum = value.constraints.get('maximum') ?? value.constraints.get('exclusiveMaximum');
  if (maximum !== undefined && (familyOf(value) === 'float' || Number(maximum) === 100)) {
    state('bounds', `maximum: ${maximum}`, ratioUpTo(maximum));
  }
  if (promisedUnit !== undefined) state('contract', `contract: ${promisedUnit}`, unitsNamedBy(promisedUnit, context));
  return statements;
}

/** Under a key such as `unit` any text is one. Under another, it must be a known unit, or a comment that declares one. */
function unitsInAttribute(key: string, text: string, context: readonly string[]): Unit[] {
  if (NOT_UNIT_ATTRIBUTE.test(key)) return [];
  if (UNIT_ATTRIBUTE.test(key)) return unitsNamedBy(text, context);
  const tokens = tokensOf(text);
  const isComment = /comment|description|doc$/i.test(key);
  if (!isComment && (tokens.length > 3 || text.length < 2)) return [];
  return findMentions(tokens, context).flatMap(({ units, role, start, end }) =>
    (isComment ? role === 'declared' : end - start === tokens.length) ? units : [],
  );
}

export function mayNameUnit(text: string): boolean {
  return text !== '' && (RANGE.test(text) || findMentions(tokensOf(text), []).some(({ role }) => role !== 'quantity'));
}

/** Reads text that is nothing but a unit. One that no table knows is still a unit, equal only to itself. */
export function unitsNamedBy(text: string, context: readonly string[] = []): Unit[] {
  const words = text.replaceAll('_', ' ').replace(/^units? /i, '');
  const units = findMentions([tokenOf('in'), ...tokensOf(words)], context, true).flatMap(({ units, start }) =>
    start === 0 ? [] : units,
  );
  return units.length > 0 ? units : [{ dimension: 'other', label: wordsOfName(words).join(' ').replace(/s$/, '') }];
}

type Sides = Record<'before' | 'after', Statement[]>;

/**
 * A word such as "us" is no unit in the middle of a name, unless a rename trades it for one that is: `ms_in_queue` to
 * `us_in_queue`. `stated` is what each side says by itself.
 */
export function tradedUnits(before: string, after: string, stated: Sides): Sides {
  const [was, is] = [wordsOfName(before), wordsOfName(after)];
  const [at, ...others] = was.flatMap((word, index) => (word === is[index] ? [] : [index]));
  const named = [...stated.before, ...stated.after].flatMap(({ source, units }) => (source === 'name' ? units : []));
  const statementOf = (text: string, word = ''): Statement[] => {
    const units = unitsNamedBy(word).filter((unit) => named.some(({ dimension }) => dimension === unit.dimension));
    return units.length > 0 ? [{ source: 'name', text, units, declared: units }] : [];
  };
  if (at === undefined || others.length > 0 || was.length !== is.length) return { before: [], after: [] };
  return { before: statementOf(before, was[at]), after: statementOf(after, is[at]) };
}

function ratioUpTo(maximum: string | undefined): Unit[] {
  if (Number(maximum) === 1) return unitsNamedBy('fraction').map(imply);
  return Number(maximum) === 100 ? unitsNamedBy('percent').map(imply) : [];
}

function imply(unit: Unit): Unit {
  return { ...unit, implied: true };
}
