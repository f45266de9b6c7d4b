import { expect, test } from 'vitest';
import { createWorld, PIPELINE, type World } from '@/test/world';
import { searchNames } from './search-names';

const record = (name: string, fields: Record<string, unknown>) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});

const find = (world: World, search: string) => searchNames.execute(world.context, PIPELINE, { env: 'test', search });

function addReview({ db }: World, review: object) {
  const times = { openedAt: new Date(), updatedAt: new Date() };
  const plain = { env: 'test', subject: 'orders-value', kind: 'schema', origin: 'check', state: 'open', title: '' };
  return db.review.create({
    data: { ...plain, ...times, identity: crypto.randomUUID(), fingerprint: '', asks: '[]', openedBy: 'ci', ...review },
  });
}

test('finds subjects and fields in any letter case, with the shortest name first', async () => {
  const world = await createWorld();
  world.register('a-backorders-value', record('Backorder', { totalxcents: 'long' }));
  world.register('Orders-value', record('Order', { total_cents: 'long', line: record('Line', { SKU: 'string' }) }));
  world.register('refunds-value', record('Refund', { total_cents: 'long' }));
  world.register('broken-value', '{ "total_cents"');
  await world.sync();

  expect((await find(world, 'ORDERS')).subjects).toEqual(['Orders-value', 'a-backorders-value']);
  expect((await find(world, 'line.sku')).fields).toEqual([{ subject: 'Orders-value', path: 'line.SKU' }]);
  expect((await find(world, 'total_cents')).fields.map(({ subject }) => subject)).toEqual([
    'Orders-value',
    'refunds-value',
  ]);
  expect((await find(world, 'refunds total')).fields).toEqual([{ subject: 'refunds-value', path: 'total_cents' }]);
  for (const wildcard of ['%', '_', '!']) expect((await find(world, wildcard)).subjects).toEqual([]);
});

test('finds topics and services', async () => {
  const world = await createWorld();
  await world.writeLog({ topics: { 'Billing.events': { partitions: [[]] } }, groups: {} });
  await world.sync();
  await world.db.service.create({ data: { name: 'billing' } });
  expect(await find(world, 'bill')).toMatchObject({ topics: ['Billing.events'], services: ['billing'] });
});

test("finds this environment's reviews by number or title", async () => {
  const world = await createWorld();
  const { id } = await addReview(world, { title: 'Cents become dollars' });
  await addReview(world, { title: 'Seconds become minutes', state: 'approved' });
  await addReview(world, { title: 'Cents become dollars', env: 'staging' });

  const expected = [{ id, title: 'Cents become dollars', subject: 'orders-value' }];
  expect((await find(world, `#${id}`)).reviews).toEqual(expected);
  expect((await find(world, 'cents')).reviews).toEqual(expected);
});
