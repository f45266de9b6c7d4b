import { expect, test } from 'vitest';
import { avro, createInventoryWorld, record } from '@/test/inventory-world';
import { getGraph } from './get-graph';
import { recordDeployment } from './record-deployment';

test("a manifest for one topic doesn't hide its group's reads of another", async () => {
  const world = await createInventoryWorld({
    billing: { on: ['orders', 'payments'] },
    'console-consumer-7': { on: ['orders'] },
  });
  await world.deploy('billing', '1', [{ topic: 'payments', group: 'billing' }]);
  expect([await world.names('orders-value'), await world.names('payments-value')]).toEqual([
    ['? billing'],
    ['billing 1'],
  ]);
});

test("a misspelt subject doesn't hide the group", async () => {
  const world = await createInventoryWorld({ billing: { on: ['orders'] } });
  const { warnings } = await world.deploy('billing', '1', [
    { topic: 'orders', subject: 'order-value', group: 'billing' },
  ]);
  expect(warnings[0]).toContain('Did you mean "orders-value"?');
  expect(await world.names()).toEqual(['? billing']);
});

test('patterns, names per environment and queues resolve to topics and groups', async () => {
  const world = await createInventoryWorld({
    'cache-a': { on: ['orders'] },
    'cache-b': { on: ['orders'] },
    mail: { on: ['orders'] },
  });
  await world.deploy('cache', '1', [{ topic: 'ord?r*', group: 'cache-*' }]);
  await world.deploy('mail', '1', [{ subject: { test: 'orders-value', default: 'x' }, queue: { default: 'mail' } }]);
  await world.deploy('flink', '1', [{ topic: '*', replays: true }]);
  await world.deploy('archive', '1', [{ subject: 'orders-*', replaysFrom: 1 }]);
  const { readers, unclaimedGroups } = await world.readership();
  expect(
    readers.map(({ service, topic, group, replays, replaysFrom }) => [service, topic, group, replays, replaysFrom]),
  ).toEqual([
    ['cache', 'orders', 'cache-a', false, undefined],
    ['cache', 'orders', 'cache-b', false, undefined],
    ['mail', 'orders', 'mail', false, undefined],
    ['flink', 'orders', undefined, true, undefined],
    ['archive', undefined, undefined, false, 1],
  ]);
  expect(unclaimedGroups).toEqual([]);
  expect(await world.names('payments-value')).toEqual(['flink 1']);
});

test('keys, versions, Protobuf roots and writers each get their schema', async () => {
  const world = await createInventoryWorld();
  world.register('orders-key', record('Key', 'id'));
  await world.sync();
  const proto = {
    format: 'PROTOBUF',
    schema: 'syntax = "proto3"; message A { string a = 1; } message B { string b = 1; }',
  };
  const reads = [
    { topic: 'orders', version: 7, key: { version: 1, uses: ['id'] } },
    { topic: 'events', schema: proto, message: 'B', uses: ['b'] },
  ];
  await world.run(recordDeployment, {
    version: '1',
    manifest: { service: 'app', reads, writes: [{ topic: 'orders', version: 'latest' }] },
  });
  expect(await world.readership()).toMatchObject({
    readers: [{ schema: { kind: 'unknown', why: 'orders-value has no version 7' } }],
    writers: [{ topic: 'orders', schema: { kind: 'latest' } }],
  });
  expect((await world.readership('orders-key')).readers).toMatchObject([
    { uses: ['id'], schema: { kind: 'fixed', version: 1 } },
  ]);
  expect((await world.readership('events-value')).readers[0].schema.schema.model.root.name).toBe('B');
});

test('on a topic whose subjects are named by record, a read finds them by its type, or else takes all', async () => {
  const world = await createInventoryWorld();
  const [opened, closed] = [record('shop.Opened', 'id'), record('shop.Closed', 'id')];
  world.topics.carts = [world.register('shop.Opened', opened), world.register('shop.Closed', closed)];
  await world.showGroups({ typed: { on: ['carts'] }, generic: { on: ['carts'] }, named: { on: ['carts'] } });
  await world.deploy('typed', '1', [{ topic: 'carts', group: 'typed', schema: avro(opened) }]);
  await world.deploy('generic', '1', [{ topic: 'carts', group: 'generic' }]);
  await world.deploy('named', '1', [{ subject: 'shop.Closed', group: 'named' }]);
  expect([await world.names('shop.Opened'), await world.names('shop.Closed')]).toEqual([
    ['typed 1', 'generic 1'],
    ['generic 1', 'named 1'],
  ]);
});

test("a Streams group's internal topics go with it, and its changelogs replay", async () => {
  const world = await createInventoryWorld();
  for (const topic of ['sums-store-changelog', 'sums-by-id-repartition', 'sums-v2-store-changelog']) {
    world.topics[topic] = [world.register(`${topic}-value`, record(topic.replaceAll('-', '_'), 'sum'))];
  }
  await world.showGroups({ sums: { on: ['orders', 'sums-by-id-repartition'] }, 'sums-v2': { on: ['orders'] } });
  expect(await world.names('sums-store-changelog-value')).toEqual(['? sums']);

  await world.deploy('sums', '1', [{ topic: 'orders', group: 'sums' }]);
  expect(await world.readership('sums-store-changelog-value')).toMatchObject({
    readers: [{ service: 'sums', replays: true }],
    unclaimedGroups: [],
  });
  expect(await world.readership('sums-by-id-repartition-value')).toMatchObject({
    readers: [{ group: 'sums', replays: false }],
    unclaimedGroups: [],
  });
  expect(await world.names('sums-v2-store-changelog-value')).toEqual(['? sums-v2']);
  await world.claim('sums-v2', 'next');
  expect((await world.readership('sums-v2-store-changelog-value')).readers).toMatchObject([
    { service: 'next', replays: true },
  ]);
});

test('a sink is followed to the readers behind it, and is in doubt until there are some', async () => {
  const world = await createInventoryWorld({ sink: { on: ['orders'] } });
  const readers = async () =>
    (await world.readership()).readers.map(({ service, uses, via, forwardsTo }) => ({
      service,
      uses,
      via,
      forwardsTo,
    }));
  await world.deploy('sink', '1', [{ topic: 'orders', group: 'sink', forwardsTo: 'lake.orders', uses: [] }]);
  expect(await readers()).toEqual([{ service: 'sink', forwardsTo: ['lake.orders'] }]);

  await expect(world.deploy('report', '1', [{ subject: 'lake.orders', uses: ['total'] }])).rejects.toThrow(
    'no field "total"',
  );
  await world.deploy('report', '1', [{ subject: 'lake.orders', uses: ['total_cents'] }]);
  await world.deploy('copy', '1', [{ subject: 'lake.orders', forwardsTo: ['mart.orders', 'lake.orders'] }]);
  await world.deploy('board', '1', [
    { subject: 'mart.orders', schema: avro(record('Row', 'order_id', 'loaded_at')), uses: [] },
  ]);
  expect(await readers()).toEqual([
    { service: 'sink', uses: [] },
    { service: 'report', uses: ['total_cents'], via: ['sink'] },
    { service: 'copy', uses: [], via: ['sink'] },
    { service: 'board', uses: ['order_id'], via: ['sink', 'copy'] },
  ]);

  const { edges } = await world.run(getGraph, { kind: 'topic', name: 'orders' });
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual(
    expect.arrayContaining([
      'topic:orders service:sink',
      'service:sink place:lake.orders',
      'place:mart.orders service:board',
    ]),
  );
});

test("an unclaimed group on a sink's topic holds the source back too", async () => {
  const world = await createInventoryWorld({ stranger: { on: ['payments'] } });
  await world.deploy('mirror', '1', [{ topic: 'orders', forwardsTo: 'payments' }]);
  expect((await world.readership()).unclaimedGroups).toEqual([{ group: 'stranger', topic: 'payments' }]);
});

test('a group whose offsets are hidden may read anything, until its claim says what', async () => {
  const world = await createInventoryWorld({ secret: { on: [] } });
  await world.db.group.updateMany({ data: { problem: 'Not authorised.' } });
  expect(await world.names()).toEqual(['? secret']);
  await world.claim('secret', 'vault');
  expect(await world.names()).toEqual(['vault']);
  await world.claim('secret', 'vault', { subject: 'payments-value', uses: ['amount'] });
  expect([await world.names(), await world.names('payments-value')]).toEqual([[], ['vault']]);
});

test('an ignored group, or sinks that feed each other, are nobody behind a sink; two versions share what is', async () => {
  const world = await createInventoryWorld({ 'console-consumer-1': { on: ['payments'] } });
  await world.deploy('a', '1', [{ topic: 'orders', forwardsTo: 'payments' }]);
  await world.deploy('b', '1', [
    { topic: 'orders', forwardsTo: 'loop' },
    { subject: 'loop', forwardsTo: 'loop' },
  ]);
  expect((await world.readership()).readers.slice(0, 2)).toMatchObject([
    { service: 'a', uses: undefined, forwardsTo: ['payments'] },
    { service: 'b', uses: undefined, forwardsTo: ['loop'] },
  ]);

  await world.undeploy('b');
  await world.deploy('a', '2', [{ topic: 'orders', forwardsTo: 'payments' }]);
  await world.deploy('c', '1', [{ topic: 'payments' }]);
  expect(await world.names()).toEqual(['a 1', 'a 2', 'c 1']);
});
