import { expect, test } from 'vitest';
import { claimGroups } from '@/lib/features/inventory/claim-groups';
import { checkSchema } from '@/lib/features/reviews/check-schema';
import { createTopicWorld } from '@/lib/features/topics/topics.fixture';
import { avro, ORDER } from '@/test/inventory-world';
import { getOverview } from './get-overview';

const onOrders = (...names) => Object.fromEntries(names.map((name) => [name, { offsets: { orders: { 0: 0 } } }]));

test('a first run leads to an answer with nothing declared, and ends with a claim and a check', async () => {
  const world = await createTopicWorld();
  expect((await world.run(getOverview)).firstRun).toEqual({
    subjects: 0,
    declared: false,
    checked: false,
    topic: null,
    subject: null,
  });
  world.register('audit-value', ORDER);
  await world.show({ audit: [[3]], orders: [[1, 2]] }, onOrders('billing'));
  expect((await world.run(getOverview)).firstRun).toMatchObject({
    subjects: 2,
    topic: { name: 'orders', subject: 'orders-value', versions: [1, 2], groups: 1 },
    subject: { name: 'orders-value', versions: 2 },
  });

  await world.run(claimGroups, { groups: ['billing'], service: 'billing' });
  expect((await world.run(getOverview)).firstRun).toMatchObject({ declared: true, checked: false });
  await world.run(checkSchema, { subject: 'orders-value', ...avro(ORDER) });
  expect((await world.run(getOverview)).firstRun).toBeNull();
});

test('the gaps name what is missing, and a claim closes its gap at once', async () => {
  const world = await createTopicWorld();
  world.register('broken-value', '{');
  await world.show({ orders: [[1]] }, onOrders('billing', 'console-consumer-7', 'export'));
  const unparsed = { kind: 'unparsed-subjects', total: 1, names: ['broken-value'] };
  expect((await world.run(getOverview)).gaps).toEqual([
    { kind: 'unclaimed-groups', total: 2, names: ['billing', 'export'] },
    unparsed,
  ]);

  await world.run(claimGroups, { groups: ['billing', 'export'], service: 'billing' });
  expect((await world.run(getOverview)).gaps).toEqual([unparsed]);
  await world.show({ orders: [[1]] }, onOrders('billing', 'export', 'newcomer'));
  expect((await world.run(getOverview)).gaps[0]).toEqual({ kind: 'unclaimed-groups', total: 1, names: ['newcomer'] });
});
