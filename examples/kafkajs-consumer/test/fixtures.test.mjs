import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { describeOrder } from '../src/describe-order.mjs';
import { orderReader } from '../src/order-reader.mjs';

const read = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const { versions } = JSON.parse(read('index.json'));

// The index has each schema, so the test needs no registry.
const readOrder = orderReader((id) => versions.find(({ schemaId }) => schemaId === id).schema);

test('there are fixtures', () => assert.ok(versions.length > 0));

for (const { bin, json } of versions.flatMap(({ records }) => records)) {
  test(`it handles ${bin}`, async () => {
    const written = JSON.parse(read(json));
    const [id, dollars] = describeOrder(await readOrder(read(bin))).split(/: (?=-?\$[\d.]+$)/);
    assert.equal(id, written.order_id);
    assert.equal(Number(dollars.replace(/[$.]/g, '')), written.total_cents);
  });
}
