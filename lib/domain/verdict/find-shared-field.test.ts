import { expect, test } from 'vitest';
import { parseSchema } from '@/lib/domain/formats/formats';
import { findSharedField } from './find-shared-field';

const object = (properties, more) => JSON.stringify({ type: 'object', properties, ...more });
const record = (name, field, type) => JSON.stringify({ type: 'record', name, fields: [{ name: field, type }] });

test.each([
  {
    format: 'AVRO',
    name: 'Money',
    shared: record('Money', 'units', 'long'),
    user: record('Refund', 'total', 'Money'),
    path: 'units',
  },
  {
    format: 'PROTOBUF',
    name: 'money.proto',
    shared: 'syntax = "proto3"; package pay; message Rate {} message Money { int64 units = 1; }',
    user: 'syntax = "proto3"; import "money.proto"; message Refund { pay.Money total = 1; }',
    path: 'Money.units',
  },
  {
    format: 'JSON',
    name: 'money.json',
    shared: object({ units: { type: 'integer' } }, { title: 'Money' }),
    user: object({ total: { $ref: 'money.json' } }),
    path: 'units',
  },
])('a field is followed across a $format reference, both ways', ({ format, name, shared, user, path }) => {
  const definer = [{ schema: parseSchema(format, { schema: shared }) }];
  const referrer = [{ schema: parseSchema(format, { schema: user, references: [{ name, schema: shared }] }) }];
  expect(findSharedField(path, definer, referrer)).toBe('total.units');
  expect(findSharedField('total.units', referrer, definer)).toBe(path);
  expect(findSharedField('total', referrer, definer)).toBeUndefined();
});
