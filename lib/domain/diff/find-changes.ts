import { sha256 } from '@/lib/domain/hash';
import type { RuleDescription, Schema } from '@/lib/domain/formats/format';
import { FORMAT_WORDS } from '@/lib/domain/formats/format-words';
import { groupBy } from '@/lib/domain/group-by';
import { describeType, shortName } from '@/lib/domain/schema/describe-type';
import { recordsWithin } from '@/lib/domain/schema/find-fields';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import type { Field, NamedType, SchemaType } from '@/lib/domain/schema/model';
import { withoutNull } from '@/lib/domain/schema/nullability';
import type { AlignedField, Alignment, BeforeAndAfter, Place } from './alignment';
import type { Change, ChangeRule } from './change';
import { valueDifference } from './differences';
import { fieldRules, type FieldSubject } from './field-rules';
import { matchNamedTypes } from './match-named-types';
import { matchSymbols } from './match-symbols';
import { matchUp } from './match-up';
import { placeBeneath } from './places';
import { symbolRules } from './symbol-rules';
import { fieldReordered, typeRules } from './type-rules';

const schemaRules: readonly ChangeRule<BeforeAndAfter<Schema>>[] = [
  {
    id: 'schema-format-changed',
    kind: 'retyped',
    purpose: 'The schema is written in another format.',
    check: ({ before, after }) =>
      valueDifference('Format', { before: FORMAT_WORDS[before.format], after: FORMAT_WORDS[after.format] }),
  },
  {
    id: 'root-changed',
    kind: 'moved',
    purpose: 'Another message comes first in the file, and so is the one meant where none is named.',
    check({ before, after }) {
      const { root } = matchNamedTypes({ before: before.model, after: after.model });
      return root.before === before.model.root && root.after === after.model.root
        ? []
        : valueDifference('First message', {
            before: describeType(before.model.root),
            after: describeType(after.model.root),
          });
    },
  },
];

const unreachedRules: readonly ChangeRule<Partial<BeforeAndAfter<NamedType>>>[] = [
  {
    id: 'type-added',
    kind: 'added',
    purpose: 'The file has a new type that its root doesn’t use.',
    check: ({ before, after }) =>
      after && !before ? [{ summary: 'Type added', before: '', after: describeType(after) }] : [],
  },
  {
    id: 'type-removed',
    kind: 'removed',
    purpose: 'The file lost a type that its root didn’t use.',
    check: ({ before, after }) =>
      before && !after ? [{ summary: 'Type removed', before: describeType(before), after: '' }] : [],
  },
];

export const changeRules: readonly (RuleDescription & Pick<Change, 'kind'>)[] = [
  ...fieldRules,
  ...typeRules,
  ...symbolRules,
  ...unreachedRules,
  ...schemaRules,
];

/** Every difference between two schemas, once, with those at one path together. */
export function findChanges(schemas: BeforeAndAfter<Schema>, alignment: Alignment): Change[] {
  const { before, after } = schemas;
  const changes = new Map<string, Change>();

  const branches = namedBranches(alignment);

  function apply<Subject>(rules: readonly ChangeRule<Subject>[], subject: Subject, at: Place, field?: AlignedField) {
    // A path doesn't say which branch of a union a field is in.
    const owner = field?.owner.after;
    const within = owner && branches.has(owner) ? `, in ${shortName(owner.name)}` : '';
    for (const rule of rules) {
      for (const { place = at, ...difference } of rule.check(subject)) {
        const { path, paths, morePaths } = place;
        const id = sha256(JSON.stringify([rule.id, owner?.name, path, difference])).slice(0, 12);
        const summary = difference.summary + within;
        changes.set(id, { id, rule: rule.id, kind: rule.kind, path, paths, morePaths, ...difference, summary });
      }
    }
  }

  apply(schemaRules, schemas, onlyAt(''));
  for (const field of withMoves(alignment.fields)) apply(fieldRules, field, field, field);
  for (const pair of alignment.types) {
    apply(typeRules, pair, pair, pair.field);
    if (pair.before.kind === 'enum' && pair.after.kind === 'enum') {
      apply(symbolRules, matchSymbols({ before: pair.before, after: pair.after }), pair, pair.field);
    }
  }
  for (const pair of matchNamedTypes({ before: before.model, after: after.model }).others) {
    apply(unreachedRules, pair, onlyAt(pair.path));
  }

  // Only the format knows whether order is part of a schema.
  const real = [...changes.values()].filter(
    ({ rule }) => rule !== fieldReordered.id || fingerprintOf(before) !== fingerprintOf(after),
  );
  return [...groupBy(real, ({ path }) => path).values()].flat();
}

/** The named records that share a union with another. */
function namedBranches({ types }: Alignment): Set<SchemaType> {
  return new Set(
    types.flatMap(({ after }) => {
      const records =
        after.kind === 'union' ? after.branches.filter((each) => each.kind === 'record' && each.name) : [];
      return records.length > 1 ? records : [];
    }),
  );
}

function onlyAt(path: string): Place {
  return { path, paths: [path], morePaths: false };
}

/** Marks the added fields that repeat a removed one, and lists such fields of an added record too. */
function withMoves(fields: readonly AlignedField[]): readonly FieldSubject[] {
  const removed = fields.filter(({ after }) => !after);
  if (removed.length === 0) return fields;
  const added = fields.filter(({ before }) => !before);

  const seen = new Set<Field>();
  const inAddedRecords = added.flatMap((holder) =>
    (holder.after ? recordsWithin(holder.after.type) : [])
      .flatMap((record) => (record.fields[0] && seen.has(record.fields[0]) ? [] : record.fields))
      .map((field): AlignedField => {
        seen.add(field);
        return { ...placeBeneath(holder, field.name), owner: holder.owner, after: field };
      }),
  );

  const keys = ({ before, after }: AlignedField) =>
    [before ?? after].map((field) => field && `${field.name} ${describeType(withoutNull(field.type))}`);
  const { matched } = matchUp({ before: removed, after: [...added, ...inAddedRecords] }, [{ by: 'name', keys }]);
  const moves = matched.filter(({ before, after }) => before.path !== after.path);
  const moved = new Set(moves.map(({ after }) => after));
  return [
    ...fields.filter((field) => !moved.has(field)),
    ...moves.map(({ before, after }) => ({ ...after, movedFrom: before.path })),
  ];
}
