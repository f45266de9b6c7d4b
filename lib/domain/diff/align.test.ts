import { expect, test } from 'vitest';
import { avro, doubling, field, order, proto, record } from '@/test/small-schemas';
import { align } from './align';

const aligned = (before, after) => align({ before: before.model, after: after.model });
const fieldNamed = (alignment, name) => alignment.fields.filter(({ after }) => after?.name === name);

test('a type that is used twice is aligned once, with both paths', () => {
  const envelope = (type) => order(field('before', ['null', record('Row', field('n', type))]), field('after', 'Row'));
  expect(fieldNamed(aligned(envelope('int'), envelope('long')), 'n')).toMatchObject([
    { path: 'before.n', paths: ['before.n', 'after.n'], morePaths: false },
  ]);
});

test('the same promotion in two fields is two pairs', () => {
  const both = (type) => order(field('a', ['null', type]), field('b', ['null', type]));
  const scalars = aligned(both('int'), both('long')).types.filter(({ after }) => after.kind === 'scalar');
  expect(scalars.map(({ paths }) => paths)).toEqual([['a'], ['b']]);
});

test('the shortest path comes first, however many containers lie on it', () => {
  const wrapped = (type) => ['null', { type: 'array', items: { type: 'map', values: ['null', type] } }];
  const schema = (type) =>
    order(field('deep', record('Box', field('row', record('Row', field('n', type))))), field('near', wrapped('Row')));
  expect(fieldNamed(aligned(schema('int'), schema('long')), 'n')[0].paths).toEqual(['near.n', 'deep.row.n']);
});

test('recursion cuts the paths short, and says so', () => {
  const list = (type) => order(field('n', type), field('next', ['null', 'Order']));
  expect(fieldNamed(aligned(list('int'), list('long')), 'n')).toMatchObject([{ paths: ['n'], morePaths: true }]);
});

test('2^60 paths to one field are one aligned field', () => {
  const alignment = aligned(avro(doubling(60, field('n', 'int'))), avro(doubling(60, field('n', 'long'))));
  expect(alignment.fields).toHaveLength(121);
  expect(fieldNamed(alignment, 'n')).toMatchObject([{ path: `${'left.'.repeat(60)}n`, morePaths: true }]);
});

test('one object on both sides gives nothing', () => {
  const schema = order(field('a'));
  expect(aligned(schema, schema)).toEqual({ fields: [], types: [] });
});

test.each([
  ['becomes nullable', (type) => ['null', type]],
  ['becomes an array', (type) => ({ type: 'array', items: type })],
  ['joins a union', (type) => ['null', 'string', record('Other'), type]],
])('a record that %s is still looked into', (_, wrap) => {
  const before = order(field('line', record('Line', field('n', 'int'))));
  const after = order(field('line', wrap(record('Line', field('n', 'long')))));
  expect(fieldNamed(aligned(before, after), 'n')).toMatchObject([{ path: 'line.n', before: { name: 'n' } }]);
});

test('a message put first in the file doesn’t take the old root’s place', () => {
  const alignment = aligned(
    proto('message Order { int32 n = 1; }'),
    proto('message Note { string text = 1; } message Order { int64 n = 1; }'),
  );
  expect(alignment.fields).toMatchObject([{ path: 'n', matchedBy: 'number' }]);
});

test('a type that the root doesn’t reach goes by its own name first', () => {
  const file = (type) => proto(`message Order {} message Batch { Item item = 1; } message Item { ${type} n = 1; }`);
  expect(fieldNamed(aligned(file('int32'), file('int64')), 'n')).toMatchObject([{ paths: ['Item.n', 'Batch.item.n'] }]);
});

test('a chain of thousands of shared types is followed to its end', () => {
  const link = (_, n) => `message M${n} { M${n + 1} a = 1; M${n + 1} b = 2; }`;
  const chain = (type) => proto(`${Array.from({ length: 5_000 }, link).join('')} message M5000 { ${type} n = 1; }`);
  expect(fieldNamed(aligned(chain('int32'), chain('int64')), 'n')).toMatchObject([
    { paths: [`${'a.'.repeat(5_000)}n`], morePaths: true },
  ]);
});

const id = field('id');
test.each([
  ['the only change, in place', [id, field('total_cents', 'long')], [id, field('amount', 'long')], true],
  ['another spelling', [field('order_id'), id], [id, field('x', 'int'), field('orderId')], true],
  ['a shared word', [field('payment_id'), id], [field('transaction_id'), id, field('x', 'int')], true],
  [
    'the same doc',
    [field('a', 'int', { doc: 'Gross weight' }), id],
    [id, field('b', 'long', { doc: 'Gross weight' })],
    true,
  ],
  ['another kind of type', [id, field('total_cents', 'long')], [id, field('note')], false],
  ['another place', [field('fax'), id], [id, field('note')], false],
  [
    'unrelated docs',
    [field('fax', 'string', { doc: 'Fax number' })],
    [field('note', 'string', { doc: 'Free text' })],
    false,
  ],
])('remove plus add with %s', (_, before, after, isLikely) => {
  const { fields } = aligned(order(...before), order(...after));
  expect(fields.filter(({ matchedBy }) => matchedBy === 'likeness')).toHaveLength(isLikely ? 1 : 0);
});
