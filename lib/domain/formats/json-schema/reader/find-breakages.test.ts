import { expect, test } from 'vitest';
import { jsonSchema } from '../json-schema';
import { jsonSchemaCodec } from '../json-schema-codec';
import { DRAFT_2020, DRAFT_4, INTEGER, NULL, NUMBER, object, pairOf, STRING } from '../json-schema.fixture';

const closed = { additionalProperties: false };
const event = (kind, more = {}) => object({ kind: { const: kind }, ...more }, { required: ['kind'] });
const text = (more) => ({ ...STRING, ...more });
const list = (items, more = {}) => ({ type: 'array', items, ...more });
const conditions = (last) =>
  object(
    { kind: STRING },
    {
      allOf: Array.from({ length: 30 }, (_, index) => ({
        if: event(`k${index}`),
        then: { properties: { n: index === 29 ? last : INTEGER } },
      })),
    },
  );

test.each([
  ['an optional property added to an open object', object({ a: STRING }), object({ a: STRING, b: INTEGER })],
  ['an object closed', object({ a: STRING }), object({ a: STRING }, closed)],
  [
    'an object closed across allOf',
    { ...DRAFT_2020, allOf: [object({ a: STRING })] },
    { ...DRAFT_2020, allOf: [object({ a: STRING })], unevaluatedProperties: false },
  ],
  ['a list of types as a oneOf', { type: ['string', 'null'] }, { oneOf: [NULL, STRING] }],
  ['a const as an enum', { const: 'a' }, { enum: ['a', 'b'] }],
  ['an enum as a string', { enum: ['a', 'b'] }, text({ maxLength: 1, pattern: '^[a-z]' })],
  ['a small range as an enum', { ...INTEGER, minimum: 1, maximum: 2 }, { enum: [1, 2] }],
  ['one bound in two spellings', { ...INTEGER, exclusiveMinimum: 0 }, { ...INTEGER, minimum: 1 }],
  ['a decimal step', { ...NUMBER, multipleOf: 0.3 }, { ...NUMBER, multipleOf: 0.1 }],
  ['a wider pattern', text({ pattern: '^[A-Z]{3}$' }), text({ pattern: '^[A-Z\\-]+$', maxLength: 3 })],
  ['a format that is only a note', STRING, { ...DRAFT_2020, ...STRING, format: 'email' }],
  ['a new event', { oneOf: [event('a'), event('b')] }, { oneOf: [event('c'), event('a'), event('b', { n: NUMBER })] }],
  [
    'a property added among overlapping branches',
    { oneOf: [object({ a: STRING }), object({ b: STRING })] },
    { oneOf: [object({ a: STRING }), object({ b: STRING, c: STRING })] },
  ],
  [
    'a base moved to a definition',
    object({ a: STRING, b: STRING }),
    { allOf: [{ $ref: '#/definitions/Base' }, object({ b: STRING })], definitions: { Base: object({ a: STRING }) } },
  ],
  ['a recursive type widened', object({ n: INTEGER, next: { $ref: '#' } }), object({ n: NUMBER, next: { $ref: '#' } })],
  ['one of many conditions widened', conditions(INTEGER), conditions(NUMBER)],
  [
    'a tuple in a later draft',
    list([STRING], { additionalItems: false }),
    { ...DRAFT_2020, ...list(false, { prefixItems: [STRING] }) },
  ],
  ['less ruled out', { not: { enum: [1, 2] } }, { not: { enum: [1] } }],
])('%s is readable', (_, writer, reader) => {
  expect(jsonSchema.breakages(pairOf(writer, reader))).toEqual([]);
});

test.each([
  [
    'type-mismatch',
    'lines.sku',
    object({ lines: list(object({ sku: { type: ['string', 'null'] } })) }),
    object({ lines: list(object({ sku: STRING })) }),
  ],
  [
    'type-mismatch',
    'a.n',
    object({ a: { oneOf: [NULL, object({ n: NUMBER })] } }),
    object({ a: { oneOf: [NULL, object({ n: INTEGER })] } }),
  ],
  [
    'type-mismatch',
    'n',
    { oneOf: [event('a', { n: NUMBER }), event('b')] },
    { oneOf: [event('a', { n: INTEGER }), event('b')] },
  ],
  ['type-mismatch', 'n', conditions(NUMBER), conditions(INTEGER)],
  ['type-mismatch', 'n', object({}, { additionalProperties: STRING }), object({ n: INTEGER })],
  ['type-mismatch', 'meta.n', object({ meta: { type: 'object' } }), object({ meta: object({ n: INTEGER }) })],
  ['type-mismatch', '', object({ a: STRING }), object({ a: STRING }, { patternProperties: { '^x_': STRING } })],
  ['value-refused', '', { enum: ['a', 'b'] }, { enum: ['a'] }],
  ['value-refused', '', STRING, { enum: ['a'] }],
  ['limit-tightened', '', { ...NUMBER, minimum: 0 }, { ...DRAFT_4, ...NUMBER, minimum: 0, exclusiveMinimum: true }],
  [
    'limit-tightened',
    '',
    '{"type":"integer","maximum":9223372036854775807}',
    '{"type":"integer","maximum":9223372036854775806}',
  ],
  ['limit-tightened', '', NUMBER, { ...NUMBER, multipleOf: 0.01 }],
  ['limit-tightened', '', list(STRING), list(STRING, { uniqueItems: true })],
  ['limit-tightened', '', list(NUMBER, { contains: NUMBER }), list(NUMBER, { contains: INTEGER })],
  ['text-narrowed', '', text({ pattern: '^[A-Z]{3,4}$' }), text({ pattern: '^[A-Z]{3}$' })],
  ['text-narrowed', '', text({ format: 'date' }), text({ format: 'date-time' })],
  ['required-property-missing', 'a', object({ a: STRING }), object({ a: text({ default: '' }) }, { required: ['a'] })],
  [
    'required-property-missing',
    'b',
    object({ a: STRING, b: STRING }),
    object({ a: STRING, b: STRING }, { dependencies: { a: ['b'] } }),
  ],
  ['member-refused', 'b', object({ a: STRING, b: STRING }), object({ a: STRING }, closed)],
  [
    'member-refused',
    'a.c',
    object({ a: object({}) }, { anyOf: [object({ a: object({ c: STRING }) }), NULL] }),
    object({ a: object({}, closed) }),
  ],
  ['missing-branch', '', { oneOf: [event('a'), event('b'), event('c')] }, { oneOf: [event('a'), event('b')] }],
  ['overlapping-branches', '', INTEGER, { oneOf: [INTEGER, NUMBER] }],
  ['value-excluded', '', STRING, { not: { const: 'a' } }],
])('%s at "%s" (%#) has a record that shows it', (rule, path, writer, reader) => {
  const pair = pairOf(writer, reader);
  const breakages = jsonSchema.breakages(pair);
  expect(breakages).toMatchObject([{ rule: `json-schema/${rule}`, path, effect: 'fails' }]);
  const bytes = jsonSchemaCodec.encode(pair.writer, jsonSchema.counterexample(pair, breakages[0]).record);
  expect(() => jsonSchemaCodec.decode(pair, bytes)).toThrow('not valid');
});

test('a required field that the writer lacks is marked, and its record is the smallest', () => {
  const pair = pairOf(
    object({ id: STRING, note: STRING }, { required: ['id'] }),
    object({ total: NUMBER }, { required: ['total'] }),
  );
  const [breakage] = jsonSchema.breakages(pair);
  expect(breakage).toMatchObject({
    missingField: true,
    message: "the reader requires total, and the writer doesn't declare it",
  });
  expect(jsonSchema.counterexample(pair, breakage)).toMatchObject({ record: '{"id":""}' });
});

test('a reader that refers to itself without end is not readable', () => {
  const pair = pairOf(STRING, { anyOf: [{ $ref: '#' }, NULL] });
  const [breakage] = jsonSchema.breakages(pair);
  expect([breakage.rule, jsonSchema.counterexample(pair, breakage).found]).toEqual(['json-schema/unproven', false]);
});
