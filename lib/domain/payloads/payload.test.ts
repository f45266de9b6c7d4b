import { expect, test } from 'vitest';
import { parseSchema } from '@/lib/domain/formats/formats';
import { seededRandom } from '@/lib/domain/formats/seeded-random';
import { fileStemOf } from './fixtures';
import { generatePayloads } from './generate-payloads';
import { openPayload, wireFormatOf } from './payload';
import { avro, json, proto } from './payloads.fixture';
import { leavesOf } from './values';

const list = (items: unknown) => ({ type: 'array', items });
const SCHEMAS = {
  Avro: avro(
    { name: 'id', type: 'string' },
    { name: 'total', type: ['null', 'long', 'double'] },
    { name: 'nothings', type: list(list('null')) },
    { name: 'tags', type: { type: 'map', values: 'bytes' } },
    { name: 'kind', type: { type: 'enum', name: 'Kind', symbols: ['A', 'B'] } },
    { name: 'next', type: ['null', 'Order'] },
  ),
  Protobuf: proto(
    'string id = 1; repeated sint64 totals = 2; map<string, bytes> tags = 3; Order next = 4; repeated double rates = 5;',
  ),
  JSON: json({ id: { type: 'string' }, total: { type: 'integer' }, next: { $ref: '#' } }, { required: ['id'] }),
};
const HUGE = [
  [0xfe, 0xff, 0xff, 0xff, 0x07],
  [0xff, 0xff, 0xff, 0xff, 0x0f],
  [...Array<number>(9).fill(0xfe), 0x01],
  [0x01],
];

test.each(Object.entries(SCHEMAS))(
  '%s: a damaged body fails or decodes, and gives no more than its bytes can hold',
  (_, schema) => {
    const random = seededRandom(9);
    const bodies = generatePayloads(schema).payloads.map((payload) => [...wireFormatOf(payload, 1).subarray(5)]);
    let failed = 0;
    for (let round = 0; round < 1500; round++) {
      const bytes = [...(random.pick(bodies) ?? [])];
      const at = random.below(bytes.length);
      if (round % 3 === 0) bytes.length = at;
      else bytes.splice(at, 1, ...(round % 3 === 1 ? [random.below(256)] : (random.pick(HUGE) ?? [])));
      const payload = openPayload(schema, Uint8Array.from(bytes));
      if (payload) expect(leavesOf(payload).length).toBeLessThan(20_000);
      else failed++;
    }
    expect(failed).toBeGreaterThan(500);
    expect(bodies.every((bytes) => openPayload(schema, Uint8Array.from(bytes)))).toBe(true);
  },
);

const varint = (number: number): number[] =>
  number < 128 ? [number] : [(number % 128) + 128, ...varint(Math.floor(number / 128))];

test.each([
  ['an Avro string of a gigabyte', SCHEMAS.Avro, Buffer.from(varint(2 ** 31))],
  ['an Avro list of a billion nulls', SCHEMAS.Avro, Buffer.from([0, 0, 2, ...varint(2 ** 31), 0, 0, 0, 0, 0])],
  ['an Avro list of a billion longs', avro({ name: 'all', type: list('long') }), Buffer.from(varint(2 ** 31))],
  ['Avro nested 100,000 deep', avro({ name: 'next', type: ['null', 'Order'] }), Buffer.alloc(100_000, 2)],
  ['a Protobuf string of a gigabyte', SCHEMAS.Protobuf, Buffer.from([0, 0x0a, ...varint(2 ** 30)])],
  ['a packed Protobuf list of a gigabyte', SCHEMAS.Protobuf, Buffer.from([0, 0x2a, ...varint(2 ** 30)])],
  ['Protobuf groups nested 100,000 deep', SCHEMAS.Protobuf, Buffer.concat([Buffer.of(0), Buffer.alloc(100_000, 0x7b)])],
  ['a billion message indexes', SCHEMAS.Protobuf, Buffer.from(varint(2 ** 31))],
  ['JSON nested 100,000 deep', SCHEMAS.JSON, Buffer.from('{"id":"","next":'.repeat(100_000))],
  ["JSON that doesn't validate", SCHEMAS.JSON, Buffer.from('{"id":1}')],
])('%s fails', (_, schema, bytes) => {
  expect(openPayload(schema, bytes)).toBeUndefined();
});

test.each([
  ['First', '00'],
  ['Second', '0202'],
  ['Second.Inner', '040200'],
])("the Protobuf message %s has Confluent's indexes", (root, hex) => {
  const source = {
    schema:
      'syntax = "proto3"; package p; enum E { A = 0; } message First {} message Second { map<string, int32> m = 1; message Inner {} }',
  };
  const schema = parseSchema('PROTOBUF', source, { root });
  const wire = wireFormatOf({ schema, body: new Uint8Array(), value: {} }, 258);
  expect(wire.toString('hex')).toBe(`0000000102${hex}`);
  expect(openPayload(parseSchema('PROTOBUF', source), wire.subarray(5))?.schema.model.root).toMatchObject({
    name: `p.${root}`,
  });
});

test('every subject has a file name of its own, which is no path', () => {
  const subjects = [
    'orders-value',
    'Orders-value',
    '../orders',
    '..\\orders',
    '-rf',
    ':.ctx:a',
    '注文',
    '発注',
    'x'.repeat(999),
    'x'.repeat(998),
  ];
  const stems = subjects.map(fileStemOf);
  expect(stems[0]).toBe('orders-value');
  expect(new Set(stems).size).toBe(subjects.length);
  for (const stem of stems) expect(stem).toMatch(/^[a-z\d_][a-z\d_~-]{0,89}$/);
});
