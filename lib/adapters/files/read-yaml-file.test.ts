import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { readYamlFile } from './read-yaml-file';

const folder = mkdtempSync(join(tmpdir(), 'yaml-'));
const file = join(folder, 'settings.yaml');
afterAll(() => rmSync(folder, { recursive: true }));

const settings = z.strictObject({
  name: z.string().optional(),
  offsets: z.record(z.string(), z.coerce.bigint()).optional(),
  sources: z
    .array(
      z.union([
        z.strictObject({ url: z.string(), password: z.string().optional() }),
        z.strictObject({ folder: z.string() }),
      ]),
    )
    .optional(),
});

function read(text, options = {}) {
  writeFileSync(file, text);
  return readYamlFile(file, settings, options);
}

test('a byte-order mark and line endings change nothing', () => {
  expect(read('\uFEFFname: a\r\n\r\nsources:\r  - folder: b\r\n')).toEqual({ name: 'a', sources: [{ folder: 'b' }] });
});

test('keeps every digit of a 64-bit integer, and a key as it was written', () => {
  expect(read('offsets: { 0: 9223372036854775807, 007: 1 }').offsets).toEqual({ 0: 9223372036854775807n, '007': 1n });
});

test('follows anchors and merge keys', () => {
  expect(read('sources:\n  - &first { url: a }\n  - { <<: *first, password: b }').sources[1]).toEqual({
    url: 'a',
    password: 'b',
  });
});

test('an empty file is an empty mapping', () => {
  expect(read('# nothing yet\n')).toEqual({});
});

test.each([
  ['name: a\nsorces: []', 'line 2: sorces: unknown key. Did you mean "sources"?'],
  ['zzz: 1', 'line 1: zzz: unknown key. The keys here are name, offsets, sources.'],
  ['sources:\n  - url: a\n    pasword: b', 'line 3: sources[0].pasword: unknown key. Did you mean "password"?'],
  ['sources:\n  - url: a\n  - password: b', 'line 3: sources[1].url: this key is required.'],
  ['\nname: 12', 'line 2: name: expected text. Put the value in quotes.'],
  ['name: a\nname: b', 'line 2: Map keys must be unique'],
  ['name: a\n---\nname: b', 'line 2: the file holds more than one document'],
])('%j is refused with its line', (text, message) => {
  expect(() => read(text)).toThrow(`${file}, ${message}`);
});

test('a missing file is named', () => {
  expect(() => readYamlFile(join(folder, 'none.yaml'), settings)).toThrow('none.yaml does not exist.');
});

test('fills variables only when asked, and never reads their values as YAML', () => {
  vi.stubEnv('SECRET', 'a: ${B} #c');
  expect(read('name: "${SECRET}"').name).toBe('${SECRET}');
  expect(read('name: "${SECRET} $${SECRET}"', { expandVariables: true }).name).toBe('a: ${B} #c ${SECRET}');
  expect(() => read('\nname: "${SECRET}${NOT_SET}"', { expandVariables: true })).toThrow(
    new RegExp('line 2: the environment variable NOT_SET is not set$'),
  );
});
