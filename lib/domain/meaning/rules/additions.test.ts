import { expect, test } from 'vitest';
import { avro, findingsOf, gistOf, proto } from '../findings.fixture';

const id = { name: 'id', type: 'string' };
const nullable = (name: string, more = {}) => ({ name, type: ['null', 'string'], default: null, ...more });
const status = (...symbols: string[]) => ({ type: 'enum', name: 'Status', symbols });
const contact = { type: 'record', name: 'Contact', fields: [id, nullable('phone')] };

test.each([
  [{ name: 'currency', type: 'string', default: 'USD' }, 'default-invents-fact'],
  [{ name: 'currency', type: ['string', 'null'], default: 'USD' }, 'default-invents-fact'],
  [{ name: 'verified', type: 'boolean', default: true }, 'default-invents-fact'],
  [{ name: 'is_insured', type: 'boolean', default: false }, 'default-invents-fact'],
  [{ name: 'quantity', type: 'int', default: 1 }, 'default-invents-fact'],
  [{ name: 'tax_cents', type: 'long', default: 0 }, 'default-invents-fact'],
  [{ name: 'status', type: status('PAID', 'DUE'), default: 'PAID' }, 'default-invents-fact'],
  [{ name: 'tags', type: { type: 'array', items: 'string' }, default: ['web'] }, 'default-invents-fact'],
  [nullable('customerEmail'), 'personal-data-added'],
  [nullable('date_of_birth'), 'personal-data-added'],
  [nullable('shipping_address'), 'personal-data-added'],
  [nullable('handle', { 'confluent:tags': ['PII'] }), 'personal-data-added'],
  [{ name: 'contact', type: ['null', contact], default: null }, 'personal-data-added'],
])('adding %j', (field, rule) => {
  expect(findingsOf(avro(id), avro(id, field))).toMatchObject([{ rule: `meaning/${rule}`, path: field.name }]);
});

test.each([
  nullable('currency'),
  nullable('amount', { doc: 'In cents.' }),
  { name: 'currency', type: 'string' },
  { name: 'note', type: 'string', default: '' },
  { name: 'tracingEnabled', type: 'boolean', default: false },
  { name: 'retries', type: 'int', default: 0 },
  { name: 'floor', type: 'int', default: 999, doc: '999 where it is unknown.' },
  { name: 'status', type: status('STATUS_UNKNOWN', 'PAID'), default: 'STATUS_UNKNOWN' },
  { name: 'tags', type: { type: 'map', values: 'string' }, default: {} },
  nullable('email_template'),
  nullable('phone_model'),
  nullable('broker_address'),
  nullable('product_name'),
  nullable('handle', { pii: false }),
  { name: 'has_email', type: 'boolean' },
])('adding %j is no change', (field) => {
  expect(gistOf(avro(id), avro(id, field))).toEqual([]);
});

test('an invented fact asks the three questions, and offers the nullable form', () => {
  const [finding] = findingsOf(avro(id), avro(id, { name: 'currency', type: 'string', default: 'USD' }));
  expect(finding.question).toBe(
    'Was "USD" true of all earlier records? Is it only a parsing fallback? Can a reader tell it from unknown?',
  );
  expect(finding.alternative).toContain('nullable');
});

test.each([
  [
    'string id = 1; string coupon = 2;',
    'string id = 1; string referrer = 2;',
    ['identity-brought-back: coupon → referrer'],
  ],
  [
    'string id = 1; string coupon = 2;',
    'string id = 1; string coupon = 3;',
    ['identity-brought-back: string coupon = 2 → string coupon = 3'],
  ],
  [
    'string id = 1; string coupon = 2;',
    'string id = 1; int64 coupon = 2;',
    ['identity-brought-back: string coupon = 2 → int64 coupon = 2'],
  ],
  [
    'string id = 1; int64 fee = 2; // cents',
    'string id = 1; int64 fee = 2; // dollars',
    ['unit-changed: cents → dollars'],
  ],
  ['string id = 1; string coupon = 2;', 'string id = 1; string coupon = 2;', []],
  ['string id = 1; string coupon = 2;', 'string id = 1; string referrer = 3;', []],
])('%s, then a version without it, then %s', (first, last, gists) => {
  const between = proto('string id = 1;');
  expect(gistOf(between, proto(last), { earlier: [proto(first), between] })).toEqual(gists);
});

test('a reserved number or name is reused', () => {
  const before = proto('string id = 1; reserved 2 to 4; reserved "coupon";');
  expect(gistOf(before, proto('string id = 1; string a = 3;'))).toEqual([
    'identity-brought-back: reserved 3 → string a = 3',
  ]);
  expect(gistOf(before, proto('string id = 1; string coupon = 9;'))).toEqual([
    'identity-brought-back: reserved "coupon" → string coupon = 9',
  ]);
});

test("an enum's number comes back as another symbol", () => {
  const state = (symbols: string) => proto(`enum State { NONE = 0; ${symbols} } State state = 1;`);
  expect(gistOf(state(''), state('LOST = 1;'), { earlier: [state('PAID = 1;')] })).toEqual([
    'identity-brought-back: PAID → LOST',
  ]);
});

test('an Avro name comes back with another unit', () => {
  const earlier = [avro(id, nullable('fee', { doc: 'In cents.' }))];
  expect(gistOf(avro(id), avro(id, nullable('fee', { doc: 'In euros.' })), { earlier })).toEqual([
    'unit-changed: cents → euros',
  ]);
  expect(gistOf(avro(id), earlier[0], { earlier })).toEqual([]);
});
