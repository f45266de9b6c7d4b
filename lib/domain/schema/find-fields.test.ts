import { expect, test } from 'vitest';
import { avro, doubling, field, order, record } from '@/test/small-schemas';
import { describeType } from './describe-type';
import { fieldsAt, listFields } from './find-fields';

const payment = [record('Card', field('id', 'int'), field('last4')), record('Bank', field('id', 'long'))];
const { model } = order(
  field('pay', ['null', ...payment]),
  field('lines', { type: 'array', items: { type: 'map', values: ['null', record('Line', field('sku'))] } }),
  field('parent', ['null', 'Order']),
);

test.each([
  ['pay.id', ['int', 'long']],
  ['lines.sku', ['string']],
  ['parent.parent.pay', ['Card or Bank or null']],
  ['lines', ['array of map of (Line or null)']],
  ['pay.nothing', []],
  ['', []],
])('the fields at "%s"', (path, types) => {
  expect(fieldsAt(model, path).map((chain) => describeType(chain.at(-1).type))).toEqual(types);
});

test('unions that multiply at every step give a bounded number of chains, with every field', () => {
  const tree = avro(record('A', field('next', ['null', 'A', record('B', field('next', ['null', 'A', 'B']))])));
  const chains = fieldsAt(tree.model, Array(50).fill('next').join('.'));
  expect(chains.length).toBeLessThanOrEqual(512);
  expect(new Set(chains.map((chain) => chain.at(-1))).size).toBe(2);
});

test('a listing has each path once, in order, and stops at recursion', () => {
  expect(listFields(model, 100).map(({ path, recursive }) => (recursive ? `${path}…` : path))).toEqual([
    'pay',
    'pay.id',
    'pay.last4',
    'lines',
    'lines.sku',
    'parent…',
  ]);
});

test('a limit leaves out the deepest', () => {
  const paths = listFields(avro(doubling(60, field('n'))).model, 4).map(({ path }) => path);
  expect(paths).toEqual(['left', 'left.left', 'left.right', 'right']);
});
