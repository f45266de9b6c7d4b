import { expect, test } from 'vitest';
import { avro, fieldGist, findingsOf, gistOf, proto } from '../findings.fixture';

const typed = (type: string, more: object) => ({ type: { type, ...more } });
const logical = (logicalType: string, type = 'long') => typed(type, { logicalType });
const decimal = (precision: number, scale?: number) => typed('bytes', { logicalType: 'decimal', precision, scale });
const connect = (name: string, more = {}) => typed('long', { 'connect.name': name, ...more });

test.each([
  [
    logical('timestamp-millis'),
    logical('local-timestamp-millis'),
    'time-type-changed: timestamp-millis → local-timestamp-millis',
  ],
  [logical('timestamp-millis'), {}, 'time-type-changed: timestamp-millis → long'],
  [logical('date', 'int'), logical('time-millis', 'int'), 'time-type-changed: date → time-millis'],
  [
    connect('io.debezium.time.MicroTime'),
    connect('io.debezium.time.MicroTimestamp'),
    expect.stringContaining('time-type-changed'),
  ],
  [decimal(9, 2), decimal(9, 4), 'decimal-scale-changed: scale 2 → 4'],
  [decimal(9), decimal(9, 2), 'decimal-scale-changed: scale 0 → 2'],
  [decimal(9, 2), { type: 'bytes' }, 'logical-type-changed: decimal → bytes'],
  [{ timezone: 'UTC' }, { timezone: 'Europe/Paris' }, 'attribute-changed: timezone: UTC → Europe/Paris'],
  [{ type: 'long' }, { type: 'double' }, 'lossy-number: long → double'],
  [{ type: 'int' }, { type: 'float' }, 'lossy-number: int → float'],
  [{ type: 'int' }, { type: ['float', 'long'] }, 'lossy-number: int → float'],
  [{ type: ['string', 'long'] }, { type: ['string', 'double'] }, 'lossy-number: long → double'],
  [
    { type: { type: 'array', items: 'int' } },
    { type: { type: 'array', items: 'double' } },
    'lossy-number: int → double',
  ],
  [{ type: 'bytes' }, { type: 'string' }, 'bytes-and-text: bytes → string'],
  [{ default: 1 }, { default: 2 }, 'default-changed: default 1 → 2'],
  [{ type: 'long' }, { type: ['null', 'long'], default: null }, 'presence-changed: always there → may be missing'],
  [{ name: 'is_open' }, { name: 'is_closed' }, 'name-says-otherwise: is_open → is_closed'],
])('%j → %j', (before, after, gist) => {
  expect(fieldGist(before, after)).toEqual([gist]);
});

test.each([
  [logical('timestamp-millis'), connect('org.apache.kafka.connect.data.Timestamp')],
  [logical('timestamp-millis'), { doc: 'Milliseconds since the epoch.' }],
  [decimal(9, 2), decimal(18, 2)],
  [{ type: 'string' }, logical('uuid', 'string')],
  [{ type: 'string' }, typed('string', { 'avro.java.string': 'String' })],
  [{ timezone: 'UTC' }, { timezone: 'Etc/GMT' }],
  [{ owner: 'shop' }, { owner: 'payments' }],
  [{ type: 'int' }, { type: 'long' }],
  [{ type: 'int' }, { type: ['long', 'float'] }],
  [{ type: 'float' }, { type: 'double' }],
  [{}, { default: 5 }],
  [{ default: 5 }, {}],
  [
    { type: { type: 'map', values: 'int' }, default: { a: 1, b: 2 } },
    { type: { type: 'map', values: 'int' }, default: { b: 2, a: 1 } },
  ],
  [{ name: 'shelf' }, { name: 'location' }],
])('%j → %j is no change', (before, after) => {
  expect(fieldGist(before, after)).toEqual([]);
});

test.each([
  ['int32 a = 1;', 'sint32 a = 1;', 'integer-encoding-changed', '1250 will be read as 625.'],
  ['sint64 a = 1;', 'int64 a = 1;', 'integer-encoding-changed', '1250 will be read as 2500.'],
  ['int32 a = 1;', 'uint32 a = 1;', 'integer-encoding-changed', '-1 will be read as 4294967295.'],
  ['fixed64 a = 1;', 'sfixed64 a = 1;', 'integer-encoding-changed', '18446744073709551615 will be read as -1.'],
  ['int64 a = 1;', 'int32 a = 1;', 'lossy-number', '4294967297 will be read as 1.'],
  ['map<string, string> a = 1;', 'map<string, bytes> a = 1;', 'bytes-and-text', 'UTF-8'],
  ['map<int32, string> a = 1;', 'map<uint32, string> a = 1;', 'integer-encoding-changed', '4294967295'],
  ['int32 a = 1;', 'bool a = 1;', 'value-reinterpreted', 'true'],
  ['int32 a = 1;', 'enum E { A = 0; } E a = 1;', 'value-reinterpreted', 'symbol'],
  ['string a = 1;', 'repeated string a = 1;', 'value-reinterpreted', 'keeps the last'],
  ['double a = 1;', 'optional double a = 1;', 'presence-changed', 'zero'],
  ['google.protobuf.Timestamp a = 1;', 'google.protobuf.Duration a = 1;', 'time-type-changed', 'a duration'],
  ['string coupon = 1;', 'string referrer = 1;', 'number-reused', 'written as coupon will be read as referrer'],
  ['string buyer_id = 1;', 'string cart_id = 1;', 'number-reused', 'the number 1'],
  ['string note = 1;', 'string note = 2;', 'rename-loses-data', 'no error'],
])('Protobuf: %s → %s', (before, after, rule, effect) => {
  expect(findingsOf(proto(before), proto(after))).toMatchObject([
    { rule: `meaning/${rule}`, effect: expect.stringContaining(effect) },
  ]);
});

test.each([
  ['int32 a = 1;', 'int64 a = 1;'],
  ['uint32 a = 1;', 'int64 a = 1;'],
  ['string shelf = 1;', 'string shelf_code = 1;'],
  ['int32 item_cnt = 1;', 'int32 item_count = 1;'],
  ['string zip = 1;', 'string postcode = 1;'],
  [
    '// Who asked for the order to be sent.\nstring a = 1;',
    '// Who asked for the order to be sent.\nstring requester = 1;',
  ],
  ['int64 total = 1; // In cents.', 'int64 total = 1;'],
  ['string a = 1; string b = 2;', 'string a = 1; reserved 2;'],
])('Protobuf: %s → %s is no change', (before, after) => {
  expect(gistOf(proto(before), proto(after))).toEqual([]);
});

test('a rename with no alias loses data only where a reader says nothing', () => {
  const nullable = (name: string) => avro({ name, type: ['null', 'string'], default: null });
  expect(gistOf(nullable('note'), nullable('note_text'))).toEqual(['rename-loses-data: note → note_text']);
  expect(gistOf(avro({ name: 'note', type: 'string' }), avro({ name: 'note_text', type: 'string' }))).toEqual([]);
});
