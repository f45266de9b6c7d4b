import { expect, test } from 'vitest';
import { jsonSchema } from '../json-schema';
import { DRAFT_2019, DRAFT_2020, INTEGER, NULL, NUMBER, object, pairOf, parse, STRING } from '../json-schema.fixture';
import { keywordOrderMatters } from './registry-quirks';

const latest = (schema) => ({ ...DRAFT_2020, ...schema });
const symbols = (...values) => ({ ...STRING, enum: values });
const both = { oneOf: [{ dependentRequired: { a: ['b'] }, dependencies: { a: ['b'] } }, NULL] };

test.each([
  ['1 and 1.0 in an enum', '{"enum": [1]}', '{"enum": [1.0]}', ['ENUM_ARRAY_CHANGED']],
  ['2 and 2.0 as a step', '{"multipleOf": 2}', '{"multipleOf": 2.0}', ['MULTIPLE_OF_EXPANDED']],
  ['a list of types as a oneOf', { type: ['string', 'null'] }, { oneOf: [STRING, NULL] }, ['COMBINED_TYPE_CHANGED']],
  ['a pairing that a greedy search misses', { anyOf: [INTEGER, NUMBER] }, { anyOf: [NUMBER, INTEGER] }, []],
  ['spliced parts', latest({ oneOf: [symbols('a'), NULL] }), latest({ oneOf: [STRING, { enum: ['a'] }, NULL] }), []],
  [
    'branches that differ only in a forgotten format',
    latest({ anyOf: [{ ...STRING, format: 'uri' }, STRING] }),
    latest({ anyOf: [STRING] }),
    [],
  ],
  [
    'a format that keeps a limit out of a list',
    latest({ type: ['string'], maxLength: 1 }),
    latest({ type: ['string'], maxLength: 1, format: 'uri' }),
    ['COMBINED_TYPE_CHANGED'],
  ],
  [
    'unevaluated beside a comment',
    latest(object({ a: STRING })),
    latest(object({ a: STRING }, { unevaluatedProperties: false, $comment: '' })),
    [],
  ],
  [
    'a null default in a late draft',
    object({ a: {} }),
    latest(object({ a: { default: null } }, { required: ['a'] })),
    ['REQUIRED_ATTRIBUTE_ADDED'],
  ],
  ['connect bytes', { ...STRING, 'connect.type': 'bytes' }, { ...NUMBER, 'connect.type': 'bytes' }, []],
])('%s', (_, writer, reader, codes) => {
  const { refusals, ...answer } = jsonSchema.registryAnswer(pairOf(writer, reader));
  expect([answer, refusals.map(({ code }) => code)]).toEqual([{ compatible: codes.length === 0 }, codes]);
});

test.each([
  ['"const": null', { const: null }, { const: null }, true],
  ['exclusiveMaximum is lowered', { exclusiveMaximum: 5 }, { exclusiveMaximum: 4 }, false],
  ['below 1', { multipleOf: 0.5 }, { multipleOf: 0.1 }, true],
  ['"dependencies" beside', latest(both), latest(both), true],
  ['several parts', { anyOf: [symbols('a'), symbols('a')] }, { anyOf: [symbols('a')] }, true],
  ['two patterns match ab', object({ ab: STRING }), { patternProperties: { a: STRING, b: NULL } }, true],
  ['prefixItems', { ...DRAFT_2019, items: [STRING] }, { ...DRAFT_2019, items: [NULL] }, false],
])('there is no verdict where %s', (why, writer, reader, compatible) => {
  const pair = pairOf(writer, reader);
  expect(jsonSchema.registryAnswer(pair)).toMatchObject({ compatible, noVerdict: expect.stringContaining(why) });
  expect(jsonSchema.registryAccepts(pair)).toBe(compatible);
});

test("keywords are taken in a hash map's order", () => {
  const order =
    'multipleOf maxItems oneOf const propertyNames minLength pattern maximum readOnly maxProperties type minimum enum minProperties properties'.split(
      ' ',
    );
  for (const keys of [order.slice(0, 12), order.slice(-12)]) {
    expect(keywordOrderMatters.orderOf(Object.fromEntries(keys.toReversed().map((key) => [key, 0])))).toEqual(keys);
  }
});

test("a proposal in another draft's spelling is refused", () => {
  expect(jsonSchema.proposalRefusals(parse({ minimum: 0, exclusiveMinimum: true }))).toMatchObject([
    { code: 'INVALID_SCHEMA' },
  ]);
  expect(jsonSchema.proposalRefusals(parse({ exclusiveMinimum: 0 }))).toEqual([]);
});
