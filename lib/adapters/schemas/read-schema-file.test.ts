import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listFields } from '@/lib/domain/schema/find-fields';
import { MAX_SCHEMA_BYTES } from '@/lib/domain/schema/limits';
import { field, record } from '@/test/small-schemas';
import { readSchemaFile } from './read-schema-file';

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'readership-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return (path) => join(folder, path);
}

const namesIn = (path, options) => readSchemaFile(path, options).source.references.map(({ name }) => name);
const order = record('shop.Order', field('total', 'shop.Money'));
const money = record('shop.Money', field('cents', 'long'));
const proto = (body) => `syntax = "proto3";\n${body}`;

test.each(['shop.Money.avsc', 'Money.avsc', 'shop/Money.avsc', 'common-types.AVSC'])('a named type in %s', (file) => {
  const at = folderOf({ 'order.avsc': order, [file]: money, 'broken.avsc': '{"name": "Money"' });
  expect(namesIn(at('order.avsc'))).toEqual(['shop.Money']);
});

test('a type that a neighbour only nests isn’t taken from it', () => {
  const at = folderOf({ 'new.avsc': order, 'old.avsc': record('shop.Order', field('total', money)) });
  expect(() => readSchemaFile(at('new.avsc'))).toThrow(/new\.avsc: .*shop\.Money/);
});

test('two files that define a type differently are named', () => {
  const at = folderOf({ 'order.avsc': order, 'a.avsc': money, 'b.avsc': record('shop.Money') });
  expect(() => readSchemaFile(at('order.avsc'))).toThrow(/Several files define shop.Money: .*a\.avsc, .*b\.avsc/);
});

test('imports are found from a folder above, or an included one, dependencies first', () => {
  const at = folderOf({
    'api/shop/v1/order.proto': proto(
      'import "shop/money.proto"; import "google/protobuf/any.proto"; message O { M m = 1; }',
    ),
    'api/shop/money.proto': proto('import "vendor/code.proto"; message M { C c = 1; }'),
    'third-party/vendor/code.proto': proto('message C {}'),
  });
  const file = at('api/shop/v1/order.proto');
  expect(namesIn(file, { include: [at('third-party')] })).toEqual(['vendor/code.proto', 'shop/money.proto']);
  expect(() => readSchemaFile(file)).toThrow('vendor/code.proto');
});

test('a $ref is found relative to the file that holds it, or by an address’s last segment', () => {
  const at = folderOf({
    'events/order.json': {
      properties: {
        total: { $ref: '../common/money.json' },
        to: { $ref: 'https://example.com/s/place.json#/$defs/Place' },
      },
    },
    'events/place.json': { $defs: { Place: { properties: { city: { type: 'string' } } } } },
    'common/money.json': { properties: { currency: { $ref: 'currency.json' } } },
    'common/currency.json': { type: 'string' },
  });
  expect(listFields(readSchemaFile(at('events/order.json')).schema.model, 9).map(({ path }) => path)).toEqual([
    'total',
    'total.currency',
    'to',
    'to.city',
  ]);
});

test('Avro in a .json file is refused, not taken for a schema that allows anything', () => {
  const at = folderOf({ 'money.json': money });
  expect(() => readSchemaFile(at('money.json'))).toThrow(/money\.json: .*record/);
});

test('an import opens no file that isn’t a schema', () => {
  const at = folderOf({
    'order.proto': proto('import "notes.txt"; message O { N n = 1; }'),
    'notes.txt': proto('message N {}'),
  });
  expect(() => readSchemaFile(at('order.proto'))).toThrow('notes.txt');
});

test('a byte-order mark is no part of the schema', () => {
  const at = folderOf({ 'a.avsc': '\uFEFF"long"\r\n' });
  expect(readSchemaFile(at('a.avsc')).source.schema).toBe('"long"\r\n');
});

test.each([
  ['missing.avsc', /missing\.avsc: there is no such file/],
  ['folder.avsc', /it is a folder/],
  ['notes.txt', /must end in \.avsc, \.proto/],
  ['bad.avsc', /bad\.avsc: .*line 2, column 1/],
  ['huge.avsc', /larger than 5 MB/],
])('%s is refused', (file, message) => {
  const huge = ' '.repeat(MAX_SCHEMA_BYTES + 1);
  const at = folderOf({ 'folder.avsc/x': '', 'notes.txt': '', 'bad.avsc': '{\n]', 'huge.avsc': huge });
  expect(() => readSchemaFile(at(file))).toThrow(message);
});
