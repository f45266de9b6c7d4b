import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { outcomeOf, readsBytesAsString } from '@/test/protobuf-loss';
import { protobufPairs } from '@/test/protobuf-pairs';
import { protobuf } from './protobuf';
import { protobufCodec } from './protobuf-codec';

const parse = (schema: string) => protobuf.parse({ schema });
const proto3 = (body: string) => parse(`syntax = "proto3"; ${body}`);
const roundTrip = (schema: ReturnType<typeof parse>, record: string) =>
  protobufCodec.decode({ reader: schema, writer: schema }, protobufCodec.encode(schema, record));

describe('against the real codec, on generated pairs', () => {
  const pairs = fc
    .sample(protobufPairs, { seed: 4, numRuns: 1200 })
    .map((texts) => ({ texts, pair: { reader: parse(texts.reader), writer: parse(texts.writer) } }))
    .map((each) => ({ ...each, breakages: protobuf.breakages(each.pair) }));

  test('a readable pair decodes generated records without loss', () => {
    const readable = pairs.filter(
      ({ pair: { reader, writer }, breakages }) =>
        breakages.length === 0 && !readsBytesAsString({ reader: reader.root, writer: writer.root }),
    );
    expect(readable.length).toBeGreaterThan(200);
    for (const { pair, texts } of readable) {
      for (let seed = 0; seed < 8; seed++) {
        const record = protobufCodec.generate(pair.writer, seed);
        expect(outcomeOf(pair, record), `${texts.writer}\n${texts.reader}\n${record}`).toBe('intact');
      }
    }
  });

  test('a counterexample really fails or garbles, for every rule', () => {
    const shown = new Set<string>();
    for (const { pair, texts, breakages } of pairs) {
      for (const breakage of breakages) {
        const example = protobuf.counterexample(pair, breakage);
        if (!example.found) {
          expect(example.why).toContain('only a zero value');
          continue;
        }
        const outcomes = example.error.includes('missing required') ? ['fails'] : ['fails', 'garbles'];
        const context = `${texts.writer}\n${texts.reader}\n${breakage.message}\n${example.record}`;
        expect(outcomes, context).toContain(outcomeOf(pair, example.record));
        shown.add(breakage.rule);
      }
    }
    expect([...shown].sort()).toEqual(protobuf.rules.map(({ id }) => id).sort());
  });

  test('a pair whose breakages only garble never fails to decode', () => {
    for (const { pair, texts, breakages } of pairs) {
      if (breakages.length === 0 || breakages.some(({ effect }) => effect === 'fails')) continue;
      if (readsBytesAsString({ reader: pair.reader.root, writer: pair.writer.root })) continue;
      for (let seed = 0; seed < 4; seed++) {
        const record = protobufCodec.generate(pair.writer, seed);
        expect(outcomeOf(pair, record), `${texts.writer}\n${texts.reader}\n${record}`).not.toBe('fails');
      }
    }
  });
});

test('writes the bytes that the encoding guide gives', () => {
  const schema = proto3('message M { int32 a = 1; string b = 2; repeated int32 c = 4; }');
  const bytes = protobufCodec.encode(schema, '{"a":150,"b":"hi","c":[3,270]}');
  expect(Buffer.from(bytes).toString('hex')).toBe('089601' + '12026869' + '2203038e02');
});

test('64-bit values keep their digits, bare or quoted, and as map keys', () => {
  const schema = proto3('message M { int64 low = 1; fixed64 high = 2; map<uint64, sint64> by_id = 3; }');
  const record =
    '{"low":-9223372036854775808,"high":"18446744073709551615","by_id":{"18446744073709551615":9007199254740993}}';
  expect(roundTrip(schema, record)).toBe(
    '{"low":"-9223372036854775808","high":"18446744073709551615","by_id":{"18446744073709551615":"9007199254740993"}}',
  );
});

test('__proto__ and constructor are ordinary fields and keys', () => {
  const schema = proto3('message M { string __proto__ = 1; map<string, int32> constructor = 2; }');
  const record = '{"__proto__":"a","constructor":{"__proto__":1}}';
  expect(roundTrip(schema, record)).toBe(record);
  expect(roundTrip(schema, '{}')).toBe('{}');
});

test('a record 200 messages deep is encoded and decoded', () => {
  const record = `${'{"next":'.repeat(200)}{}${'}'.repeat(200)}`;
  expect(roundTrip(proto3('message M { M next = 1; }'), record)).toBe(record);
});

test('a seed gives one record, and seeds differ', () => {
  const schema = proto3('message M { int64 a = 1; repeated string b = 2; M c = 3; google.protobuf.Struct d = 4; }');
  const records = Array.from({ length: 20 }, (_, seed) => protobufCodec.generate(schema, seed));
  expect(protobufCodec.generate(schema, 7)).toBe(records[7]);
  expect(new Set(records).size).toBeGreaterThan(15);
});

test.each([
  ['{"id":1,"nmae":"a"}', 'M has no field nmae. Did you mean "name"?'],
  ['{}', 'id is required.'],
  ['{"id":2147483648}', "id is int32, and can't hold 2147483648."],
  ['{"id":1,"name":5}', "name is string, and can't hold 5."],
  ['{"id":1,"name":"a","kind":"A"}', 'kind is a second member of the oneof who.'],
  ['{"id":1,"kind":7}', "kind is Kind, and can't hold 7."],
  ['{"id":1,"tags":"a"}', 'tags must be an array.'],
  ['{"@type":"N"}', 'The schema has no message "N".'],
  ['[]', 'A Protobuf record is a JSON object.'],
  ['{', 'The record is not JSON'],
])('refuses to encode %s', (record, problem) => {
  const schema = parse(`message M { required int32 id = 1; oneof who { string name = 2; Kind kind = 3; }
    repeated string tags = 4; } enum Kind { A = 0; }`);
  expect(() => protobufCodec.encode(schema, record)).toThrow(problem);
});

test('decoding names the required field that is missing', () => {
  const pair = { reader: parse('message M { required int32 id = 1; }'), writer: parse('message M {}') };
  expect(() => protobufCodec.decode(pair, new Uint8Array())).toThrow('Message missing required field: id');
});
