import { expect, test } from 'vitest';
import { avro } from '@/lib/domain/meaning/findings.fixture';
import { checkContract } from './check-contract';

const DAY = 86_400_000;
const { model } = avro({ name: 'order_id', type: 'string' }, { name: 'email', type: 'string' });
const expiring = (days: number) => ({ 'cleanup.policy': 'delete', 'retention.ms': String(days * DAY) });
const unlimited = { 'cleanup.policy': 'delete', 'retention.ms': '-1' };
const compacted = { 'cleanup.policy': 'compact', 'retention.ms': String(DAY) };

const check = (contract, config = expiring(7), more = {}) =>
  checkContract(contract, {
    model,
    topics: [{ name: 'orders', config }],
    readers: [],
    successorExists: false,
    staleSources: [],
    ...more,
  });
const resultOf = (name: string, ...args: Parameters<typeof check>) =>
  check(...args).find((each) => each.check === name)?.result;

test('a contract that promises nothing has no checks', () => {
  expect(check({ description: 'An order.', replaySafe: true, retention: 'forever' })).toEqual([]);
});

test('a field that the schema lacks is named, with the nearest', () => {
  expect(check({ eventId: 'orderid', orderingKey: ['order_id'] })).toMatchObject([
    { result: 'broken', message: expect.stringContaining('Did you mean "order_id"?') },
  ]);
  expect(resultOf('fields', { eventId: 'order_id' })).toBe('holds');
  expect(resultOf('fields', { eventId: 'order_id' }, unlimited, { model: undefined })).toBe('unknown');
});

test.each([
  [expiring(7), 'holds'],
  [expiring(30), 'holds'],
  [expiring(31), 'broken'],
  [unlimited, 'broken'],
  [compacted, 'broken'],
  [{ ...compacted, 'cleanup.policy': 'compact,delete' }, 'holds'],
  [{}, 'unknown'],
])('30 days against %j', (config, result) => {
  expect(resultOf('retention', { retention: '30d' }, config)).toBe(result);
});

test('with no topic, retention is unknown', () => {
  expect(resultOf('retention', { retention: '30d' }, {}, { topics: [] })).toBe('unknown');
});

const byKey = { by: 'compaction', person: 'email' };

test.each([
  [{}, expiring(7), 'holds'],
  [{}, unlimited, 'broken'],
  [{}, compacted, 'broken'],
  [{}, {}, 'unknown'],
  [{ erasure: byKey, orderingKey: ['email'] }, compacted, 'holds'],
  [{ erasure: byKey, orderingKey: ['order_id'] }, compacted, 'broken'],
  [{ erasure: byKey, orderingKey: ['email', 'order_id'] }, compacted, 'broken'],
  [{ erasure: byKey, orderingKey: ['email'] }, expiring(7), 'broken'],
  [{ erasure: { by: 'expiry', person: 'email' }, orderingKey: ['email'] }, compacted, 'broken'],
])('personal data under %j on %j', (terms, config, result) => {
  expect(resultOf('erasure', { ...terms, fields: { email: { personal: true } } }, config)).toBe(result);
});

test('only a reader that replays breaks "not safe to replay", and the worst comes first', () => {
  const readers = [
    { service: 'mailer', serviceVersion: '2', replays: true },
    { service: 'archive', replays: false, replaysFrom: 1 },
    { service: 'billing', replays: false },
  ];
  expect(check({ replaySafe: false, retention: '30d' }, expiring(7), { readers })).toMatchObject([
    { result: 'broken', service: 'mailer' },
    { result: 'broken', service: 'archive' },
    { result: 'holds', check: 'retention' },
  ]);
  expect(resultOf('replay', { replaySafe: false }, expiring(7), { readers: readers.slice(2) })).toBe('holds');
});
