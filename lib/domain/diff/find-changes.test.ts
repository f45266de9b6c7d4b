import { expect, test } from 'vitest';
import { avro, field, order, proto, record } from '@/test/small-schemas';
import { align } from './align';
import { changeRules, findChanges } from './find-changes';
import { findWarnings } from './find-warnings';

const alignmentOf = (before, after) => align({ before: before.model, after: after.model });
const changesOf = (before, after) => findChanges({ before, after }, alignmentOf(before, after));
const one = (type, more = {}) => order(field('a', type, more));
const suit = (symbols, more = {}) => one({ type: 'enum', name: 'Suit', symbols, ...more });
const message = (body, head) => proto(`message Order { ${body} }`, head);
const protoEnum = (body) => proto(`message Order { Suit a = 1; } enum Suit { NONE = 0;\n${body} }`);
const decimal = (scale) => one({ type: 'bytes', logicalType: 'decimal', precision: 9, scale });
const proto2 = 'syntax = "proto2";';

const CASES = [
  [one('int'), order(field('a', 'int'), field('b')), ['field-added b']],
  [order(field('a', 'int'), field('b')), one('int'), ['field-removed b']],
  [one('int'), order(field('b', 'int', { aliases: ['a'] })), ['field-renamed-by-alias b']],
  [message('int32 a = 1;'), message('int32 b = 1;'), ['field-renamed-by-number b']],
  [order(field('user_id')), order(field('userId')), ['field-removed user_id', 'field-likely-renamed userId']],
  [message('int32 a = 1;'), message('int32 a = 2;'), ['field-renumbered a']],
  [
    order(field('city'), field('n', 'int')),
    order(field('n', 'int'), field('address', record('Address', field('city')))),
    ['field-added address', 'field-removed city', 'field-moved address.city'],
  ],
  [order(field('a'), field('b'), field('c')), order(field('c'), field('a'), field('b')), ['field-reordered c']],
  [message('int32 a = 1; int32 b = 2;'), message('int32 b = 2; int32 a = 1;'), []],
  [message('optional int32 a = 1;'), message('oneof pick { int32 a = 1; }'), ['field-oneof-changed a']],
  [one('int'), one('int', { default: 0 }), ['default-changed a']],
  [message('optional int32 a = 1;', proto2), message('required int32 a = 1;', proto2), ['presence-changed a']],
  [one('int'), one('int', { aliases: ['x'] }), ['field-aliases-changed a']],
  [one('int', { doc: 'Gross' }), one('int', { doc: 'Net' }), ['field-doc-changed a']],
  [one('int', { doc: 'Gross weight' }), one('int', { doc: 'Gross\n   weight' }), []],
  [one('int', { unit: 'g' }), one('int', { unit: 'kg' }), ['field-attribute-changed a']],
  [one('int'), one('long'), ['type-changed a']],
  [one(['null', 'int']), one(['null', 'long']), ['type-changed a']],
  [one('int'), one({ type: 'array', items: 'int' }), ['type-changed a']],
  [one('long'), one({ type: 'long', logicalType: 'timestamp-millis' }), ['type-changed a']],
  [one(['int', 'string']), one(['int', 'string', 'boolean']), ['branches-changed a']],
  [one('int'), one(['null', 'int']), ['nullability-changed a']],
  [one(record('A')), one({ ...record('B'), aliases: ['A'] }), ['type-renamed a', 'type-aliases-changed a']],
  [message('int32 a = 1;'), message('int32 a = 1; reserved 2;'), ['reserved-changed ']],
  [suit(['A']), suit(['A'], { default: 'A' }), ['enum-default-changed a']],
  [decimal(2), decimal(3), ['constraint-changed a']],
  [suit(['A']), suit(['A'], { doc: 'Suits' }), ['type-doc-changed a']],
  [one({ type: 'int', unit: 'g' }), one({ type: 'int', unit: 'kg' }), ['type-attribute-changed a']],
  [suit(['A', 'B']), suit(['A', 'C']), ['symbols-added a', 'symbols-removed a']],
  [protoEnum('A = 1;'), protoEnum('B = 1;'), ['symbol-renamed a']],
  [protoEnum('A = 1;'), protoEnum('A = 2;'), ['symbol-renumbered a']],
  [protoEnum('A = 1;'), protoEnum('// Aces\nA = 1;'), ['symbol-doc-changed a']],
  [proto('message Order {} message A {}'), proto('message Order {} message B {}'), ['type-added B', 'type-removed A']],
  [
    proto('message Order {} message A { message B { int32 n = 1; } }'),
    proto('message Order {} message A { message B { int64 n = 1; } }'),
    ['type-changed A.B.n'],
  ],
  [
    message('int32 a = 1;'),
    proto('message Batch { Order o = 1; } message Order { int32 a = 1; }'),
    ['root-changed ', 'type-added Batch'],
  ],
  [
    proto('message Batch { Order o = 1; } message Order { int32 a = 1; }'),
    message('int32 a = 1;'),
    ['root-changed ', 'type-removed Batch'],
  ],
  [
    one('int'),
    avro(record('Batch', field('o', record('Order', field('a', 'int'))))),
    ['field-added o', 'field-removed a', 'field-moved o.a', 'type-renamed '],
  ],
  [avro({ ...record('Order'), namespace: 'shop' }), message(''), ['schema-format-changed ']],
  [order(field('__proto__', 'int')), order(field('__proto__', 'long')), ['type-changed __proto__']],
].map(([before, after, expected]) => ({ before, after, expected }));

test.each(CASES)('$expected', ({ before, after, expected }) => {
  expect(changesOf(before, after).map(({ rule, path }) => `${rule} ${path}`)).toEqual(expected);
});

test('every rule has a case', () => {
  const tried = new Set(CASES.flatMap(({ expected }) => expected.map((each) => each.split(' ')[0])));
  expect(changeRules.map(({ id }) => id).filter((id) => !tried.has(id))).toEqual([]);
});

test('an id survives an unrelated edit, and not a different value', () => {
  const idOf = (after) => changesOf(one('int'), after).find(({ path }) => path === 'a').id;
  expect(idOf(order(field('first'), field('a', 'long')))).toBe(idOf(one('long')));
  expect(idOf(one('double'))).not.toBe(idOf(one('long')));
});

test('a change in one branch of a union names the branch', () => {
  const events = (...fields) => avro([record('Opened', ...fields), record('Locked', ...fields)]);
  expect(changesOf(events(field('by')), events()).map(({ summary }) => summary)).toEqual([
    'Removed, in Opened',
    'Removed, in Locked',
  ]);
});

test.each([
  ['nothing reserved', message('int32 a = 1; int32 b = 2;'), message('int32 a = 1;'), ['reserved 2; reserved "b";']],
  ['the name reserved', message('int32 b = 2;'), message('reserved "b";'), ['reserved 2;']],
  ['a range reserved', message('int32 b = 2;'), message('reserved 1 to 5;'), []],
  ['the name still in use', message('int32 b = 2;'), message('int32 b = 3;'), ['reserved 2;']],
  ['an enum', protoEnum('A = 1;'), protoEnum(''), ['reserved 1; reserved "A";']],
  [
    'editions',
    message('int32 b = 2;', 'edition = "2023";'),
    message('', 'edition = "2023";'),
    ['reserved 2; reserved b;'],
  ],
  ['Avro', one('int'), order(), []],
])('the line to add for a removed number, with %s', (_, before, after, fixes) => {
  expect(findWarnings(after, alignmentOf(before, after)).map(({ fix }) => fix)).toEqual(fixes);
});
