import { expect, test } from 'vitest';
import { avro, doubling, field, order, proto, record } from '@/test/small-schemas';
import { buildSchemaDiff } from './build-schema-diff';
import { fieldHistories } from './field-history';
import { MAX_TREE_FIELDS } from './field-tree';

const rowsOf = (before, after) => buildSchemaDiff({ before, after, names: { before: 'v1', after: 'v2' } }).rows;
const outline = (before, after) => rowsOf(before, after).map(({ path, status }) => `${status} ${path}`);
const box = (name, ...fields) => field(name, record(name.toUpperCase(), ...fields));

test('removed fields stay in their place, and whole subtrees come and go', () => {
  const before = order(
    field('first', 'int'),
    box('kept', field('n', 'int'), field('s')),
    box('old', field('x')),
    field('z'),
  );
  const after = order(
    box('kept', field('n', 'long'), field('s')),
    field('z'),
    field('more', ['null', { type: 'map', values: record('M', field('y', 'int')) }]),
  );
  expect(outline(before, after)).toEqual([
    'removed first',
    'holds kept',
    'changed kept.n',
    'unchanged kept.s',
    'removed old',
    'removed old.x',
    'unchanged z',
    'added more',
    'added more.y',
  ]);
});

test('an edit to a shared type is shown once, and pointed to elsewhere', () => {
  const envelope = (type) => order(field('before', record('Row', field('n', type))), field('after', 'Row'));
  expect(rowsOf(envelope('int'), envelope('long')).at(-1)).toMatchObject({
    path: 'after.n',
    status: 'changed',
    sameAs: 'before.n',
    before: { type: 'int' },
  });
});

test('a change beyond the listed fields still has its row', () => {
  const rows = rowsOf(avro(doubling(40, field('n', 'int'))), avro(doubling(40, field('n', 'long'))));
  expect(rows.length).toBeLessThan(MAX_TREE_FIELDS + 200);
  expect(rows.find(({ path }) => path === `${'left.'.repeat(40)}n`)).toMatchObject({ status: 'changed' });
});

test('the root and unreached types have rows when they change', () => {
  const before = proto('message Order {} message Note { int32 n = 1; }');
  const after = proto('// An order\nmessage Order {} message Note { int64 n = 1; }');
  expect(outline(before, after)).toEqual(['changed ', 'holds Note', 'changed Note.n']);
});

test('a field’s history follows it through a rename of its parent', () => {
  const line = (type) => record('Line', field('n', type));
  const { fields, gone } = fieldHistories(
    [
      order(field('fax', 'boolean')),
      order(field('line', line('int'))),
      order(field('line', line('long'))),
      order(field('item', line('long'), { aliases: ['line'] })),
    ].map((schema, index) => ({ version: index + 1, schema })),
  );
  expect(
    fields.map(({ path, since, events }) => [path, since, events.map(({ version, kind }) => `${version} ${kind}`)]),
  ).toEqual([
    ['item', 2, ['2 added', '4 renamed']],
    ['item.n', 2, ['3 retyped']],
  ]);
  expect(gone).toEqual([{ path: 'fax', type: 'boolean', version: 2, from: 1 }]);
});
