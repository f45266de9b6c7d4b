import type { RuleDescription } from '@/lib/domain/formats/format';

const PURPOSES = {
  'avro/type-mismatch': "A reader needs the writer's type, or one to which Avro promotes it.",
  'avro/name-mismatch':
    "A record, enum or fixed needs the writer's short name, or its full name as an alias. Java's generic reader overlooks a record's name, but other libraries don't.",
  'avro/fixed-size-mismatch': "A fixed needs the writer's size.",
  'avro/missing-enum-symbol': "An enum needs every symbol of the writer's, or a default of its own.",
  'avro/missing-union-branch':
    "A reader's union needs a branch for each of the writer's types. An enum or a fixed is looked for by its full name.",
  'avro/missing-field-needs-default': 'A reader needs a default for every field that the writer lacks.',
  'avro/unusable-default': "The default that stands in for a missing field must be a value of the field's type.",
  'avro/ignored-alias':
    "A field's alias must be one that the decoder follows: Java's ignores it once the record's namespace has changed.",
  'avro/alias-collision': "A reader's aliases may not give two of the writer's fields, or two branches, one name.",
} as const;

export type ReaderRule = keyof typeof PURPOSES;

export const READER_RULES: readonly RuleDescription[] = Object.entries(PURPOSES).map(([id, purpose]) => ({
  id,
  purpose,
}));
