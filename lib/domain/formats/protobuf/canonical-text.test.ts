import { describe, expect, test } from 'vitest';
import { protobuf } from './protobuf';

const ORDER = `syntax = "proto3";
package shop;
import "confluent/meta.proto";
import "google/protobuf/timestamp.proto";
message Order {
  reserved 9 to 11;
  int64 total_cents = 1 [(confluent.field_meta) = { params: { key: "unit", value: "cents" } }];
  optional string note = 2;
  map<string, Line> lines = 3;
  oneof payer { string email = 4; Kind kind = 5; }
  google.protobuf.Timestamp placed_at = 6;
  message Line { repeated uint32 sizes = 1; }
  enum Kind { GUEST = 0; STAFF = 1; }
}
`;

const TRIP = String.raw`syntax = "proto2";
message Trip {
  required uint64 id = 1 [default = 18446744073709551615];
  optional float rate = 2 [default = 0.1];
  optional bytes salt = 3 [default = "\001\xff"];
  repeated group Leg = 4 { optional double km = 1 [default = -inf]; }
  extensions 100 to max;
}
extend Trip { optional string channel = 100; }
`;

// What protoc makes of the two texts.
const ORDER_DESCRIPTOR = [
  'CgdmLnByb3RvEgRzaG9wGhRjb25mbHVlbnQvbWV0YS5wcm90bxofZ29vZ2xlL3Byb3RvYnVmL3RpbWVzdGFtcC5wcm90byKcAwoFT3JkZXIS',
  'MwoLdG90YWxfY2VudHMYASABKANCEoJEDxINCgR1bml0EgVjZW50c1IKdG90YWxDZW50cxIXCgRub3RlGAIgASgJSAFSBG5vdGWIAQESLAoF',
  'bGluZXMYAyADKAsyFi5zaG9wLk9yZGVyLkxpbmVzRW50cnlSBWxpbmVzEhYKBWVtYWlsGAQgASgJSABSBWVtYWlsEiYKBGtpbmQYBSABKA4y',
  'EC5zaG9wLk9yZGVyLktpbmRIAFIEa2luZBI3CglwbGFjZWRfYXQYBiABKAsyGi5nb29nbGUucHJvdG9idWYuVGltZXN0YW1wUghwbGFjZWRB',
  'dBpKCgpMaW5lc0VudHJ5EhAKA2tleRgBIAEoCVIDa2V5EiYKBXZhbHVlGAIgASgLMhAuc2hvcC5PcmRlci5MaW5lUgV2YWx1ZToCOAEaHAoE',
  'TGluZRIUCgVzaXplcxgBIAMoDVIFc2l6ZXMiHAoES2luZBIJCgVHVUVTVBAAEgkKBVNUQUZGEAFCBwoFcGF5ZXJCBwoFX25vdGVKBAgJEAxi',
  'BnByb3RvMw==',
].join('');
const TRIP_DESCRIPTOR = [
  'CgdnLnByb3RvIqcBCgRUcmlwEiQKAmlkGAEgAigEOhQxODQ0Njc0NDA3MzcwOTU1MTYxNVICaWQSFwoEcmF0ZRgCIAEoAjoDMC4xUgRyYXRl',
  'EhwKBHNhbHQYAyABKAw6CFwwMDFcMzc3UgRzYWx0EhsKA2xlZxgEIAMoCjIJLlRyaXAuTGVnUgNsZWcaGwoDTGVnEhQKAmttGAEgASgBOgQt',
  'aW5mUgJrbSoICGQQgICAgAI6HwoHY2hhbm5lbBIFLlRyaXAYZCABKAlSB2NoYW5uZWw=',
].join('');

const canonical = (schema: string) => protobuf.canonicalText(protobuf.parse({ schema }));
const printed = (schema: string) => protobuf.print(protobuf.parse({ schema }));

describe('a proposal is recognised', () => {
  test.each([
    ['proto3', ORDER, ORDER_DESCRIPTOR],
    ['proto2', TRIP, TRIP_DESCRIPTOR],
  ])('as a %s descriptor, which prints the same too', (_, text, descriptor) => {
    expect(canonical(descriptor)).toBe(canonical(text));
    expect(canonical(`${descriptor}\n`)).toBe(canonical(text));
    expect(printed(descriptor)).toBe(printed(text));
  });

  test('once a registry has reordered, qualified and spelt it out', () => {
    const reprinted = `syntax = "proto3";
      package shop;
      import "google/protobuf/timestamp.proto";
      import "confluent/meta.proto";
      option java_package = "org.example";
      message Order {
        reserved 9, 10, 11;
        // A comment.
        int64 total_cents = 1 [json_name = "totalCents", (.confluent.field_meta).params = [{ value: "cents", key: "unit" }]];
        repeated .shop.Order.LinesEntry lines = 3;
        .google.protobuf.Timestamp placed_at = 6;
        oneof payer { string email = 4; .shop.Order.Kind kind = 5; }
        oneof _note { string note = 2; }
        enum Kind { GUEST = 0; STAFF = 1; }
        message LinesEntry { option map_entry = true; string key = 1; .shop.Order.Line value = 2; }
        message Line { repeated uint32 sizes = 1 [packed = true]; }
      }`;
    expect(canonical(reprinted)).toBe(canonical(ORDER));
  });
});

test.each([
  ['a name', ORDER, 'total_cents', 'total'],
  ['a type', ORDER, 'int64', 'uint64'],
  ['a number', ORDER, 'note = 2', 'note = 7'],
  ['presence', ORDER, 'optional string', 'string'],
  ['a custom option', ORDER, '"cents"', '"dollars"'],
  ["a map's key", ORDER, 'map<string', 'map<int32'],
  ['a symbol', ORDER, 'STAFF = 1', 'STAFF = 2'],
  ['what is reserved', ORDER, '9 to 11', '9 to 12'],
  ['the root', 'message A {} message B {}', 'message A {} message B {}', 'message B {} message A {}'],
  ["a closed enum's default", 'enum E { A = 0; B = 1; }', 'A = 0; B = 1;', 'B = 1; A = 0;'],
  ['the last digit of a default', TRIP, '551615', '551614'],
  ['an extension', TRIP, 'string channel', 'bytes channel'],
])('a change of %s is told apart', (_, schema, from, to) => {
  expect(canonical(schema.replace(from, to))).not.toBe(canonical(schema));
});

test('a reference counts, unless it is a copy of a built-in file', () => {
  const schema = 'import "a.proto"; message M { optional A a = 1; }';
  const withReferences = (...references: { name: string; schema: string }[]) =>
    protobuf.canonicalText(protobuf.parse({ schema, references }));
  const own = { name: 'a.proto', schema: 'message A {}' };
  const builtIn = { name: 'google/protobuf/empty.proto', schema: 'package google.protobuf; message Empty {}' };
  expect(withReferences(builtIn, own)).toBe(withReferences(own));
  expect(withReferences({ ...own, schema: 'message A { optional bool b = 1; }' })).not.toBe(withReferences(own));
});

test('printing gives one layout, with the comments', () => {
  const schema = `syntax="proto3";package p;enum E{X=0;/* None. */}
    message M{.p.E e=2;// Kind.
    oneof o{string s=1[deprecated=true];}}service S{rpc Go(M)returns(stream M);}`;
  expect(printed(schema)).toBe(`syntax = "proto3";

package p;

message M {
  oneof o {
    string s = 1 [deprecated = true];
  }
  // Kind.
  E e = 2;
}

enum E {
  // None.
  X = 0;
}

service S {
  rpc Go(M) returns (stream M);
}
`);
});
