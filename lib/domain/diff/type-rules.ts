// The package's index takes three times as long to load, and the command line pays for it.
import { diffArrays } from 'diff/lib/diff/array.js';
import { describeType, shortName } from '@/lib/domain/schema/describe-type';
import type { Attributes, NamedType, Reserved, SchemaType } from '@/lib/domain/schema/model';
import { isNullable } from '@/lib/domain/schema/nullability';
import type { AlignedType, BeforeAndAfter } from './alignment';
import type { ChangeRule, Difference } from './change';
import { docDifference, keyedDifferences, listInWords, setDifference, valueDifference } from './differences';
import { matchBranches } from './match-members';
import { placeBeneath } from './places';

type TypeRule = ChangeRule<AlignedType>;

/** Past this many steps the record was shuffled, and finding the fewest moves would take quadratic time. */
const MAX_REORDER_STEPS = 200;

const hasUnion = ({ before, after }: AlignedType) => before.kind === 'union' || after.kind === 'union';

/** A value that stands against a union or an array is compared with the branch or the item, in a pair of its own. */
function isWrapped(pair: AlignedType): boolean {
  const { before, after } = pair;
  return before.kind !== after.kind && (hasUnion(pair) || before.kind === 'array' || after.kind === 'array');
}

function ofNamed(check: (types: BeforeAndAfter<NamedType>) => Difference[]): TypeRule['check'] {
  return ({ before, after }) =>
    (before.kind === 'record' && after.kind === 'record') || (before.kind === 'enum' && after.kind === 'enum')
      ? check({ before, after })
      : [];
}

function inWords({ before, after }: BeforeAndAfter<SchemaType>): BeforeAndAfter<string> {
  return { before: describeType(before), after: describeType(after) };
}

function reservedInWords(reserved: Reserved | undefined): string[] {
  const numbers = reserved?.numbers.map(([from, to]) => (from === to ? `${from}` : `${from} to ${to}`)) ?? [];
  return [...numbers, ...(reserved?.names ?? [])];
}

/** Some formats put one annotation on both a field and its type. */
function ownAttributes(type: SchemaType, ofField: Attributes | undefined): Attributes {
  if (!ofField?.size) return type.attributes;
  return new Map([...type.attributes].filter(([key, value]) => ofField.get(key) !== value));
}

export const fieldReordered: TypeRule = {
  id: 'field-reordered',
  kind: 'moved',
  purpose: 'A field stands elsewhere in its record, in a format where order is part of the schema.',
  check(pair) {
    const { before, after } = pair;
    if (before.kind !== 'record' || after.kind !== 'record' || after.fields[0]?.number !== undefined) return [];
    if (before.fields.every(({ name }, index) => after.fields[index]?.name === name)) return [];
    const earlier = new Map(before.fields.map(({ name }, index) => [name, `${index + 1}`]));
    const later = new Map(after.fields.map(({ name }, index) => [name, `${index + 1}`]));
    const steps = diffArrays(
      [...earlier.keys()].filter((name) => later.has(name)),
      [...later.keys()].filter((name) => earlier.has(name)),
      { maxEditLength: MAX_REORDER_STEPS },
    );
    if (!steps) return [{ summary: 'Fields reordered', before: '', after: '' }];
    return steps
      .flatMap(({ added, value }) => (added ? value : []))
      .flatMap((name) =>
        valueDifference('Position', { before: earlier.get(name), after: later.get(name) }).map((difference) => ({
          ...difference,
          place: placeBeneath(pair, name),
        })),
      );
  },
};

export const typeRules: readonly TypeRule[] = [
  {
    id: 'type-changed',
    kind: 'retyped',
    purpose: 'A value has another type or logical type, or went between one value and an array.',
    check(pair) {
      const { before, after } = pair;
      if (hasUnion(pair)) return [];
      if (isWrapped(pair)) {
        return [{ summary: after.kind === 'array' ? 'Now an array' : 'No longer an array', ...inWords(pair) }];
      }
      const isSame =
        before.kind === after.kind &&
        before.logicalType === after.logicalType &&
        (before.kind !== 'scalar' || (after.kind === 'scalar' && before.name === after.name));
      return isSame ? [] : valueDifference('Type', inWords(pair));
    },
  },
  {
    id: 'branches-changed',
    kind: 'retyped',
    purpose: 'A union gained or lost a branch other than null.',
    check(pair) {
      if (!hasUnion(pair)) return [];
      const { added, removed } = matchBranches(pair);
      const [gained, lost] = [added.map(describeType), removed.map(describeType)];
      return [
        { summary: `May now be ${listInWords(gained)}`, before: '', after: gained.join(', ') },
        { summary: `May no longer be ${listInWords(lost)}`, before: lost.join(', '), after: '' },
      ].filter(({ before, after }) => before !== after);
    },
  },
  {
    id: 'nullability-changed',
    kind: 'nullability',
    purpose: 'A value may now be null, or may no longer be.',
    check: (pair) =>
      hasUnion(pair) && isNullable(pair.before) !== isNullable(pair.after)
        ? [{ summary: isNullable(pair.after) ? 'May now be null' : 'May no longer be null', ...inWords(pair) }]
        : [],
  },
  {
    id: 'type-renamed',
    kind: 'renamed',
    purpose: 'A record or an enum has another name or namespace.',
    check: ofNamed(({ before, after }) => {
      const namespaceOf = ({ name }: NamedType) => name.slice(0, name.length - shortName(name).length);
      const nameOf = ({ name }: NamedType) =>
        (namespaceOf(before) === namespaceOf(after) ? shortName(name) : name) || undefined;
      return valueDifference('Type name', { before: nameOf(before), after: nameOf(after) });
    }),
  },
  {
    id: 'type-aliases-changed',
    kind: 'attributes',
    purpose: 'A record or an enum answers to other names than before.',
    check: ofNamed(({ before, after }) =>
      setDifference(`Aliases of ${shortName(after.name)}`, { before: before.aliases, after: after.aliases }),
    ),
  },
  {
    id: 'reserved-changed',
    kind: 'constraints',
    purpose: 'A message or an enum reserves other numbers or names.',
    check: ofNamed(({ before, after }) =>
      setDifference('Reserved', { before: reservedInWords(before.reserved), after: reservedInWords(after.reserved) }),
    ),
  },
  {
    id: 'enum-default-changed',
    kind: 'default',
    purpose: 'The symbol that a reader puts in place of an unknown one was set, changed or removed.',
    check: ({ before, after }) =>
      before.kind === 'enum' && after.kind === 'enum'
        ? valueDifference('Symbol for unknown values', { before: before.fallback, after: after.fallback })
        : [],
  },
  {
    id: 'constraint-changed',
    kind: 'constraints',
    purpose: 'A limit on the value, such as a length, a pattern, a size or a scale, was set, changed or removed.',
    check: (pair) =>
      isWrapped(pair)
        ? []
        : keyedDifferences('Constraint', { before: pair.before.constraints, after: pair.after.constraints }),
  },
  {
    id: 'type-doc-changed',
    kind: 'doc',
    purpose: 'A type’s doc, description or comment has other words.',
    check(pair) {
      const { before, after, field } = pair;
      if (before.doc === after.doc || isWrapped(pair)) return [];
      return docDifference(`Doc of ${describeType(after)}`, {
        before: before.doc === field?.before?.doc ? undefined : before.doc,
        after: after.doc === field?.after?.doc ? undefined : after.doc,
      });
    },
  },
  {
    id: 'type-attribute-changed',
    kind: 'attributes',
    purpose: 'A type’s custom attribute or option was set, changed or removed.',
    check: (pair) =>
      isWrapped(pair)
        ? []
        : keyedDifferences('Attribute', {
            before: ownAttributes(pair.before, pair.field?.before?.attributes),
            after: ownAttributes(pair.after, pair.field?.after?.attributes),
          }),
  },
  fieldReordered,
];
