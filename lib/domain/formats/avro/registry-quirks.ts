import type { Pair, RuleDescription } from '@/lib/domain/formats/format';
import { isJsonObject } from '@/lib/domain/formats/json-text';
import type { AvroSchema } from './avro-schema';
import type { AvroField, AvroNamed, AvroRecord, AvroType } from './avro-type';
import { oncePerSchema } from './once-per-schema';

// Where Confluent Schema Registry 8.3.1 departs from the sound rules. The check asks each quirk at the one place where
// it applies, so following a later release means changing a function here.

export const anyDefaultWillDo = {
  id: 'avro/any-default-will-do',
  purpose: 'A field that the writer lacks passes with any default, even one that no reader can use.',
  fillsGap: (field: AvroField): boolean => field.hasDefault,
};

export const aliasNeedsNamespace = {
  id: 'avro/alias-needs-namespace',
  purpose: 'A type in a namespace is refused as the alias of a type that has none, though a reader follows ".Name".',
  hidesAlias: (reader: AvroNamed, writer: AvroNamed): boolean =>
    writer.name.namespace === '' && reader.name.namespace !== '',
};

const aliasedFieldsOf = oncePerSchema(({ named }) => {
  const aliased: AvroField[] = [];
  for (const type of named.values()) {
    if (type.kind === 'record') for (const field of type.fields) if (field.aliases.length > 0) aliased.push(field);
  }
  return aliased;
});

const recordsByFieldNameOf = oncePerSchema(({ named }) => {
  const index = new Map<string, AvroRecord[]>();
  for (const type of named.values()) {
    if (type.kind !== 'record') continue;
    for (const { name } of type.fields) {
      const records = index.get(name);
      if (records) records.push(type);
      else index.set(name, [type]);
    }
  }
  return index;
});

export const ambiguousAliasAborts = {
  id: 'avro/ambiguous-alias-aborts',
  purpose:
    'A field whose name and aliases find several writer fields, or one twice, fails the whole check, even in a union branch that is only being tried.',
  hits(field: AvroField, writer: AvroRecord): string[] {
    return [field.name, ...field.aliases].filter((name) => writer.fieldsByName.has(name));
  },
  /** Whether any field of the reader's is ambiguous in any record of the writer's. */
  canHappen: ({ reader, writer }: Pair<AvroSchema>): boolean =>
    aliasedFieldsOf(reader).some((field) => {
      const index = recordsByFieldNameOf(writer);
      if (!field.aliases.some((alias) => index.has(alias))) return false;
      const holders = [field.name, ...field.aliases].map((name) => index.get(name) ?? []);
      // A record with two of the names is in two of the lists, so the longest need not be searched.
      const shorter = holders.sort((a, b) => b.length - a.length).slice(1);
      return shorter.some((records) => records.some((record) => ambiguousAliasAborts.hits(field, record).length > 1));
    }),
};

export const enumDefaultMisreported = {
  id: 'avro/enum-default-misreported',
  purpose: 'A missing field whose enum has a default, while the field has none, is reported as TYPE_MISMATCH.',
  codeFor: ({ type }: AvroField): string =>
    type.kind === 'enum' && type.fallback !== undefined ? 'TYPE_MISMATCH' : 'READER_FIELD_MISSING_DEFAULT_VALUE',
};

export const enclosingDefaultRefused = {
  id: 'avro/enclosing-default-refused',
  purpose: "A proposal is refused where a field's default is a value of a record that encloses that field.",
  applies({ type, json }: AvroField, enclosing: readonly AvroType[]): boolean {
    const branches = type.kind === 'union' ? type.branches : [type];
    const first = branches.find(({ kind }) => kind === 'record' || kind === 'map');
    return isJsonObject(json.default) && first !== undefined && enclosing.includes(first);
  },
};

export const REGISTRY_QUIRKS: readonly RuleDescription[] = [
  anyDefaultWillDo,
  aliasNeedsNamespace,
  ambiguousAliasAborts,
  enumDefaultMisreported,
  enclosingDefaultRefused,
  {
    id: 'avro/any-branch-will-do',
    purpose:
      "A reader's union passes if any branch does, though a real reader picks one branch, by its full name first.",
  },
  {
    id: 'avro/aliases-outlive-namespace',
    purpose:
      "A field's aliases count in a record whose namespace has changed, though Java's decoder ignores them there.",
  },
  {
    id: 'avro/logical-types-unseen',
    purpose:
      "Logical types are not compared, so milliseconds may become microseconds and a decimal's scale may change.",
  },
  {
    id: 'avro/lossy-promotions-pass',
    purpose: 'An integer may become a float, which loses digits, and bytes a string, though they need not be UTF-8.',
  },
].map(({ id, purpose }) => ({ id, purpose }));
