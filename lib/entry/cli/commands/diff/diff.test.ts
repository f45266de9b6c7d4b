import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { compare } from '@/lib/entry/engine/engine';
import { runCli } from '@/test/cli';
import { field, record } from '@/test/small-schemas';

const order = (...fields) => JSON.stringify(record('Order', field('id'), ...fields));
const proto = (body) => `syntax = "proto3"; message Order { ${body} }`;
const FILES = {
  'bare.avsc': order(),
  'bare.txt': order(),
  'cents.avsc': order(field('amount', 'long', { doc: 'in cents', default: 0 })),
  'dollars.avsc': order(field('amount', 'long', { doc: 'in dollars', default: 0 })),
  'needed.avsc': order(field('amount', 'long', { doc: 'in cents' })),
  'invalid.avsc': order(field('amount', 'long', { doc: 'in cents', default: 'none' })),
  'markup.avsc': JSON.stringify(record('Order', field('id', 'string', { doc: '<img> [a](b) @team \u001b[2J' }))),
  'broken.avsc': '{\n  "type": ]',
  'one.proto': proto('int32 a = 1;'),
  'two.proto': proto('int32 a = 1; int32 b = 2;'),
  'many.proto': proto('repeated int32 a = 1;'),
};
const cwd = mkdtempSync(join(tmpdir(), 'readership-diff-'));
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
afterAll(() => rmSync(cwd, { recursive: true }));
const run = (line) => runCli(line.split(' '), { cwd });

test.concurrent.each([
  ['diff bare.avsc bare.avsc', 0, 'Compatible: nothing changed'],
  ['diff bare.avsc needed.avsc', 3, 'Blocked: a new reader can’t read old data'],
  ['diff bare.avsc needed.avsc --mode forward', 0, 'Deploy producers first'],
  ['diff cents.avsc dollars.avsc', 4, 'cents → dollars'],
  ['diff many.proto one.proto', 3, 'The registry calls this compatible, yet real data fails or is lost'],
  ['diff two.proto one.proto', 0, 'Add: reserved 2; reserved "b";'],
  ['diff cents.avsc invalid.avsc --mode NONE', 3, 'Refused in any mode'],
  ['diff invalid.avsc invalid.avsc', 0, 'nothing changed'],
  ['diff bare.txt bare.avsc --schema-type AVRO', 0, 'nothing changed'],
  ['diff bare.avsc broken.avsc', 2, /broken\.avsc: .*line 2, column 11/],
  ['diff bare.avsc one.proto', 2, 'bare.avsc is Avro, and one.proto is Protobuf'],
  ['diff bare.avsc bare.avsc --mode sideways', 2, 'is not a compatibility mode'],
  ['matrix bare.avsc cents.avsc needed.avsc', 0, 'A v3 reader can’t read v1 data'],
  ['matrix bare.avsc cents.avsc needed.avsc --mode BACKWARD_TRANSITIVE', 3, 'refuses v3, checked against v1 and v2'],
  ['matrix bare.avsc', 0, 'with nothing to check'],
])('%s exits %i', async (line, code, words) => {
  const result = await run(line);
  expect(result.stdout + result.stderr).toMatch(words);
  expect(result.code).toBe(code);
});

test('--json is the library’s value', async () => {
  const [before, after] = [{ schema: FILES['cents.avsc'] }, { schema: FILES['dollars.avsc'] }];
  expect((await run('diff cents.avsc dollars.avsc --json')).json()).toEqual(compare({ format: 'AVRO', before, after }));
  expect((await run('matrix bare.avsc needed.avsc --json')).json()).toEqual({
    matrix: [
      [true, true],
      [false, true],
    ],
  });
});

test('a doc stays text, in Markdown and in a terminal', async () => {
  const [markdown, text] = [
    await run('diff bare.avsc markup.avsc --markdown'),
    await run('diff bare.avsc markup.avsc'),
  ];
  expect(markdown.stdout).toContain('\\<img\\> \\[a\\](b) @\u200Bteam');
  expect(markdown.stdout + text.stdout).not.toContain('\u001b');
});
