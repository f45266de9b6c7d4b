import { noCase } from 'change-case';
import { distance } from 'fastest-levenshtein';
import { describeType } from '@/lib/domain/schema/describe-type';
import type { Field, RecordType } from '@/lib/domain/schema/model';
import { withoutNull } from '@/lib/domain/schema/nullability';
import type { AlignedField, BeforeAndAfter } from './alignment';
import { type Matcher, matchUp } from './match-up';

export type FieldMatch = Pick<AlignedField, 'before' | 'after' | 'matchedBy'>;

const BY_NUMBER: Matcher<Field, FieldMatch['matchedBy']>[] = [{ by: 'number', keys: (field) => [field.number] }];
const BY_NAME: typeof BY_NUMBER = [
  { by: 'name', keys: (field) => [field.name] },
  { by: 'alias', keys: (field) => [field.name, ...field.aliases] },
];
const BY_SPELLING: typeof BY_NUMBER = [
  { by: 'likeness', keys: (field) => [field.name] },
  { by: 'likeness', keys: (field) => [field.name.replaceAll(/[-_\s]/g, '').toLowerCase()] },
];

/** Past this many candidate pairs a record was rewritten, not renamed, and weighing them all would be quadratic. */
const MAX_CANDIDATES = 10_000;
const LIKELY = 2;

/** The fields of `after` in their order, then those removed. */
export function matchFields(records: BeforeAndAfter<RecordType>): FieldMatch[] {
  const { before, after } = records;
  const numbered = before.fields[0]?.number !== undefined && after.fields[0]?.number !== undefined;
  const { matched, removed, added } = matchUp({ before: before.fields, after: after.fields }, [
    ...(numbered ? BY_NUMBER : BY_NAME),
    ...BY_SPELLING,
  ]);

  const byAfter = new Map<Field, FieldMatch>();
  for (const { by, ...pair } of matched) byAfter.set(pair.after, { ...pair, matchedBy: by });
  const gone = new Set(removed);
  for (const pair of likelyRenames(records, { before: removed, after: added })) {
    if (!byAfter.has(pair.after) && gone.delete(pair.before)) {
      byAfter.set(pair.after, { ...pair, matchedBy: 'likeness' });
    }
  }
  return [
    ...after.fields.map((field) => byAfter.get(field) ?? { after: field }),
    ...Array.from(gone, (field) => ({ before: field })),
  ];
}

/** The likeliest first. */
function likelyRenames(records: BeforeAndAfter<RecordType>, left: BeforeAndAfter<Field[]>): BeforeAndAfter<Field>[] {
  const candidates = left.before.length * left.after.length;
  if (candidates === 0 || candidates > MAX_CANDIDATES) return [];
  const added = left.after.map((field) => traitsOf(field, records.after));
  return left.before
    .map((field) => traitsOf(field, records.before))
    .flatMap((before) => added.map((after) => ({ before, after, score: likeness(before, after, candidates === 1) })))
    .filter(({ score }) => score >= LIKELY)
    .sort((a, b) => b.score - a.score)
    .map(({ before, after }) => ({ before: before.field, after: after.field }));
}

type Traits = ReturnType<typeof traitsOf>;

function traitsOf(field: Field, owner: RecordType) {
  const type = withoutNull(field.type);
  return {
    field,
    position: owner.fields.indexOf(field),
    words: wordsOf(field.name),
    docWords: wordsOf(field.doc ?? ''),
    type: describeType(type),
    family: type.kind !== 'scalar' ? type.kind : type.family === 'float' ? 'integer' : type.family,
  };
}

function likeness(before: Traits, after: Traits, alone: boolean): number {
  if (before.family !== after.family) return 0;
  const [a, b] = [before.field.name, after.field.name];
  const spelling = 1 - distance(a, b) / Math.max(a.length, b.length);
  const name = Math.max(overlap(before.words, after.words), spelling > 0.7 ? spelling : 0);
  const documented = before.docWords.size > 0 && after.docWords.size > 0;
  const doc = documented ? overlap(before.docWords, after.docWords) : 0.4;
  // Where numbers are the identity, a rename keeps its number, so a field's place says nothing.
  const inPlace = before.position === after.position && after.field.number === undefined;
  return (
    2 * name + 3 * (doc - 0.4) + (before.type === after.type ? 0.8 : 0.2) + (inPlace ? 0.8 : 0) + (alone ? 0.5 : 0)
  );
}

function wordsOf(text: string): Set<string> {
  return new Set(noCase(text).split(' ').filter(Boolean));
}

/** From 0, for no word in common, to 1. */
function overlap(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}
