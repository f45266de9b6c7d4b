import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { record, statusOf, worldOnDouble } from '@/lib/features/schemas/sync-schemas.fixture';
import { apiOf } from '@/test/api';
import { createWorld } from '@/test/world';

const invoice = (...more) => record('Invoice', { name: 'total', type: 'Money' }, ...more);

async function callerOf(world) {
  const api = await apiOf(world);
  const token = await api.token('admin');
  return async (method, path, body?) => (await api.send(token, method, `/api/environments/test${path}`, body)).json();
}

test('a subject with a slash opens, and its records resolve by id though its versions have gaps', async () => {
  const world = await createWorld();
  world.register('shop/orders', record('Order', 'a'), { version: 4, id: 2 });
  world.register('shop/orders', record('Order', 'a', 'b'), { version: 9, id: 1 });
  await world.writeLog({ topics: { orders: { partitions: [[{ value: framed(2) }]] } } });
  await world.sync();
  const call = await callerOf(world);
  const { versions } = await call('GET', '/subjects/shop%2Forders');
  expect(versions.map(({ version }) => version).sort()).toEqual([4, 9]);
  expect(await world.db.topicSubject.findMany()).toMatchObject([{ subject: 'shop/orders', lastVersion: 4 }]);
});

test('a check compares with a reference at its pinned version, and one that is gone is named', async () => {
  const world = await createWorld();
  const [cents, text] = ['long', 'string'].map((type) => record('Money', { name: 'amount', type }));
  for (const schema of [cents, text]) world.register('money', schema);
  world.register('invoices-value', invoice(), { references: [{ name: 'Money', subject: 'money', version: 1 }] });
  world.register('dangling-value', invoice(), { references: [{ name: 'Money', subject: 'gone', version: 1 }] });
  await world.sync();
  const call = await callerOf(world);
  const check = (subject, schema) =>
    call('POST', `/subjects/${subject}/checks`, { schema: invoice('note'), references: [{ name: 'Money', schema }] });

  expect((await check('dangling-value', cents)).verdict).toBe('unknown');
  expect(JSON.stringify(await call('GET', '/subjects/dangling-value'))).toContain('gone v1');
  expect((await check('invoices-value', cents)).verdict).toBe('safe');
  expect((await check('invoices-value', text)).verdict).toBe('blocked');
});

test('a registry without bulk listing is asked a few things at once, and for no earlier version twice', async () => {
  const world = await worldOnDouble({ flavour: 'redpanda' });
  for (let n = 0; n < 60; n++) world.double.add(`s${n % 30}`, { schema: record('R', `f${n}`) });
  const requests = { open: 0, most: 0 };
  world.double.intercept = async () => {
    requests.most = Math.max(requests.most, ++requests.open);
    await sleep(20);
    requests.open--;
  };
  await world.sync();
  expect(await world.db.schemaVersion.count()).toBe(60);
  expect(requests.most).toBeGreaterThan(1);
  expect(requests.most).toBeLessThanOrEqual(16);

  world.double.requests.length = 0;
  await world.sync();
  expect(world.double.requests.filter((request) => request.includes('/versions/1'))).toEqual([]);
});

test('a listing of many megabytes that is not paged arrives whole', async () => {
  const world = await worldOnDouble({ flavour: 'karapace' });
  const doc = 'x'.repeat(200_000);
  for (let n = 0; n < 40; n++) world.double.add(`s${n}`, { schema: record(`R${n}`, { name: 'a', type: 'int', doc }) });
  await world.sync();
  expect([await world.db.schemaVersion.count(), (await statusOf(world)).error]).toEqual([40, null]);
});
