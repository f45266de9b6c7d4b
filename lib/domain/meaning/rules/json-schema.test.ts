import { expect, test } from 'vitest';
import { findingsOf, gistOf, json } from '../findings.fixture';

const text = (more: object) => ({ type: 'string', ...more });
const number = (more: object) => ({ type: 'number', ...more });
const debezium = (name: string) => ({ type: 'integer', title: `io.debezium.time.${name}` });

test.each([
  [number({ description: 'In kg.' }), number({ description: 'In lb.' }), ['unit-changed: kilograms → pounds']],
  [number({ title: 'Mass (kg)' }), number({ title: 'Mass (g)' }), ['unit-changed: kilograms → grams']],
  [number({ maximum: 1 }), number({ maximum: 100 }), ['unit-changed: fractions → percent']],
  [debezium('Timestamp'), debezium('MicroTimestamp'), ['unit-changed: milliseconds → microseconds']],
  [text({ format: 'date-time' }), text({ format: 'date' }), ['time-type-changed: date-time → date']],
  [text({ format: 'email' }), text({ format: 'uuid' }), ['logical-type-changed: email → uuid']],
  [
    text({ contentEncoding: 'base64' }),
    text({ contentEncoding: 'base16' }),
    ['attribute-changed: contentEncoding: base64 → base16'],
  ],
  [{ type: 'integer' }, { type: 'number' }, ['lossy-number: integer → number']],
  [text({}), text({ default: 'GBP' }), ['default-changed: default nothing → "GBP"']],
  [{ type: 'integer', maximum: 1 }, { type: 'integer', maximum: 100 }, []],
  [number({ maximum: 100 }), number({ maximum: 500 }), []],
  [text({ format: 'uri' }), text({ format: 'uri-reference' }), []],
  [text({}), text({ format: 'date-time' }), []],
  [text({ default: '' }), text({}), []],
  [text({ examples: ['5 kg'] }), text({ examples: ['5 lb'], $comment: 'In lb.' }), []],
])('%j → %j', (before, after, gists) => {
  expect(gistOf(json({ value: before }), json({ value: after }))).toEqual(gists);
});

test('a property that is no longer required may be missing', () => {
  const properties = { total: number({}) };
  expect(gistOf(json(properties, { required: ['total'] }), json(properties))).toEqual([
    'presence-changed: always there → may be missing',
  ]);
});

test('one edit to a definition is one finding', () => {
  const uses = { price: { $ref: '#/$defs/money' }, tax: { $ref: '#/$defs/money' } };
  const priced = (description: string) => json(uses, { $defs: { money: { type: 'integer', description } } });
  expect(findingsOf(priced('In cents.'), priced('In dollars.'))).toMatchObject([{ paths: ['price', 'tax'] }]);
});

test("Debezium's row is one, though it is spelled out twice", () => {
  const envelope = (name: string) => {
    const row = { type: 'object', properties: { paid_at: debezium(name) } };
    return json({ before: row, after: row });
  };
  expect(findingsOf(envelope('Timestamp'), envelope('NanoTimestamp'))).toMatchObject([
    { paths: ['before.paid_at', 'after.paid_at'] },
  ]);
});

test('a nested property comes back with another unit', () => {
  const order = (properties: object) =>
    json({ line: { type: 'object', properties: { sku: text({}), ...properties } } });
  const mass = (description: string) => order({ mass: number({ description }) });
  expect(gistOf(order({}), mass('In grams.'), { earlier: [mass('In kg.')] })).toEqual([
    'unit-changed: kilograms → grams',
  ]);
});
