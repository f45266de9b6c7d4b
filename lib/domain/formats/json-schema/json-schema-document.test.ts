import { describe, expect, test } from 'vitest';
import { describeType } from '@/lib/domain/schema/describe-type';
import { listFields } from '@/lib/domain/schema/find-fields';
import { jsonSchema } from './json-schema';
import { DRAFT_2020, INTEGER, NULL, NUMBER, object, pairOf, parse, STRING } from './json-schema.fixture';

const typesOf = (schema) =>
  Object.fromEntries(listFields(schema.model, 100).map(({ path, field }) => [path, describeType(field.type)]));
const to = (name) => ({ $ref: `#/$defs/${name}` });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

describe('the model', () => {
  test.each([
    [{ type: ['string', 'null'], format: 'date' }, 'string (date) or null'],
    [{ anyOf: [INTEGER, { type: ['string', 'null'] }] }, 'integer or string or null'],
    [{ enum: ['a', null] }, 'enum or null'],
    [{ type: 'array', items: [STRING, INTEGER] }, 'array of (string or integer)'],
    [{ type: 'object', additionalProperties: NUMBER }, 'map of number'],
    [{ allOf: [NUMBER, INTEGER] }, 'integer'],
    [true, 'any'],
  ])('reads %j as %s', (schema, words) => {
    expect(describeType(parse(schema).model.root)).toBe(words);
  });

  test('merges allOf and branches into one record, and names definitions', () => {
    const $defs = { Base: object({ id: STRING }), Line: object({ next: to('Line') }), Spare: object({}) };
    const schema = parse({
      allOf: [to('Base'), object({ line: to('Line') })],
      oneOf: [object({ iban: STRING }), NULL],
      $defs,
    });
    expect(typesOf(schema)).toEqual({ id: 'string', line: 'Line', 'line.next': 'Line', iban: 'string' });
    expect(schema.model.unreached.map(({ name }) => name)).toEqual(['Spare']);
  });

  test('gives a field its doc, default, attributes and constraints', () => {
    const money = '{"type": "integer", "description": "In cents.", "minimum": 0, "x-unit": {"name": "cent"}}';
    const total = '{"$ref": "#/$defs/Money", "title": "Total", "default": 9223372036854775807}';
    const [field] = parse(
      `{"properties": {"__proto__": ${total}}, "required": ["__proto__"], "$defs": {"Money": ${money}}}`,
    ).model.root.fields;
    expect(field).toMatchObject({
      name: '__proto__',
      doc: 'Total\n\nIn cents.',
      presence: 'required',
      default: '9223372036854775807',
      definedBy: 'Money',
    });
    expect([...field.attributes, ...field.type.constraints]).toEqual([
      ['x-unit.name', 'cent'],
      ['minimum', '0'],
    ]);
  });
});

describe('references', () => {
  test.each([
    ['an escaped pointer', { $ref: '#/$defs/a~1b%20c', $defs: { 'a/b c': NUMBER } }, {}],
    ['$defs for definitions', { ...to('A'), definitions: { A: NUMBER } }, {}],
    ['an anchor', { ...DRAFT_2020, $ref: '#a', $defs: { A: { $anchor: 'a', ...NUMBER } } }, {}],
    [
      'an embedded $id',
      {
        $id: 'https://example.com/a/root',
        $ref: 'inner',
        $defs: { A: { $id: 'inner', allOf: [to('B')], $defs: { B: NUMBER } } },
      },
      {},
    ],
    [
      'a file by name',
      { $id: 'https://example.com/root.json', $ref: 'a.json#/$defs/A' },
      { 'b.json': NUMBER, 'a.json': { $defs: { A: { $ref: './b.json' } } } },
    ],
    ['a file by $id', { $ref: 'urn:example:a' }, { 'a.json': { $id: 'urn:example:a', ...NUMBER } }],
    [
      'a dynamic anchor',
      { ...DRAFT_2020, $ref: 'a.json', $defs: { A: { $dynamicAnchor: 't', ...NUMBER } } },
      { 'a.json': { $dynamicRef: '#t', $defs: { T: { $dynamicAnchor: 't' } } } },
    ],
  ])('follow %s', (_, schema, references) => {
    expect(describeType(parse(schema, references).model.root)).toBe('number');
  });

  test('are listed, but for those of the text itself', () => {
    const schema = object(
      { $ref: { $ref: 'a.json#/x' }, b: { $ref: 'own' }, c: { const: { $ref: 'data' } } },
      { $defs: { A: { $id: 'own' }, B: { $ref: 'b.json' } } },
    );
    expect(jsonSchema.neededReferences(JSON.stringify(schema))).toEqual(['a.json', 'b.json']);
  });

  test('count in the canonical text, as layout and key order do not', () => {
    const canonical = (text, target) => jsonSchema.canonicalText(parse(text, { 'a.json': target }));
    const plain = canonical('{"title":"A","$ref":"a.json"}', STRING);
    expect(canonical('\uFEFF{\r\n "$ref": "a.json",\r\n "title": "A"\r\n}', STRING)).toBe(plain);
    expect(canonical('{"title":"A","$ref":"a.json"}', NUMBER)).not.toBe(plain);
  });
});

describe('bad input', () => {
  const nested = (levels, leaf) =>
    times(levels, () => 0).reduce((inner) => object({ a: { anyOf: [NULL, inner] } }), leaf);

  test.each([
    ['{\n  "type": }', 'expected a value (line 2, column 11)'],
    ['{\n"type": "strng"}', 'Did you mean "string"? (line 2, column 9)'],
    ['{"required": true}', '"required" must be a list of names (line 1, column 14)'],
    ['{"properties": {"a": 1}}', '"a" must be a schema'],
    ['{"$ref": "money.json"}', 'The reference "money.json" is missing'],
    ['{"$ref": "#/$defs/Lin", "$defs": {"Line": {}}}', 'Did you mean "Line"?'],
    ['{"$ref": "#/constructor"}', 'leads to no schema'],
    ['[]', 'must be an object'],
  ])('%s is refused', (text, problem) => {
    expect(() => parse(text)).toThrow(problem);
  });

  test('a schema past the limits is refused', () => {
    expect(() => parse(nested(201, STRING))).toThrow('200 levels');
    expect(() => parse({ description: 'a'.repeat(5 * 1024 * 1024) })).toThrow('5 MB');
  });

  const defined = (count, define, leaf) => ({
    ...to(0),
    $defs: { ...times(count, (index) => define(to(index + 1), index)), [count]: leaf },
  });
  test.each([
    ['200 levels', (leaf) => nested(200, leaf)],
    ['a long chain', (leaf) => defined(2000, (next) => object({ next }), leaf)],
    [
      'widely shared types',
      (leaf) => defined(60, (next) => object({ a: next, b: next }, { required: ['a', 'b'] }), leaf),
    ],
    ['shared branches', (leaf) => defined(60, (next) => ({ anyOf: [next, { ...next, title: 'again' }] }), leaf)],
    [
      'mutual recursion',
      (leaf) => defined(500, (next, index) => object({ next, back: to(index >> 1), far: to((index * 7) % 500) }), leaf),
    ],
    [
      'many choices',
      (leaf) =>
        object(
          { n: leaf },
          { allOf: times(40, (index) => ({ anyOf: [{ required: [`a${index}`] }, { required: [`b${index}`] }] })) },
        ),
    ],
    [
      'many events',
      (leaf) => ({
        oneOf: times(1000, (index) =>
          object({ kind: { const: index }, n: index === 999 ? leaf : NULL }, { required: ['kind'] }),
        ),
      }),
    ],
    [
      'a hostile pattern',
      (leaf) =>
        object(
          { [`${'a'.repeat(80)}!`]: leaf },
          { patternProperties: { '^(a+)+$': {}, '^(?=(a*)*b)': {}, '((a{999}){999}){999}': {} } },
        ),
    ],
  ])('a schema with %s is compared', { timeout: 20_000 }, (_, build) => {
    const [wider, narrower] = [pairOf(build(INTEGER), build(NUMBER)), pairOf(build(NUMBER), build(INTEGER))];
    expect([wider, narrower].map((pair) => jsonSchema.registryAnswer(pair).compatible)).toEqual([true, false]);
    expect(jsonSchema.breakages(wider)).toEqual([]);
    const [breakage] = jsonSchema.breakages(narrower);
    expect(breakage.rule).toMatch(/type-mismatch|missing-branch/);
    expect(jsonSchema.counterexample(narrower, breakage)).toHaveProperty('found');
    expect(jsonSchema.print(narrower.reader)).toContain('integer');
  });
});
