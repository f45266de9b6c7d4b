import { describe, expect, test } from 'vitest';
import { framed, writeSnapshot } from '@/lib/adapters/log/snapshot/write-snapshot';
import { getSyncStatus } from '@/lib/features/sync/get-sync-status';
import { ORDER } from '@/test/inventory-world';
import { scratchFolder } from '@/test/world';
import { getPartition } from './get-partition';
import { getRetained } from './get-retained';
import { getRetentionMap } from './get-retention-map';
import { getTopic } from './get-topic';
import { listTopicGroups } from './list-topic-groups';
import { listTopics } from './list-topics';
import { createTopicWorld, JUNK } from './topics.fixture';

const DAY = 86_400_000;
const gist = ({ spans }) =>
  spans.map((span) => [span.partition, span.schemaId, span.firstOffset, span.lastOffset, span.count]);

describe('retained', () => {
  test('has one row for each partition and id, without tombstones or aborted records', async () => {
    const world = await createTopicWorld();
    const far = 2n ** 60n + 1n;
    const aborted = { value: framed(2), aborted: true };
    await world.show({
      orders: [[...Array(100).fill(1), null, aborted, 999, 2, JUNK, 1], [{ value: framed(2), offset: far }, 2], []],
    });
    const retained = await world.ask(getRetained);
    expect(retained.complete).toBe(true);
    expect(gist(retained)).toEqual([
      [0, 1, 0n, 106n, 101],
      [0, null, 103n, 105n, 2],
      [0, 2, 104n, 104n, 1],
      [1, 2, far, far + 1n, 2],
    ]);
    expect(await world.ask(getTopic)).toMatchObject({ records: 107, aborted: 1, poison: 2 });
    expect((await world.ask(getPartition, { partition: 0 })).spans).toContainEqual(
      expect.objectContaining({ aborted: true, firstOffset: 101n, count: 1 }),
    );
  });

  test('keeps keys apart from values', async () => {
    const world = await createTopicWorld();
    const id = world.register('orders-key', ORDER);
    await world.show({ orders: [[1, { key: framed(id), value: null }, { key: framed(id), value: framed(2) }]] });
    expect(gist(await world.ask(getRetained, { keys: true }))).toEqual([[0, id, 1n, 2n, 2]]);
  });

  test('names the nearest topic, and asks which log where two have the name', async () => {
    const [east, west] = [scratchFolder(), scratchFolder()];
    await writeSnapshot(east, { topics: { orders: { partitions: [[{ value: framed(1) }]] } } });
    await writeSnapshot(west, { topics: { orders: { partitions: [[{ value: framed(2) }]] } } });
    const kafka = [
      { name: 'east', snapshot: east },
      { name: 'west', snapshot: west },
    ];
    const world = await createTopicWorld({ kafka });
    await world.sync();
    await expect(world.ask(getRetained, { topic: 'order' })).rejects.toThrow('Did you mean "orders"?');
    await expect(world.ask(getRetained)).rejects.toThrow('It is in: east, west.');
    expect(gist(await world.ask(getRetained, { source: 'west' }))).toEqual([[0, 2, 0n, 0n, 1]]);
    expect(await world.ask(getTopic)).toMatchObject({ source: 'east', sources: ['east', 'west'] });
  });

  test('is never complete for a topic that is left out, or that the budget cut short', async () => {
    const log = scratchFolder();
    const many = Array(20_000).fill({ value: framed(1, 'x'.repeat(200)) });
    await writeSnapshot(log, {
      topics: { orders: { partitions: [many] }, secret: { partitions: [[{ value: framed(1) }]] } },
      groups: { billing: { offsets: { orders: { 0: 0 } } } },
    });
    const world = await createTopicWorld({
      kafka: [{ snapshot: log, exclude: ['secret'], maxBytesPerDay: 1_000_000 }],
    });
    world.register('secret-value', ORDER);
    await world.sync();
    expect(await world.ask(getRetained, { topic: 'secret' })).toMatchObject({
      complete: false,
      spans: [],
      problem: expect.stringContaining('exclude'),
    });
    const { complete, spans } = await world.ask(getRetained);
    expect(complete).toBe(false);
    const { coverage } = await world.run(getSyncStatus);
    expect(coverage).toEqual({ offsets: 20_000n, unread: BigInt(20_000 - spans[0].count) });
    expect((await world.ask(getRetentionMap)).rows[0].unread).not.toEqual([]);
    expect((await world.ask(listTopicGroups)).rows).toMatchObject([{ unreadAhead: true }]);
    expect((await world.run(listTopics, { only: 'unread' })).rows).toMatchObject([{ name: 'orders' }]);
    expect((await world.run(listTopics, { only: 'unreadable' })).rows).toMatchObject([{ name: 'secret' }]);
  });
});

test("says when each version's last record can be gone, or that it never will", async () => {
  const world = await createTopicWorld();
  const partitions = [[1, { value: framed(2), timestamp: world.writtenAt + 5000 }]];
  await world.show({
    orders: { partitions, config: { 'retention.ms': 7 * DAY } },
    table: { partitions, config: { 'cleanup.policy': 'compact' } },
  });
  const ends = async (topic) =>
    (await world.ask(getTopic, { topic })).kinds.map(({ end }) => end.earliest?.getTime() ?? end.why);
  expect(await ends('orders')).toEqual([world.writtenAt + 7 * DAY, world.writtenAt + 5000 + 7 * DAY]);
  expect(await ends('table')).toEqual(['compacted', 'compacted']);
});

test('each group has its owner, its lag from no earlier than the start, and the versions ahead of it', async () => {
  const world = await createTopicWorld();
  const at = (offset, more = {}) => ({ offsets: { orders: { 0: offset } }, ...more });
  await world.show(
    { orders: { partitions: [[1, 1, 1, 1, 2, 2]], logStart: { 0: 2 } } },
    {
      billing: at(4, { state: 'Stable', clientIds: ['billing-1'] }),
      done: at(6),
      expired: at(1),
      last: at(3),
      lost: at(90),
    },
  );
  await world.deploy('billing', 'payments', { reads: [{ topic: 'orders', group: 'billing' }] });
  const { rows } = await world.ask(listTopicGroups);
  expect(
    rows.map(({ name, lag, ahead, resets }) => [name, lag, ahead.map(({ version }) => version), resets[0]?.why]),
  ).toEqual([
    ['billing', 2n, [2], undefined],
    ['done', 0n, [], undefined],
    ['expired', 4n, [1, 2], 'expired'],
    ['last', 3n, [1, 2], undefined],
    ['lost', 4n, [1, 2], 'past-end'],
  ]);
  expect(rows.slice(0, 2)).toMatchObject([
    {
      state: 'active',
      clientIds: ['billing-1'],
      standing: 'declared',
      services: [{ service: 'billing', team: 'payments' }],
    },
    { standing: 'unclaimed', services: [] },
  ]);
  expect((await world.ask(getRetentionMap)).rows[0].markers.map(({ at }) => at)).toEqual([0.5, 1, 0, 0.25, 0]);
  expect((await world.ask(getRetentionMap, { group: 'last' })).groups).toEqual(['last']);
  expect(await world.ask(listTopicGroups, { page: 3, pageSize: 2 })).toMatchObject({
    rows: [{ name: 'lost' }],
    total: 5,
  });
});

test('the list follows the log and the registry, and is searched without regard to case', async () => {
  const world = await createTopicWorld();
  const list = async (input) =>
    (await world.run(listTopics, input)).rows.map(({ name, records, versions }) => [
      name,
      records,
      versions.map(({ version }) => version),
    ]);
  await world.show({ orders: [[1, 3]], Audit: [[JUNK]], gone: [[]] });
  expect(await list({ search: 'aUDIT' })).toEqual([['Audit', 1, []]]);
  expect(await list({ only: 'poison' })).toEqual([['orders', 2, [1]]]);

  world.register('orders-value', ORDER);
  await world.sync();
  expect(await list({ search: 'orders-VALUE' })).toEqual([['orders', 2, [1, 3]]]);
  expect(await list({ only: 'poison' })).toEqual([]);

  await world.show({ orders: [[1, 3, 2]], Audit: [[JUNK]] });
  expect(await list({ sort: 'records' })).toEqual([
    ['orders', 3, [1, 2, 3]],
    ['Audit', 1, []],
  ]);
});
