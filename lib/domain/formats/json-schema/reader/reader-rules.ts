import type { RuleDescription } from '@/lib/domain/formats/format';

const PURPOSES = {
  'json-schema/type-mismatch': 'A reader must allow every type that the writer may write.',
  'json-schema/value-refused':
    "A reader must allow every value of the writer's enum or const, and may list values only if the writer does.",
  'json-schema/limit-tightened':
    "A reader's bounds, lengths, counts, multipleOf and uniqueItems must hold for all that the writer may write.",
  'json-schema/text-narrowed':
    "A reader's pattern must match all of the writer's strings. So must its format, in drafts 4 to 7.",
  'json-schema/required-property-missing':
    'A property that the reader requires must always be written. A default is not filled in.',
  'json-schema/member-refused':
    'A closed object or tuple must have a place for every property or item that the writer declares.',
  'json-schema/missing-branch':
    "A reader's anyOf or oneOf needs a branch for each kind of value that the writer may write.",
  'json-schema/overlapping-branches': "No value of the writer's may match two branches of a reader's oneOf.",
  'json-schema/value-excluded': "No value of the writer's may match a reader's not.",
  'json-schema/unproven':
    'A pair that is too intricate to decide, or that refers to itself without end, is not called readable.',
} as const;

export type ReaderRule = keyof typeof PURPOSES;

export const READER_RULES: readonly RuleDescription[] = Object.entries(PURPOSES).map(([id, purpose]) => ({
  id,
  purpose,
}));
