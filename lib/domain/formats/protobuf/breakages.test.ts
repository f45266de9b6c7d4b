import { describe, expect, test } from 'vitest';
import { protobuf } from './protobuf';

const parse = (schema: string, root?: string) => protobuf.parse({ schema }, { root });
const file =
  (syntax: string) =>
  (fields: string, rest = '') =>
    `syntax = "${syntax}"; message M { ${fields} } ${rest}`;
const [v2, v3] = [file('proto2'), file('proto3')];
const edition = (fields: string) => `edition = "2023"; message M { ${fields} }`;

function summary(writer: string, reader: string, roots: { reader?: string; writer?: string } = {}) {
  const pair = { reader: parse(reader, roots.reader), writer: parse(writer, roots.writer) };
  const breakages = protobuf.breakages(pair);
  expect(protobuf.readable?.(pair)).toBe(breakages.length === 0);
  return breakages.map(({ rule, path, effect }) => `${rule.replace('protobuf/', '')} ${effect} ${path}`);
}

test.each([
  ['a field is removed', v3('int32 a = 1; string b = 2;'), v3('int32 a = 1;')],
  ['a required field is removed', v2('required int32 a = 1;'), v2('')],
  ['a field is renamed', v3('int32 a = 1;'), v3('int32 b = 1;')],
  ['an integer widens', v3('int32 a = 1; sint32 b = 2; bool c = 3;'), v3('int64 a = 1; sint64 b = 2; uint32 c = 3;')],
  ['a value becomes a list', v3('int32 a = 1;'), v3('repeated int32 a = 1;')],
  [
    'the type of a group is used as a message',
    v2('optional group G = 1 {} optional G a = 2;'),
    v2('optional M a = 2;'),
  ],
  ['packing changes', v2('repeated int32 a = 1;'), v3('repeated int32 a = 1;')],
  ['the writer has another message', v3('int32 a = 1;', 'message N {}'), v3('int32 a = 1;')],
  ['the writer has another message first', 'message N { optional string a = 1; } message M {}', v3('int32 a = 1;')],
  ['a message is renamed', v3('A a = 1;', 'message A { int32 x = 1; }'), v3('B a = 1;', 'message B { int32 x = 1; }')],
  ['an open enum lacks a value', v3('E a = 1;', 'enum E { X = 0; Y = 1; }'), v3('E a = 1;', 'enum E { X = 0; }')],
  ['a oneof is dissolved', v3('oneof o { int32 a = 1; int32 b = 2; }'), v3('int32 a = 1; int32 b = 2;')],
  ['a map is read as a list', v3('map<string, int32> a = 1;'), v3('repeated E a = 1;', 'message E { string k = 1; }')],
  ['only the meaning may change', v3('int32 a = 1; bytes b = 2;'), v3('uint32 a = 1; string b = 2;')],
])('readable when %s', (_, writer, reader) => {
  expect(summary(writer, reader)).toEqual([]);
});

test.each([
  [v2(''), v2('required int32 a = 1;'), 'required-field-missing fails a'],
  [v3('string a = 1;'), v2('required string a = 1;'), 'required-field-may-be-absent fails a'],
  [
    edition('int32 a = 1;'),
    edition('int32 a = 1 [features.field_presence = LEGACY_REQUIRED];'),
    'required-field-may-be-absent fails a',
  ],
  [v3('int32 a = 1;'), v3('sint32 a = 1;'), 'encoding-changed garbles a'],
  [v3('int32 a = 1;'), v3('string a = 1;'), 'encoding-changed garbles a'],
  [v3('bytes a = 1;'), v3('M a = 1;'), 'encoding-changed fails a'],
  [v2('optional group A = 1 {}'), v2('optional M a = 1;'), 'encoding-changed garbles a'],
  [v3('int64 a = 1;'), v3('int32 b = 1;'), 'integer-narrowed garbles b'],
  [v3('map<int32, string> a = 1;'), v3('map<bool, string> a = 1;'), 'integer-narrowed garbles a'],
  [v2('optional int32 a = 1;'), v2('optional E a = 1;', 'enum E { X = 0; }'), 'closed-enum-lacks-value garbles a'],
  [
    v2('required E a = 1;', 'enum E { X = 0; Y = 1; }'),
    v2('required E a = 1;', 'enum E { X = 0; }'),
    'closed-enum-lacks-value fails a',
  ],
  [v3('repeated string a = 1;'), v3('string a = 1;'), 'list-collapsed garbles a'],
  [v3('int32 a = 1;'), v2('optional int32 a = 1 [default = 5];'), 'zero-read-as-default garbles a'],
  [
    v3('map<string, A> a = 1;', 'message A { int64 x = 1; }'),
    v3('map<string, B> a = 1;', 'message B { int32 y = 1; }'),
    'integer-narrowed garbles a.y',
  ],
  [v3('message N { int64 x = 1; }'), v3('message N { int32 x = 1; }'), 'integer-narrowed garbles M.N.x'],
  ['message Old { optional int64 a = 1; }', v3('int32 a = 1;'), 'integer-narrowed garbles a'],
  [
    v2('extensions 5;', 'extend M { optional int64 x = 5; }'),
    v2('optional int32 x = 5;'),
    'integer-narrowed garbles x',
  ],
])('%s read by %s', (writer, reader, expected) => {
  expect(summary(writer, reader)).toEqual([expected]);
});

test('each field that shares a oneof may be the one that is lost', () => {
  expect(summary(v3('int32 a = 1; int32 b = 2;'), v3('oneof o { int32 a = 1; int32 b = 2; int32 c = 3; }'))).toEqual([
    'oneof-keeps-one garbles a',
    'oneof-keeps-one garbles b',
  ]);
});

test('a chosen root leaves the other messages out', () => {
  const [writer, reader] = [
    v3('int64 a = 1;', 'message N { int64 b = 1; }'),
    v3('int32 a = 1;', 'message N { int32 b = 1; }'),
  ];
  expect(summary(writer, reader)).toEqual(['integer-narrowed garbles a', 'integer-narrowed garbles N.b']);
  expect(summary(writer, reader, { reader: 'N' })).toEqual(['integer-narrowed garbles b']);
  expect(summary(writer, reader, { writer: 'M' })).toEqual(['integer-narrowed garbles a']);
});

describe('a counterexample', () => {
  function exampleOf(writer: string, reader: string) {
    const pair = { reader: parse(reader), writer: parse(writer) };
    return protobuf.breakages(pair).map((breakage) => protobuf.counterexample(pair, { ...breakage }));
  }

  test("holds only the way to the field and what is required, in the writer's names", () => {
    const withTotal = (type: string, name: string) =>
      v2(
        `required bool ok = 1; optional string note = 2; repeated L ${name} = 3;`,
        `message L { optional ${type} total = 1; }`,
      );
    expect(exampleOf(withTotal('int64', 'lines'), withTotal('int32', 'items'))).toEqual([
      {
        found: true,
        record: '{"ok":true,"lines":[{"total":"4294967296"}]}',
        error: 'The reader cuts total short, and takes 4294967296 for 0.',
      },
    ]);
  });

  test('says why none can be built', () => {
    expect(exampleOf(v2('required M self = 1;'), v2('required int32 id = 2;'))).toEqual([
      { found: false, why: expect.stringContaining('endless') },
    ]);
  });
});

test('a ring of 20,000 messages that each share the next is followed once', () => {
  const size = 20_000;
  const ring = (last: string) =>
    Array.from({ length: size }, (_, index) => {
      const next = `T${(index + 1) % size}`;
      return `message T${index} { ${next} a = 1; ${next} b = 2; ${index === size - 1 ? last : ''} }`;
    }).join('\n');
  const source = (last: string) => ({
    schema: 'syntax = "proto3"; import "ring.proto"; message M { T0 t = 1; }',
    references: [{ name: 'ring.proto', schema: `syntax = "proto3"; ${ring(last)}` }],
  });
  const pair = { reader: protobuf.parse(source('sint32 x = 3;')), writer: protobuf.parse(source('int32 x = 3;')) };
  const breakages = protobuf.breakages(pair);
  expect(breakages.map(({ path }) => path)).toEqual([`t.${'a.'.repeat(size - 1)}x`]);
  expect(breakages.map((breakage) => protobuf.counterexample(pair, breakage).found)).toEqual([false]);
  expect(protobuf.registryAccepts(pair)).toBe(false);
  expect(pair.reader.model.unreached).toEqual([]);
});
