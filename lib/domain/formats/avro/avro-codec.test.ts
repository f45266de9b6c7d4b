import { describe, expect, test } from 'vitest';
import { enumOf, field, fixed, parseAvro, parsePair, record } from '@/test/avro-builders';
import { avroPair } from '@/test/avro-pairs';
import { avro } from './avro';
import { avroCodec } from './avro-codec';
import { sampleValuesOf } from './sample-values';

function roundTrip(schema: unknown, text: string) {
  const pair = parsePair(schema, schema);
  return avroCodec.decode(pair, avroCodec.encode(pair.writer, text));
}

test("bytes are Avro's", () => {
  const schema = parseAvro(record('A', [field('a', 'long'), field('b', ['null', { type: 'map', values: 'string' }])]));
  const bytes = avroCodec.encode(schema, '{"a": -65, "b": {"map": {"k": "é"}}}');
  expect(Buffer.from(bytes).toString('hex')).toBe('81010202026b04c3a900');
});

test.each([
  ['long', '-9223372036854775808'],
  ['double', '"NaN"'],
  [['null', { type: 'array', items: 'long' }, { type: 'map', values: 'long' }], '{"array":[9007199254740993]}'],
  [{ type: 'map', values: 'int' }, '{"__proto__":1}'],
  [
    record('my-team.A', [field('__proto__', 'int', { default: 'bad' }), field('constructor', enumOf('E', ['a b']))]),
    '{"__proto__":1,"constructor":"a b"}',
  ],
  [record('A', [field('a', fixed('F', 0)), field('b', { type: 'array', items: [] })]), '{"a":"","b":[]}'],
])('a value of %j comes back as it went in', (schema, text) => {
  expect(roundTrip(schema, text)).toBe(text);
});

test('a reader gets defaults, aliases and promotions', () => {
  const reader = `{"type": "record", "name": "A", "fields": [
    {"name": "b", "aliases": ["a"], "type": ["null", "string"]},
    {"name": "max", "type": ["long", "null"], "default": 9223372036854775807}]}`;
  const pair = {
    reader: avro.parse({ schema: reader }),
    writer: parseAvro(record('A', [field('a', 'bytes'), field('z', 'int')])),
  };
  expect(avroCodec.decode(pair, avroCodec.encode(pair.writer, '{"a": "Ã©", "z": 1}'))).toBe(
    '{"b":{"string":"é"},"max":{"long":9223372036854775807}}',
  );
});

test.each([
  ['{"a": 9223372036854775808}', 'a is 9223372036854775808, and its type is long.'],
  ['{}', 'a is missing'],
  ['[]', 'The record is []'],
  ['{"a"', "The record can't be read"],
])('the record %s is refused', (text, message) => {
  expect(() => roundTrip(record('A', [field('a', 'long')]), text)).toThrow(message);
});

test.each([
  ['string', [0x08, 0x61], 'end before the record'],
  [{ type: 'array', items: 'int' }, [0xfe, 0xff, 0xff, 0xff, 0x07], 'more items than its bytes can hold'],
  [['null', 'int'], [0x06], 'union index'],
])('corrupt bytes of %j are refused', (schema, bytes, message) => {
  expect(() => avroCodec.decode(parsePair(schema, schema), Uint8Array.from(bytes))).toThrow(message);
});

test('a generated record depends on its seed alone, and suits its logical types', () => {
  const fields = [
    field('id', { type: 'string', logicalType: 'uuid' }),
    field('at', { type: 'long', logicalType: 'timestamp-millis' }),
  ];
  const generate = (seed: number) => avroCodec.generate(parseAvro(record('A', fields)), seed);
  expect(generate(1)).toBe(generate(1));
  expect(generate(1)).not.toBe(generate(2));
  const { id, at } = JSON.parse(generate(1));
  expect(id).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
  expect(new Date(at).getUTCFullYear()).toBeGreaterThan(2018);
});

describe('of generated pairs', () => {
  const cases = Array.from({ length: 600 }, (_, seed) => {
    const texts = avroPair(seed);
    const pair = { reader: avro.parse({ schema: texts.reader }), writer: avro.parse({ schema: texts.writer }) };
    return { seed, pair, breakages: avro.breakages(pair) };
  });

  test('the readable ones decode generated records to values that suit the reader', () => {
    const readable = cases.filter(
      ({ pair, breakages }) =>
        breakages.length === 0 && sampleValuesOf(pair.writer).sizeOf(pair.writer.root) < Infinity,
    );
    expect(readable.length).toBeGreaterThan(150);
    for (const { seed, pair } of readable) {
      for (const recordSeed of [1, 2, 3]) {
        const bytes = avroCodec.encode(pair.writer, avroCodec.generate(pair.writer, recordSeed));
        expect(() => avroCodec.encode(pair.reader, avroCodec.decode(pair, bytes)), `seed ${seed}`).not.toThrow();
      }
    }
  });

  test('every counterexample is valid for the writer, and fails the reader', () => {
    let proved = 0;
    for (const { seed, pair, breakages } of cases) {
      for (const breakage of breakages.filter(({ effect }) => effect === 'fails')) {
        const example = avro.counterexample(pair, breakage);
        if (!example.found) continue;
        const bytes = avroCodec.encode(pair.writer, example.record);
        expect(() => avroCodec.decode(pair, bytes), `seed ${seed}`).toThrow();
        proved++;
      }
    }
    expect(proved).toBeGreaterThan(300);
  });

  test('the quick answer agrees with the explained one, and a remembered one with a fresh one', () => {
    for (const { seed, pair, breakages } of cases) {
      expect(avro.readable?.(pair), `seed ${seed}`).toBe(breakages.length === 0);
      const fresh = { reader: avro.parse(pair.reader.source), writer: avro.parse(pair.writer.source) };
      expect(avro.registryAccepts(pair), `seed ${seed}`).toBe(avro.registryAccepts(fresh));
    }
  });
});
