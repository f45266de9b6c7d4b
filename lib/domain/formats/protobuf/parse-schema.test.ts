import { describe, expect, test } from 'vitest';
import { describeType } from '@/lib/domain/schema/describe-type';
import { MAX_SCHEMA_BYTES } from '@/lib/domain/schema/limits';
import type { RecordType } from '@/lib/domain/schema/model';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { protobuf } from './protobuf';

const V3 = 'syntax = "proto3";\n';
const rootOf = (schema: string, root?: string) => protobuf.parse({ schema }, { root }).model.root as RecordType;
const fieldsOf = (schema: string) => rootOf(schema).fields;

describe('the model', () => {
  test.each([
    [
      `${V3} message M { int32 a = 1; optional int32 b = 2; M c = 3; repeated M d = 4; oneof o { int32 e = 5; } }`,
      'implicit optional optional implicit optional',
    ],
    [
      'message M { required int32 a = 1; optional int32 b = 2; optional int32 c = 3 [default = 1]; }',
      'required optional defaulted',
    ],
    [
      `edition = "2023"; option features.field_presence = IMPLICIT; message M { int32 a = 1;
        int32 b = 2 [features.field_presence = EXPLICIT]; int32 c = 3 [features = { field_presence: LEGACY_REQUIRED }]; }`,
      'implicit optional required',
    ],
    ['edition = "2024"; export message M { int32 a = 1; reserved old; }', 'optional'],
  ])('has the presence of the fields of %s', (schema, presences) => {
    expect(fieldsOf(schema).map(({ presence }) => presence)).toEqual(presences.split(' '));
  });

  test('has lists, maps, groups, oneofs and what is reserved', () => {
    const root = rootOf(`package shop; message M { reserved 9, 7 to 8, 20 to max; reserved "old";
      repeated fixed32 a = 1; map<string, M> b = 2; optional group Leg = 3 { optional bool ok = 1; } oneof o { bytes c = 4; } }`);
    expect(root).toMatchObject({
      name: 'shop.M',
      reserved: {
        numbers: [
          [7, 9],
          [20, 536870911],
        ],
        names: ['old'],
      },
      fields: [
        { name: 'a', number: 1, type: { kind: 'array', items: { bits: 32, unsigned: true, encoding: 'fixed' } } },
        { name: 'b', type: { kind: 'map', keys: { family: 'string' }, values: { name: 'shop.M' } } },
        { name: 'leg', type: { name: 'shop.M.Leg', fields: [{ name: 'ok' }] } },
        { name: 'c', oneOf: 'o' },
      ],
    });
  });

  test('resolves a name from the innermost scope outwards', () => {
    const schema = `${V3} package a.b; message M { T x = 1; .a.b.T y = 2; b . T z = 3; message T {} } message T {}`;
    expect(fieldsOf(schema).map(({ type }) => (type as RecordType).name)).toEqual(['a.b.M.T', 'a.b.T', 'a.b.T']);
  });

  test.each([
    'google.protobuf.Timestamp',
    'google.protobuf.Api',
    'google.type.Money',
    'google.type.Month',
    'confluent.type.Variant',
  ])('knows %s without an import', (name) => {
    expect(fieldsOf(`${V3} message M { ${name} a = 1; }`)[0]?.type).toMatchObject({ name, logicalType: name });
  });

  test.each([
    ['int64', '9223372036854775807', '9223372036854775807'],
    ['uint64', '0xFFFFFFFFFFFFFFFF', '18446744073709551615'],
    ['int32', '-010', '-8'],
    ['int32', '"5"', '5'],
    ['double', '1e-3', '0.001'],
    ['float', '-inf', '"-Infinity"'],
    ['bool', 'true', 'true'],
    ['string', String.raw`"a\tb" '\303\251\u00e9"'`, String.raw`"a\tbéé\""`],
    ['bytes', String.raw`"\xff"`, '"ÿ"'],
  ])('keeps the %s default %s', (type, literal, json) => {
    expect(fieldsOf(`message M { optional ${type} a = 1 [default = ${literal}]; }`)[0]?.default).toBe(json);
  });

  test('has options as attributes, and takes a doc from them', () => {
    const [field] = fieldsOf(`${V3} package shop; import "confluent/meta.proto";
      extend google.protobuf.FieldOptions { string unit = 5000; }
      message M { int64 a = 1 [(unit) = "ms", deprecated = true,
        (confluent.field_meta) = { doc: "Delay" tags: ["PII", "X"] params: [{ key: "scale", value: "2" }] }]; }`);
    expect(field?.doc).toBe('Delay');
    expect(Object.fromEntries(field?.attributes ?? [])).toEqual({
      'shop.unit': 'ms',
      deprecated: 'true',
      'confluent.field_meta.tags': '["PII","X"]',
      'confluent.field_meta.params.scale': '2',
    });
  });

  const commented = `${V3}// The order.
    message M { // Immutable.
      // Leading.
      int32 a = 1; // Trailing.
      /**
       * A block.
       */
      int32 b = 2;
      // Below.

      int32 c = 3; /* Before d. */ int32 d = 4 /* Inside. */;
      int32 e = 5;
      // Last.
    }`;

  test.each([
    ['a clean file', commented],
    ['CRLF and a byte-order mark', `\uFEFF${commented.replaceAll('\n', '\r\n')}`],
    ['bare CRs', commented.replaceAll('\n', '\r')],
  ])('gives each comment to its declaration in %s', (_, schema) => {
    const root = rootOf(schema);
    expect([root, ...root.fields].map(({ doc }) => doc)).toEqual([
      'The order.\nImmutable.',
      'Leading.\nTrailing.',
      'A block.\nBelow.',
      undefined,
      'Before d.\nInside.',
      'Last.',
    ]);
  });

  test('starts at the first message or the chosen one, and lists what that does not reach', () => {
    const schema = `${V3} package p; enum E { X = 0; } message A { B b = 1; } message B { message C {} }`;
    const names = (root?: string) => {
      const { model } = protobuf.parse({ schema }, { root });
      return [model.root as RecordType, ...model.unreached].map(({ name }) => name);
    };
    expect(names()).toEqual(['p.A', 'p.E', 'p.B.C']);
    expect(names('B.C')).toEqual(['p.B.C', 'p.E', 'p.A', 'p.B']);
    expect(names('p.B')[0]).toBe('p.B');
    expect(() => names('b')).toThrow('The schema has no message "b". Did you mean "B"?');
  });

  test('treats __proto__, constructor and keywords as ordinary names', () => {
    const fields = fieldsOf(
      `${V3} message __proto__ { __proto__ __proto__ = 1; string constructor = 2; int32 message = 3; }`,
    );
    expect(fields.map(({ name, type }) => `${describeType(type)} ${name}`)).toEqual([
      '__proto__ __proto__',
      'string constructor',
      'int32 message',
    ]);
  });
});

describe('bad input', () => {
  test.each([
    [`${V3}message M {\n  int32 a = 1\n}`, 'Expected ";", but found "}" (line 4, column 1)'],
    [`${V3}message M {\r\n  int32 a = ;`, 'Expected a field number, but found ";" (line 3, column 13)'],
    [`${V3}message M { int32 a = 0; }`, 'Expected a field number from 1 to 536870911, but found 0 (line 2, column 23)'],
    [`${V3}message M {`, 'Expected "}", but found the end of the file (line 2, column 12)'],
    [`${V3}message M { strng a = 1; }`, 'The type "strng" is not defined. Did you mean "string"? (line 2, column 13)'],
    [`${V3}message M { required int32 a = 1; }`, 'proto3 has no required fields (line 2, column 13)'],
    [`${V3}message M { map<float, M> a = 1; }`, 'Expected an integer type, bool or string, but found "float"'],
    ['message M { int32 a = 1; }', 'A proto2 field needs "optional", "required" or "repeated"'],
    ['syntax = "proto4";', 'Expected "proto2" or "proto3" (line 1, column 10)'],
    ['import "a.proto;\n', 'This string is never closed (line 1, column 8)'],
    ['\n /* a', 'This comment is never closed (line 2, column 2)'],
    ['{"type": "record"}', 'but found "{" (line 1, column 1)'],
    ['CgV4', 'neither .proto text nor a base64 FileDescriptorProto'],
    [' \n', 'The schema is empty'],
  ])('%s', (schema, message) => {
    expect(() => protobuf.parse({ schema })).toThrow(SchemaError);
    expect(() => protobuf.parse({ schema })).toThrow(message);
  });

  test('names a missing reference, and the reference that holds an error', () => {
    const schema = `${V3}import "shop/money.proto"; import "google/type/date.proto";\nmessage M { shop.Money a = 1; }`;
    expect(protobuf.neededReferences(schema)).toEqual(['shop/money.proto']);
    expect(() => protobuf.parse({ schema })).toThrow('Missing reference: "shop/money.proto" (line 3, column 13)');
    const references = [{ name: 'shop/money.proto', schema: '\nmessage {' }];
    expect(() => protobuf.parse({ schema, references })).toThrow('(shop/money.proto, line 2, column 9)');
  });

  test('takes 200 levels and refuses more', () => {
    const nested = (depth: number) => V3 + 'message M { M m = 1; '.repeat(depth) + '}'.repeat(depth);
    const schema = protobuf.parse({ schema: nested(200) });
    expect(protobuf.canonicalText(protobuf.parse({ schema: protobuf.print(schema) }))).toBe(
      protobuf.canonicalText(schema),
    );
    expect(() => rootOf(nested(50_000))).toThrow('nested more than 200 levels deep');
    expect(() => rootOf(`option (a) = ${'{ a '.repeat(50_000)}`)).toThrow('nested more than 200 levels deep');
  });

  test('takes a message with very many options and fields', () => {
    const lines = Array.from({ length: 40_000 }, (_, index) => `option (o${index}) = 1; M f${index} = ${index + 1};`);
    expect(fieldsOf(`${V3}message M { ${lines.join('\n')} }`)).toHaveLength(40_000);
  });

  test('takes 5 MB and refuses more, counted in bytes', () => {
    const fields = Array.from({ length: 100_000 }, (_, index) => `string field_${index} = ${index + 1};`).join('\n');
    const schema = `${V3}message M { ${fields} }//`.padEnd(MAX_SCHEMA_BYTES, 'x');
    expect(fieldsOf(schema)).toHaveLength(100_000);
    expect(() => fieldsOf(`${schema.slice(0, -1)}é`)).toThrow('larger than 5 MB');
  });
});
