import { expect, test } from 'vitest';
import { field, record } from '@/test/small-schemas';
import { compare, matrix, SchemaError } from './engine';

const source = (...fields) => ({ schema: JSON.stringify(record('Order', ...fields)) });
const amount = (doc) => source(field('amount', 'long', { doc }));

test('cents to dollars passes both ways, and needs a sign-off', () => {
  expect(compare({ format: 'AVRO', before: amount('in cents'), after: amount('in dollars') })).toMatchObject({
    backward: true,
    forward: true,
    readable: { backward: true, forward: true },
    signoff: true,
    changes: [{ rule: 'field-doc-changed', path: 'amount' }],
    findings: [{ id: expect.any(String), path: 'amount', question: expect.stringMatching(/\?$/) }],
  });
});

test('a break comes with its counterexample, and the upgrade order', () => {
  const result = compare({ format: 'AVRO', before: source(), after: source(field('currency')) });
  expect(result).toMatchObject({ backward: false, forward: true, signoff: false, upgradeOrder: 'producers-first' });
  expect(result.reasons.backward.breakages).toMatchObject([
    { path: 'currency', counterexample: { found: true, record: '{}' } },
  ]);
});

test('the matrix is indexed by reader, then writer', () => {
  expect(matrix({ format: 'AVRO', versions: [source(), source(field('a'))] })).toEqual([
    [true, true],
    [false, true],
  ]);
  expect(matrix({ format: 'AVRO', versions: [] })).toEqual([]);
});

test('a schema that doesn’t parse throws SchemaError, with its place', () => {
  const run = () => compare({ format: 'AVRO', before: source(), after: { schema: '{\n  "type": ]' } });
  expect(run).toThrow(SchemaError);
  expect(run).toThrow(expect.objectContaining({ line: 2, column: 11 }));
});

test.each([
  [() => compare(undefined), 'Pass one object'],
  [() => compare({ format: 'avro', before: source(), after: source() }), 'Did you mean "AVRO"?'],
  [() => compare({ format: 'AVRO', before: '"int"', after: source() }), 'before must be { schema }'],
  [() => compare({ format: 'AVRO', before: source(), after: { schema: {} } }), 'after must be { schema }'],
  [() => compare({ format: 'AVRO', before: source(), after: source(), subject: 1 }), 'subject must be a string'],
  [() => matrix({ format: 'AVRO' }), 'versions must be an array'],
  [() => matrix({ format: 'AVRO', versions: [{ ...source(), references: [{}] }] }), 'versions[0].references[0] must'],
])('wrong arguments are named (%#)', (run, message) => {
  expect(run).toThrow(TypeError);
  expect(run).toThrow(message);
});
