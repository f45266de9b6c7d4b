import { describe, expect, test } from 'vitest';
import { enumOf, field, fixed, parsePair, record } from '@/test/avro-builders';
import { avro } from './avro';
import { avroCodec } from './avro-codec';

const holding = (type: unknown, more?: object) => record('shop.Order', [field('a', type, more)]);
const empty = record('shop.Order', []);
const renamed = (name: string, more?: object) => record(name, [field('b', 'int', { aliases: ['a'], ...more })]);
const line = (sku: string) => record('Line', [field('sku', sku)]);

describe.each([
  { when: 'a promotion', reader: holding('double'), writer: holding('int'), registry: true, breaks: [] },
  {
    when: 'a narrowing',
    reader: holding('int'),
    writer: holding('long'),
    registry: false,
    breaks: ['type-mismatch a'],
  },
  {
    when: 'a null to come',
    reader: holding('int'),
    writer: holding(['null', 'int']),
    registry: false,
    breaks: ['type-mismatch a'],
  },
  {
    when: 'a new branch',
    reader: holding(['null', 'int']),
    writer: holding(['null', 'int', 'string']),
    registry: false,
    breaks: ['missing-union-branch a'],
  },
  {
    when: 'a change inside a nullable array',
    reader: holding(['null', { type: 'array', items: line('int') }]),
    writer: holding(['null', { type: 'array', items: line('string') }]),
    registry: false,
    breaks: ['type-mismatch a.sku'],
  },
  { when: 'a gap with a default', reader: holding('int', { default: 0 }), writer: empty, registry: true, breaks: [] },
  {
    when: 'a nullable gap with none',
    reader: holding(['null', 'int']),
    writer: empty,
    registry: false,
    breaks: ['missing-field-needs-default a'],
  },
  {
    when: 'a gap with an invalid default',
    reader: holding('int', { default: null }),
    writer: empty,
    registry: true,
    breaks: ['unusable-default a'],
  },
  {
    when: 'an invalid default that is not needed',
    reader: holding('int', { default: null }),
    writer: holding('int'),
    registry: true,
    breaks: [],
  },
  {
    when: 'a default for a later branch',
    reader: holding(['int', 'null'], { default: null }),
    writer: empty,
    registry: true,
    breaks: [],
  },
  {
    when: 'a null default that an enum claims',
    reader: holding([enumOf('E', ['A']), 'null'], { default: null }),
    writer: empty,
    registry: true,
    breaks: ['unusable-default a'],
  },
  {
    when: 'an invalid default in a branch that is only tried',
    reader: holding([record('X', [field('x', 'int', { default: null })]), record('Y', [])]),
    writer: holding(record('Y', [])),
    registry: true,
    breaks: ['unusable-default a.x'],
  },
  {
    when: 'a new symbol',
    reader: holding(enumOf('E', ['A'])),
    writer: holding(enumOf('E', ['A', 'B'])),
    registry: false,
    breaks: ['missing-enum-symbol a'],
  },
  {
    when: 'a new symbol and an enum default',
    reader: enumOf('E', ['A'], { default: 'A' }),
    writer: enumOf('E', ['B']),
    registry: true,
    breaks: [],
  },
  {
    when: 'another size',
    reader: holding(fixed('F', 1)),
    writer: holding(fixed('F', 2)),
    registry: false,
    breaks: ['fixed-size-mismatch a'],
  },
  {
    when: 'a renamed record',
    reader: record('B', []),
    writer: record('A', []),
    registry: false,
    breaks: ['name-mismatch '],
  },
  {
    when: 'a renamed record with an alias',
    reader: record('B', [], { aliases: ['A'] }),
    writer: record('A', []),
    registry: true,
    breaks: [],
  },
  {
    when: 'an alias for a type with no namespace',
    reader: record('x.B', [], { aliases: ['.A'] }),
    writer: record('A', []),
    registry: false,
    breaks: [],
  },
  { when: 'a field alias', reader: renamed('shop.Order'), writer: holding('int'), registry: true, breaks: [] },
  {
    when: "the writer's alias",
    reader: holding('int'),
    writer: renamed('shop.Order'),
    registry: false,
    breaks: ['missing-field-needs-default a'],
  },
  {
    when: 'a field alias in a new namespace',
    reader: renamed('store.Order'),
    writer: holding('int'),
    registry: true,
    breaks: ['ignored-alias b'],
  },
  {
    when: 'an alias and its name both written',
    reader: renamed('A'),
    writer: record('A', [field('a', 'int'), field('b', 'int')]),
    registry: false,
    breaks: ['alias-collision b'],
  },
  {
    when: 'an enum moved between twin unions',
    reader: ['null', enumOf('y.E', ['A'])],
    writer: ['null', enumOf('x.E', ['A'])],
    registry: true,
    breaks: [],
  },
  {
    when: 'an enum moved and extended in a union',
    reader: ['null', enumOf('y.E', ['A', 'B'])],
    writer: ['null', enumOf('x.E', ['A'])],
    registry: true,
    breaks: ['missing-union-branch '],
  },
])('$when', ({ reader, writer, registry, breaks }) => {
  const pair = parsePair(reader, writer);

  test('gets both answers', () => {
    expect(avro.registryAnswer(pair).compatible).toBe(registry);
    expect(avro.breakages(pair).map(({ rule, path }) => `${rule.replace('avro/', '')} ${path}`)).toEqual(breaks);
  });

  test.each(avro.breakages(pair))('has a record that fails with the error given for $rule', (breakage) => {
    const { record: example, error } = avro.counterexample(pair, breakage) as { record: string; error: string };
    const bytes = avroCodec.encode(pair.writer, example);
    expect(() => avroCodec.decode(pair, bytes)).toThrow(new Error(error));
  });
});

test('a missing field is marked as one, and explained', () => {
  expect(avro.breakages(parsePair(holding('int'), empty))).toEqual([
    {
      rule: 'avro/missing-field-needs-default',
      path: 'a',
      message: "the writer doesn't write a, and the reader has no default for it",
      effect: 'fails',
      missingField: true,
    },
  ]);
});

test('a value lost to an ignored alias is reported at every path to it', () => {
  const twice = (inner: { name: string }) => record('Root', [field('from', inner), field('to', inner.name)]);
  const pair = parsePair(twice(renamed('store.Order', { default: 0 })), twice(holding('int')));
  const breakages = avro.breakages(pair);
  expect(breakages.map(({ path, effect }) => [path, effect])).toEqual([
    ['from.b', 'garbles'],
    ['to.b', 'garbles'],
  ]);
  const { record: example } = avro.counterexample(pair, breakages[1]) as { record: string };
  expect(example).toBe('{"from":{"a":1},"to":{"a":1}}');
  expect(avroCodec.decode(pair, avroCodec.encode(pair.writer, example))).toBe('{"from":{"b":0},"to":{"b":0}}');
});

test('there is no counterexample where the writer can write nothing', () => {
  const endless = (type: string) => record('A', [field('a', type), field('next', 'A')]);
  const pair = parsePair(endless('int'), endless('long'));
  expect(avro.counterexample(pair, avro.breakages(pair)[0])).toEqual({
    found: false,
    why: expect.stringContaining('no such record'),
  });
});

test("the registry's refusal names the field, and what went wrong inside a union", () => {
  expect(
    avro.registryAnswer(parsePair(holding(['null', line('int')]), holding(['null', line('string')]))).refusals,
  ).toEqual([
    {
      code: 'MISSING_UNION_BRANCH',
      path: 'a',
      message: "a: no branch of the reader's union takes record shop.Line (a.sku: the reader expects int, not string)",
    },
  ]);
});

test('an ambiguous alias fails the check even in a branch that is only tried', () => {
  const written = record('Y', [field('a', 'int'), field('b', 'int')]);
  expect(avro.registryAnswer(parsePair([renamed('X'), written], written)).refusals).toMatchObject([
    { code: 'UNEXPECTED_EXCEPTION' },
  ]);
  expect(avro.registryAccepts(parsePair([written, renamed('X')], written))).toBe(true);
});
