import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { shortName } from '@/lib/domain/schema/describe-type';
import type { EnumSymbol, EnumType } from '@/lib/domain/schema/model';
import { memberOf } from '../members';
import { type MeaningRule, NEW_FIELD } from '../rule';
import { wordsOfName } from '../tokens';
import { unitIdentity } from '../units/unit';
import { unitsNamedBy } from '../units/stated-units';
import { isPlaceholder } from './defaults';
import { shiftInName } from './name-says-otherwise';
import { describesTheSame, isRespelling } from './renames';

export interface EnumEdit extends BeforeAndAfter<EnumType> {
  label: string;
  /** What an old reader gets for a symbol that it doesn't know. */
  readAs: string | undefined;
}

export const symbolBecomesDefault: MeaningRule<EnumEdit> = {
  id: 'meaning/symbol-becomes-default',
  purpose: "A symbol that only one version has is not turned, in silence, into the other's default.",
  check({ before, after, label, readAs }) {
    const added = readAs === undefined ? [] : onlyIn(after, before);
    const removed = after.fallback === undefined ? [] : onlyIn(before, after);
    const [symbols, fallback, readers] = added.length > 0 ? [added, readAs, 'old'] : [removed, after.fallback, 'new'];
    if (symbols.length === 0) return undefined;
    return {
      title: `${symbols.join(', ')} read as ${fallback}`,
      essence: [removed.join(), `${added.join()} ${fallback}`],
      evidence: { before: namesOf(before), after: namesOf(after) },
      effect: `A record with ${symbols[0]} will be read as ${fallback} by ${readers} readers, with no error.`,
      question: `Is it safe for every reader of ${label} to treat ${symbols.join(' and ')} as ${fallback}?`,
      alternative:
        readers === 'old'
          ? 'Deploy readers that know the symbol before any producer writes it.'
          : 'Keep the symbol for as long as a record holds it, and stop writing it.',
    };
  },
};

export const enumDefaultChanged: MeaningRule<EnumEdit> = {
  id: 'meaning/enum-default-changed',
  purpose: 'An enum keeps the symbol that stands in for those a reader does not know.',
  check({ before, after, label }) {
    const [was, is] = [before, after].map(({ symbols, fallback }) => symbols.find(({ name }) => name === fallback));
    if (!was || !is || identityOf(was) === identityOf(is)) return undefined;
    return {
      title: `default ${was.name} → ${is.name}`,
      essence: [was.name, is.name],
      evidence: { before: `default: ${was.name}`, after: `default: ${is.name}` },
      effect: `A symbol that the reader doesn't know was read as ${was.name}, and will be read as ${is.name}.`,
      question: `Is it safe for every reader of ${label} to treat an unknown symbol as ${is.name}?`,
      alternative: 'Keep the default, or make it a symbol that means only “unknown”.',
    };
  },
};

export const fixedUnitChanged: MeaningRule<EnumEdit> = {
  id: 'meaning/fixed-unit-changed',
  purpose: "A field whose only allowed value is its neighbours' unit, currency or time zone keeps that value.",
  check({ before, after, label }) {
    const [was, is] = [before, after].map(({ symbols }) => (symbols.length === 1 ? symbols[0]?.name : undefined));
    const isUnit = /\b(?:units?|uom|currency|time ?zone|encoding|crs)$/.test(wordsOfName(label).join(' '));
    const meaningOf = (symbol: string): string => unitsNamedBy(symbol).map(unitIdentity).join();
    if (was === undefined || is === undefined || !isUnit || meaningOf(was) === meaningOf(is)) return undefined;
    return {
      title: `${was} → ${is}`,
      essence: [meaningOf(was), meaningOf(is)],
      evidence: { before: was, after: is },
      effect: `${label} could only be ${was}, so a reader that never looks at it will take ${is} for ${was}.`,
      question: `Does every reader look at ${label} in each record?`,
      alternative: NEW_FIELD,
    };
  },
};

export const symbolRenumbered: MeaningRule<EnumEdit> = {
  id: 'meaning/symbol-renumbered',
  purpose: "A Protobuf enum's symbol keeps its number, and the number keeps its meaning.",
  check({ before, after, label }) {
    const moved = before.symbols.filter((symbol) => symbol.number !== undefined && hasMoved(symbol, { before, after }));
    const [first] = moved;
    if (!first) return undefined;
    const heir = memberOf(after, first.number)?.name;
    const touched = [
      ...new Set(moved.flatMap(({ name, number }) => [name, number].flatMap((key) => memberOf(after, key) ?? []))),
    ];
    const [was, is] = [numbered(moved), numbered(touched)];
    return {
      title: memberOf(after, first.name) ? `${first.name} renumbered` : `${first.name} → ${heir}`,
      essence: [was, is],
      evidence: { before: was, after: is },
      effect: `${first.number} meant ${first.name}, and will be read as ${heir ?? 'no symbol at all'}.`,
      question: `Does any record or reader of ${label} still use the old numbers?`,
      alternative: 'Keep every number as it is, give a new symbol a new number, and reserve those that go.',
    };
  },
};

/** It has another number, or its number has gone to a symbol that is more than a new spelling of it. */
function hasMoved({ name, number, doc }: EnumSymbol, { before, after }: BeforeAndAfter<EnumType>): boolean {
  const namesake = memberOf(after, name);
  if (namesake) return namesake.number !== number;
  const heir = memberOf(after, number);
  if (!heir || (isPlaceholder(name) && isPlaceholder(heir.name))) return false;
  if ((memberOf(before, heir.name)?.number ?? number) !== number) return true;
  const typeWords = [before, after].flatMap((type) => wordsOfName(shortName(type.name)));
  const bare = (symbol: string): string =>
    wordsOfName(symbol)
      .filter((word) => !typeWords.includes(word))
      .join('_');
  const names = { before: bare(name), after: bare(heir.name) };
  return (
    shiftInName(names) !== undefined || (!isRespelling(names) && !describesTheSame({ before: doc, after: heir.doc }))
  );
}

function identityOf({ name, number }: EnumSymbol): string | number {
  return number ?? name;
}

function onlyIn(own: EnumType, other: EnumType): string[] {
  const known = new Set(other.symbols.map(identityOf));
  return own.symbols.flatMap((symbol) => (known.has(identityOf(symbol)) ? [] : symbol.name)).sort();
}

function namesOf({ symbols }: EnumType): string {
  return symbols.map(({ name }) => name).join(', ');
}

function numbered(symbols: readonly EnumSymbol[]): string {
  return symbols
    .map(({ name, number }) => `${name} = ${number}`)
    .sort()
    .join(', ');
}
