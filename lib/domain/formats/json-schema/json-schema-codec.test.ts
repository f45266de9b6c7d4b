import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { jsonSchemaPair } from '@/test/json-schema-pairs';
import { jsonSchema } from './json-schema';
import { jsonSchemaCodec } from './json-schema-codec';
import { DRAFT_2020, DRAFT_4, INTEGER, object, pairOf, parse, STRING } from './json-schema.fixture';

const PAIRS = Number(process.env.READERSHIP_JSON_PAIRS ?? 200);
const roundTrip = (schema, record) =>
  jsonSchemaCodec.decode({ reader: schema, writer: schema }, jsonSchemaCodec.encode(schema, record));

function recordsOf(schema, count) {
  try {
    return Array.from({ length: count }, (_, seed) => jsonSchemaCodec.generate(schema, seed));
  } catch (error) {
    expect(error.message).toContain('No record could be made up');
    return [];
  }
}

test(
  "by ajv's own reading, a readable pair takes the writer's records and a counterexample fails",
  { timeout: PAIRS * 200 },
  () => {
    const tried = { records: 0, counterexamples: 0 };
    for (let seed = 0; seed < PAIRS; seed++) {
      const { writer, reader } = jsonSchemaPair(seed);
      if (JSON.stringify(writer) === JSON.stringify(reader)) continue;
      const options = {
        strict: false,
        meta: false,
        validateSchema: false,
        ownProperties: true,
        code: { optimize: false },
      };
      const [writes, reads] = [writer, reader].map((schema) => new Ajv2020(options).compile(schema));
      const answers = (record) => [writes(JSON.parse(record)), reads(JSON.parse(record))];
      const pair = pairOf(writer, reader);
      const breakages = jsonSchema.breakages(pair);
      expect(jsonSchema.readable(pair), `seed ${seed}`).toBe(breakages.length === 0);

      for (const record of breakages.length === 0 ? recordsOf(pair.writer, 12) : []) {
        expect(answers(record), `seed ${seed}: ${record}`).toEqual([true, true]);
        tried.records++;
      }
      for (const example of breakages.slice(0, 2).map((breakage) => jsonSchema.counterexample(pair, breakage))) {
        if (!example.found) continue;
        expect(answers(example.record), `seed ${seed}: ${example.record}`).toEqual([true, false]);
        tried.counterexamples++;
      }
    }
    expect(tried.records).toBeGreaterThan(PAIRS);
    expect(tried.counterexamples).toBeGreaterThan(PAIRS / 10);
  },
);

test('a generated record honours its constraints, and its seed', () => {
  const properties = {
    code: { type: 'string', pattern: '^[A-Z]{3}-\\d+$', minLength: 7 },
    at: { type: 'string', format: 'date-time' },
    price: { type: 'number', exclusiveMinimum: 0, maximum: 1, multipleOf: 0.01 },
    tags: { type: 'array', items: { enum: ['a', 'b', 'c'] }, minItems: 3, uniqueItems: true },
  };
  const schema = parse(object(properties, { required: Object.keys(properties) }));
  const records = recordsOf(schema, 10);
  expect(records.map((record) => roundTrip(schema, record))).toEqual(recordsOf(schema, 10));
  expect(new Set(records).size).toBe(10);
});

test('64-bit digits are kept, and checked', () => {
  const schema = parse('{"type": "integer", "minimum": 9223372036854775806, "maximum": 9223372036854775807}');
  expect(roundTrip(schema, jsonSchemaCodec.generate(schema, 1))).toMatch(/^922337203685477580[67]$/);
  expect(() => jsonSchemaCodec.encode(schema, '9223372036854775808')).toThrow('not valid');
});

test.each([
  { what: 'a wrong type', schema: object({ a: STRING }), record: '{"a": 1}', error: '/a must be string' },
  {
    what: 'an extra',
    schema: object({}, { additionalProperties: false }),
    record: '{"b": 1}',
    error: 'properties (b)',
  },
  { what: 'no constructor', schema: { required: ['constructor'] }, record: '{}', error: 'constructor' },
  {
    what: 'a bad __proto__',
    schema: '{"properties": {"__proto__": {"type": "string"}}}',
    record: '{"__proto__": 1}',
    error: 'string',
  },
  {
    what: "draft 4's exclusive bound",
    schema: { ...DRAFT_4, minimum: 0, exclusiveMinimum: true },
    record: '0',
    error: '> 0',
  },
  { what: 'a bad format', schema: { format: 'date' }, record: '"2024-13-01"', error: 'format "date"' },
  {
    what: 'an unevaluated item',
    schema: { ...DRAFT_2020, contains: INTEGER, unevaluatedItems: false },
    record: '[1, "a"]',
    error: 'not valid',
  },
  {
    what: 'a hostile pattern',
    schema: { pattern: '^(a+)+$' },
    record: `"${'a'.repeat(80)}!"`,
    error: 'must match pattern',
  },
  { what: 'broken JSON', schema: {}, record: '{"a"', error: 'line 1' },
])('a record with $what is refused', ({ schema, record, error }) => {
  expect(() => jsonSchemaCodec.encode(parse(schema), record)).toThrow(error);
});
