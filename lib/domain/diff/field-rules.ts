import { describeType } from '@/lib/domain/schema/describe-type';
import type { Field } from '@/lib/domain/schema/model';
import type { AlignedField, BeforeAndAfter } from './alignment';
import type { ChangeRule, Difference } from './change';
import { docDifference, keyedDifferences, setDifference, valueDifference } from './differences';
import { formerPlace } from './places';

/** `movedFrom` is the path of a removed field, in another record, that this added one repeats. */
export type FieldSubject = AlignedField & { movedFrom?: string | undefined };
type FieldRule = ChangeRule<FieldSubject>;

function inBoth(check: (field: FieldSubject & BeforeAndAfter<Field>) => Difference[]): FieldRule['check'] {
  return (field) => (isInBoth(field) ? check(field) : []);
}

function isInBoth(field: FieldSubject): field is FieldSubject & BeforeAndAfter<Field> {
  return field.before !== undefined && field.after !== undefined;
}

function renamed(by: AlignedField['matchedBy'], summary: (before: Field) => string): FieldRule['check'] {
  return inBoth(({ before, after, matchedBy }) =>
    matchedBy === by && before.name !== after.name
      ? [{ summary: summary(before), before: before.name, after: after.name }]
      : [],
  );
}

function presenceInWords(field: Field): string {
  if (field.default !== undefined) return `with default ${field.default}`;
  return field.presence === 'required' ? 'as required, with no default' : 'as optional';
}

export const fieldRules: readonly FieldRule[] = [
  {
    id: 'field-added',
    kind: 'added',
    purpose: 'A record has a new field.',
    check: ({ before, after, movedFrom }) =>
      after && !before && movedFrom === undefined
        ? [{ summary: `Added ${presenceInWords(after)}`, before: '', after: describeType(after.type) }]
        : [],
  },
  {
    id: 'field-removed',
    kind: 'removed',
    purpose: 'A field is gone. One that was moved, or renamed in a way that no reader follows, is gone too.',
    check(field) {
      const { before, after, matchedBy } = field;
      return before && (!after || (matchedBy === 'likeness' && before.name !== after.name))
        ? [{ summary: 'Removed', before: describeType(before.type), after: '', place: formerPlace(field) }]
        : [];
    },
  },
  {
    id: 'field-renamed-by-alias',
    kind: 'renamed',
    purpose: 'A field has a new name, and an alias joins it to the old one. Only the reader’s aliases count.',
    check: renamed('alias', ({ name }) => `Renamed from ${name}, with an alias`),
  },
  {
    id: 'field-renamed-by-number',
    kind: 'renamed',
    purpose: 'A field keeps its number under a new name.',
    check: renamed('number', ({ name, number }) => `Renamed from ${name}, keeping number ${number}`),
  },
  {
    id: 'field-likely-renamed',
    kind: 'renamed',
    purpose: 'A new field resembles a removed one in name, doc, type or position. No reader connects the two.',
    check: renamed('likeness', ({ name }) => `Likely renamed from ${name}, but no reader connects the two`),
  },
  {
    id: 'field-renumbered',
    kind: 'moved',
    purpose: 'A field has a new number, so to a reader it is another field.',
    check: inBoth(({ before, after }) =>
      valueDifference('Number', { before: before.number?.toString(), after: after.number?.toString() }),
    ),
  },
  {
    id: 'field-moved',
    kind: 'moved',
    purpose: 'A field left one record, and one of the same name and type appears in another.',
    check: ({ movedFrom, path }) =>
      movedFrom === undefined ? [] : [{ summary: `Moved from ${movedFrom}`, before: movedFrom, after: path }],
  },
  {
    id: 'field-oneof-changed',
    kind: 'moved',
    purpose: 'A field entered or left a set of fields of which at most one is present.',
    check: inBoth(({ before, after }) => valueDifference('Oneof', { before: before.oneOf, after: after.oneOf })),
  },
  {
    id: 'default-changed',
    kind: 'default',
    purpose: 'A field’s default was set, changed or removed.',
    check: inBoth(({ before, after }) => valueDifference('Default', { before: before.default, after: after.default })),
  },
  {
    id: 'presence-changed',
    kind: 'nullability',
    purpose: 'A field became required or optional, other than by gaining or losing a default.',
    check: inBoth(({ before, after }) => {
      const byDefault = before.presence === 'defaulted' || after.presence === 'defaulted';
      if (before.presence === after.presence || (byDefault && before.default !== after.default)) return [];
      const summary = {
        required: 'Now required',
        defaulted: 'No longer required',
        optional: before.presence === 'implicit' ? 'Absence can now be told from zero' : 'No longer required',
        implicit: 'Absence now reads as zero or empty',
      }[after.presence];
      return [{ summary, before: before.presence, after: after.presence }];
    }),
  },
  {
    id: 'field-aliases-changed',
    kind: 'attributes',
    purpose: 'A field answers to other names than before.',
    check: inBoth(({ before, after }) =>
      setDifference('Aliases', {
        before: before.aliases.filter((alias) => alias !== after.name),
        after: after.aliases.filter((alias) => alias !== before.name),
      }),
    ),
  },
  {
    id: 'field-doc-changed',
    kind: 'doc',
    purpose: 'A field’s doc, description or comment has other words.',
    check: inBoth(({ before, after }) => docDifference('Doc', { before: before.doc, after: after.doc })),
  },
  {
    id: 'field-attribute-changed',
    kind: 'attributes',
    purpose: 'A field’s custom attribute or option was set, changed or removed.',
    check: inBoth(({ before, after }) =>
      keyedDifferences('Attribute', { before: before.attributes, after: after.attributes }),
    ),
  },
];
