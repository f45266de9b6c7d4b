import { expect, test } from 'vitest';
import type { Source } from '@/lib/domain/formats/format';
import { protobuf } from './protobuf';

const file =
  (syntax: string) =>
  (fields: string, rest = '') =>
    `syntax = "${syntax}"; message M { ${fields} } ${rest}`;
const [v2, v3] = [file('proto2'), file('proto3')];
const parse = (source: string | Source) => protobuf.parse(typeof source === 'string' ? { schema: source } : source);

function refusals(writer: string | Source, reader: string | Source) {
  const answer = protobuf.registryAnswer({ reader: parse(reader), writer: parse(writer) });
  return answer.refusals.map(({ code, path }) => `${code} ${path}`.trim());
}

test.each([
  ['the package changes', 'package a; message M {}', 'package b; message M {}', ['PACKAGE_CHANGED']],
  [
    'an unused nested message goes',
    v3('', 'message N { message O {} }'),
    v3('', 'message N {}'),
    ['MESSAGE_REMOVED N'],
  ],
  [
    'a map entry goes',
    v3('message E { option map_entry = true; string key = 1; M value = 2; } repeated E e = 1;'),
    v3(''),
    [],
  ],
  ['an enum goes', v3('E e = 1; enum E { X = 0; }'), v3('bool e = 1;'), []],
  ['a required group comes', v2(''), v2('required group G = 1 {}'), []],
  ['the last of two fields with one number fits', v3('string a = 1; int32 b = 1;'), v3('int32 c = 1;'), []],
  ['a reserved number is used', v3('reserved 1;'), v3('reserved 1; int32 a = 1;'), []],
  ['one label is spelt out', v3('int32 a = 1;'), v3('repeated int32 a = 1;'), []],
  [
    'both labels are spelt out',
    v3('optional int32 a = 1;'),
    v3('repeated int32 a = 1;'),
    ['FIELD_NUMERIC_LABEL_CHANGED a'],
  ],
  ['a string becomes required', v2('optional string a = 1;'), v2('required string a = 1;'), []],
  ['bytes become a message', v3('bytes a = 1;'), v3('M a = 1;'), ['FIELD_KIND_CHANGED a']],
  ['a map key changes', v3('map<int32, M> a = 1;'), v3('map<string, M> a = 1;'), ['FIELD_SCALAR_KIND_CHANGED a']],
  ['a field moves to a oneof and changes', v2('required int32 a = 1;'), v2('oneof o { string a = 1; }'), []],
  [
    'two fields move to a oneof',
    v3('int32 a = 1; int32 b = 2;'),
    v3('oneof o { int32 a = 1; int32 b = 2; }'),
    ['MULTIPLE_FIELDS_MOVED_TO_ONEOF a'],
  ],
  [
    'a field joins a oneof',
    v3('int32 a = 1; oneof o { int32 b = 2; }'),
    v3('oneof p { int32 a = 1; int32 b = 2; }'),
    ['FIELD_MOVED_TO_EXISTING_ONEOF a'],
  ],
  [
    'a member leaves a oneof',
    v3('oneof o { int32 a = 1; int32 b = 2; }'),
    v3('oneof o { int32 a = 1; } int32 b = 2;'),
    ['ONEOF_FIELD_REMOVED b'],
  ],
  ['a oneof is renamed and changed', v3('oneof o { int32 a = 1; }'), v3('oneof p { string a = 1; }'), []],
  [
    'a member becomes required',
    v2('oneof o { int32 a = 1; }'),
    v2('required int32 a = 1;'),
    ['REQUIRED_FIELD_ADDED a'],
  ],
])('when %s', (_, writer, reader, expected) => {
  expect(refusals(writer, reader)).toEqual(expected);
});

test('an import is compared where it is used, whatever its package and name', () => {
  const source = (name: string, body: string) => ({
    schema: `syntax = "proto3"; import "${name}.proto"; message M { ${name}.Money total = 1; }`,
    references: [{ name: `${name}.proto`, schema: `syntax = "proto3"; package ${name}; ${body}` }],
  });
  const writer = source('a', 'message Money { int64 cents = 1; } message Unused {}');
  expect(refusals(writer, source('b', 'message Money { int64 cents = 1; }'))).toEqual([]);
  expect(refusals(writer, source('b', 'message Money { double cents = 1; }'))).toEqual([
    'FIELD_SCALAR_KIND_CHANGED total.cents',
    'FIELD_NAMED_TYPE_CHANGED total',
  ]);
});

test("a writer's message that is being compared passes against an imported namesake", () => {
  const reader = {
    schema: 'syntax = "proto3"; import "o.proto"; message M { other.M next = 1; int32 a = 2; }',
    references: [{ name: 'o.proto', schema: 'syntax = "proto3"; package other; message M { string a = 2; }' }],
  };
  expect(refusals(v3('M next = 1; int32 a = 2;'), reader)).toEqual([]);
});

test('editions have no verdict, and get the sound answer', () => {
  const writer = parse(v3('int64 a = 1;'));
  const answerTo = (type: string) =>
    protobuf.registryAnswer({ writer, reader: parse(`edition = "2023"; message M { ${type} a = 1; }`) });
  expect(answerTo('int64')).toEqual({ compatible: true, refusals: [], noVerdict: expect.stringContaining('editions') });
  expect(answerTo('int32')).toMatchObject({
    compatible: false,
    refusals: [{ code: 'protobuf/integer-narrowed', path: 'a' }],
  });
});

test('a proposal must define what it extends and what its services exchange', () => {
  const schema = parse(
    v2('', 'extend Gone { optional int32 x = 1; } service S { rpc Go(stream Lost) returns (google.protobuf.Empty); }'),
  );
  expect(protobuf.proposalRefusals(schema).map(({ message }) => message)).toEqual([
    'the message Gone is not defined in the schema or its references',
    'the message Lost is not defined in the schema or its references',
  ]);
});
