import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readManifest } from './read-manifest';

const folder = mkdtempSync(join(tmpdir(), 'manifest-'));
afterAll(() => rmSync(folder, { recursive: true }));
const ORDER = JSON.stringify({ type: 'record', name: 'Order', fields: [{ name: 'total_cents', type: 'long' }] });
writeFileSync(join(folder, 'order.avsc'), ORDER);

function read(entry) {
  writeFileSync(join(folder, 'service.yaml'), `service: billing\nreads:\n  - ${entry.replaceAll('\n', '\n    ')}\n`);
  return readManifest(join(folder, 'service.yaml'));
}

test('sends the text of a schema file, which is found beside the manifest', () => {
  expect(read('topic: orders\nschema: order.avsc\nkey: { schema: order.avsc }').reads).toMatchObject([
    { topic: 'orders', schema: { format: 'AVRO', schema: ORDER }, key: { schema: { schema: ORDER } } },
  ]);
});

test.each([
  ['topic: orders\nuse: [a]', 'line 4: reads[0].use: unknown key. Did you mean "uses"?'],
  ['group: billing', 'line 3: reads[0]: give a topic, or a subject.'],
  ['topic: orders\ngroup: a\nqueue: b', 'line 5: reads[0].queue: give a group or a queue, not both.'],
  ['topic: orders\nschema: order.avsc\nversion: 2', 'line 5: reads[0].version: give a schema or a version, not both.'],
  ['topic: orders\nversion: newest', 'line 4: reads[0].version: expected a version number, or latest.'],
  ['topic: orders\nmessage: Order', 'line 4: reads[0].message: a message needs a schema or a version.'],
  ['topic: orders\nuses:', 'line 4: reads[0].uses: this key has no value.'],
  ['topic: [a, b]', 'line 3: reads[0].topic: expected a name, or a name for each environment.'],
  ['topic: orders\nschema: none.avsc', "line 4: reads[0].schema: Can't read"],
  [
    'topic: orders\nschema: order.avsc\nuses:\n  - total_cents\n  - total_cent',
    'line 7: reads[0].uses[1]: there is no field "total_cent" in order.avsc. Did you mean "total_cents"?',
  ],
])('%j is refused with its line and key', (entry, message) => {
  expect(() => read(entry)).toThrow(`service.yaml, ${message}`);
});
