import { describe, expect, test } from 'vitest';
import { align } from '@/lib/domain/diff/align';
import { findFindings } from '@/lib/domain/meaning/find-findings';
import { generatePayloads } from '../generate-payloads';
import { avro, checksOf, json, proto, real } from '../payloads.fixture';
import { MASK } from './payload-check';
import { runChecks } from './run-checks';

const id = { name: 'id', type: 'string' };
const total = { name: 'total', type: 'long' };
const contract = { eventId: 'id' };
const closed = { additionalProperties: false };
const jsonId = { id: { type: 'string' } };
const BIG = '9007199254740993';

// In order: new reads old, old reads new, new reads new, replay, unknown fields, defaults, identity.
test.each([
  [
    'Avro: a nullable field',
    avro(id),
    avro(id, { name: 'note', type: ['null', 'string'], default: null }),
    'passed passed passed passed passed passed passed',
  ],
  [
    'Avro: a default that invents a fact',
    avro(id),
    avro(id, { name: 'currency', type: 'string', default: 'USD' }),
    'passed passed passed passed passed attention passed',
  ],
  ['Avro: a field with no default', avro(id), avro(id, total), 'failed passed passed failed passed passed passed'],
  ['Avro: a required field removed', avro(id, total), avro(id), 'passed failed passed passed passed passed passed'],
  [
    'Avro: int to long',
    avro(id, { ...total, type: 'int' }),
    avro(id, total),
    'passed failed passed passed skipped passed passed',
  ],
  [
    'Avro: the event id renamed with no alias',
    avro({ ...id, default: '' }),
    avro({ name: 'order_id', type: 'string', default: '' }),
    'passed passed passed passed passed attention failed',
  ],
  [
    'Avro: a changed default',
    avro(id, { ...total, default: 0 }),
    avro(id, { ...total, default: 1 }),
    'passed passed passed passed passed attention passed',
  ],
  [
    'Protobuf: a new field',
    proto('string id = 1;'),
    proto('string id = 1; int64 total = 2;'),
    'passed passed passed passed passed passed passed',
  ],
  [
    'Protobuf: a rename',
    proto('string id = 1; int64 total = 2;'),
    proto('string id = 1; int64 amount = 2;'),
    'passed passed passed passed passed passed passed',
  ],
  [
    'Protobuf: a removed field',
    proto('string id = 1; int64 total = 2;'),
    proto('string id = 1; reserved 2;'),
    'passed passed passed passed passed attention passed',
  ],
  [
    'Protobuf: another encoding',
    proto('string id = 1; int64 total = 2;'),
    proto('string id = 1; sint64 total = 2;'),
    'failed failed passed failed passed passed passed',
  ],
  [
    'Protobuf: the event id renumbered',
    proto('string id = 1;'),
    proto('string id = 2;'),
    'failed failed passed failed passed attention failed',
  ],
  [
    'JSON: a property in a closed object',
    json(jsonId, closed),
    json({ ...jsonId, total: { type: 'integer' } }, closed),
    'passed failed passed passed skipped passed passed',
  ],
  [
    'JSON: a newly required property',
    json(jsonId),
    json(jsonId, { required: ['id'] }),
    'failed passed passed failed skipped passed passed',
  ],
  ['a change of format', avro(id), proto('string id = 1;'), 'failed failed passed failed skipped skipped skipped'],
])('%s', (_, before, after, outcomes) => {
  expect(checksOf(before, after, { contract }).outcomes).toBe(outcomes);
});

test.each([
  ['Avro', avro(total), avro(total, { name: 'currency', type: 'string', default: 'USD' }), '"USD"'],
  ['Protobuf', proto('int64 total = 1;'), proto('int64 total = 1; string currency = 2;'), '""'],
  [
    'JSON',
    json({ total: { type: 'integer' } }),
    json({ total: { type: 'integer' }, currency: { type: 'string', default: 'USD' } }),
    '"USD"',
  ],
])('%s keeps 64-bit digits, and marks the default that it fills in', (_, before, after, filled) => {
  const options = {
    payloads: [real(before, `{"total":${BIG}}`)],
    contract: { fields: { total: { personal: false } } },
  };
  const check = checksOf(before, after, options)['new-reads-old'];
  expect(check.payloads).toEqual({ real: 1, generated: 0 });
  expect(check.trials[0]?.rows).toMatchObject([
    { place: 'total', written: BIG, read: BIG, state: 'same' },
    { place: 'currency', read: filled, state: 'default' },
  ]);
});

test('a long that becomes a double is shown losing its last digit', () => {
  const options = {
    payloads: [real(avro(total), `{"total":${BIG}}`)],
    contract: { fields: { total: { personal: false } } },
  };
  const check = checksOf(avro(total), avro({ ...total, type: 'double' }), options)['new-reads-old'];
  expect(check.outcome).not.toBe('passed');
  expect(check.trials[0]?.rows).toMatchObject([{ written: BIG, read: '9007199254740992', state: 'changed' }]);
});

test('a value that decodes, and changes its unit, is no pass', () => {
  const [before, after] = [avro({ ...total, doc: 'In cents.' }), avro({ ...total, doc: 'In dollars.' })];
  const findings = findFindings({ before, after, alignment: align({ before: before.model, after: after.model }) });
  expect(checksOf(before, after, { findings })['new-reads-old']).toMatchObject({
    outcome: 'attention',
    notes: ['total: cents → dollars.'],
  });
});

test('one rare symbol among many is found', () => {
  const status = (count: number) => ({
    name: 'status',
    type: { type: 'enum', name: 'Status', symbols: Array.from({ length: count }, (_, n) => `S${n}`) },
  });
  expect(checksOf(avro(status(500)), avro(status(501)))['old-reads-new'].trials[0]?.error).toBe('No match for S500');
});

test('the replay fails where only the oldest version lacks a field', () => {
  const checks = checksOf(avro(id, { ...total, default: 0 }), avro(id, total), { oldest: avro(id) });
  expect([checks['new-reads-old'].outcome, checks.replay.outcome]).toEqual(['passed', 'failed']);
});

test.each([
  ['Avro', avro(id), avro(id, { ...total, default: 0 }), 'vanish'],
  ['Protobuf', proto('string id = 1;'), proto('string id = 1; int64 total = 2;'), 'survive'],
  ['JSON', json(jsonId), json({ ...jsonId, total: { type: 'integer' } }), 'survive'],
])("%s's unknown fields are held to the contract", (_, before, after, fate) => {
  for (const unknownFields of ['survive', 'vanish'] as const) {
    const { outcome } = checksOf(before, after, { contract: { unknownFields } })['unknown-fields'];
    expect(outcome).toBe(unknownFields === fate ? 'passed' : 'failed');
  }
});

test('a default that the contract explains raises no doubt', () => {
  const after = avro(id, { name: 'currency', type: 'string', default: 'USD' });
  const fields = { currency: { defaultMeans: 'We sold only in dollars.' } };
  expect(checksOf(avro(id), after, { contract: { fields } }).defaults).toMatchObject({
    outcome: 'passed',
    notes: ['currency is "USD" when the proposal reads v2. By the contract: We sold only in dollars.'],
  });
});

test.each([
  ['id-in-headers', avro({ ...id, doc: 'The order.' }), 'passed'],
  ['id-in-bytes', avro({ ...id, doc: 'The order.' }), 'failed'],
  ['id-in-headers', avro(id, { ...total, default: 0 }), 'failed'],
] as const)('a key with its %s', (keyUse, after, outcome) => {
  expect(checksOf(avro(id), after, { keyUse }).identity.outcome).toBe(outcome);
});

test('a first version is only read back', () => {
  const after = { name: 'the proposal', schema: avro(id), ...generatePayloads(avro(id)) };
  const { checks } = runChecks({ after, oldest: 'None is retained.', findings: [], contract: {}, keyUse: 'none' });
  expect(checks.filter(({ outcome }) => outcome !== 'skipped').map((check) => check.id)).toEqual(['new-reads-new']);
});

describe('a real value is masked unless the contract clears its field', () => {
  const email = { name: 'email', type: 'string' };
  const buyer = (type: unknown) => ({
    name: 'buyer',
    type: { type: 'record', name: 'Buyer', fields: [{ name: 'email', type }] },
  });
  const kind = (...symbols: string[]) => ({ name: 'kind', type: { type: 'enum', name: 'Kind', symbols } });
  const tags = { name: 'tags', type: { type: 'map', values: 'int' } };
  const fields = { id: { personal: false }, buyer: { personal: false }, 'buyer.email': { personal: true } };

  test.each([
    ['a field of which nothing is said', avro(email), avro(email), '{"email":"SECRET"}'],
    ['a field read under a cleared name', avro(email), avro({ ...id, aliases: ['email'] }), '{"email":"SECRET"}'],
    ['a number read under a cleared name', proto('string email = 1;'), proto('string id = 1;'), '{"email":"SECRET"}'],
    ['personal data in a cleared record', avro(buyer('string')), avro(buyer('bytes')), '{"buyer":{"email":"SECRET"}}'],
    ['that record, dropped whole', avro(buyer('string')), avro(), '{"buyer":{"email":"SECRET"}}'],
    ["a map's key", avro(tags), avro(tags), '{"tags":{"SECRET":1}}'],
    [
      'an undeclared member',
      json({}),
      json({ email: { type: 'string', default: '' } }),
      '{"email":"SECRET","SECRET":1}',
    ],
    [
      'a value that fails validation',
      json({ email: {} }),
      json({ email: { type: 'object', ...closed } }),
      '{"email":{"SECRET":1}}',
    ],
  ])('%s', (_, before, after, record) => {
    const checks = checksOf(before, after, { payloads: [real(before, record)], contract: { ...contract, fields } });
    expect(JSON.stringify(checks)).not.toContain('SECRET');
    expect(JSON.stringify(checks['new-reads-old'].trials)).toContain(MASK);
  });

  test("the decoder's error is not passed on", () => {
    const before = avro(kind('A', 'SECRET'));
    const [trial] = checksOf(before, avro(kind('A')), { payloads: [real(before, '{"kind":"SECRET"}')] }).replay.trials;
    expect(trial?.error).toBeDefined();
    expect(JSON.stringify(trial)).not.toContain('SECRET');
  });
});

test('a schema of over 3,000 fields gets no payloads, and no pass', () => {
  const wide = (count: number) =>
    avro(...Array.from({ length: count }, (_, n) => ({ name: `f${n}`, type: 'int', default: 0 })));
  const { checks } = checksOf(wide(3001), wide(3002));
  expect(checks.filter(({ outcome }) => outcome !== 'skipped')).toEqual([]);
  expect(checks[0]?.summary).toContain('more than 3,000 fields');
});
