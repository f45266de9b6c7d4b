import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { getOverview } from '@/lib/features/overview/get-overview';
import { ORDER } from '@/test/inventory-world';
import { getTopic } from './get-topic';
import { listDeadLetterRoutes } from './list-dead-letter-routes';
import { listPoison } from './list-poison';
import { listTopics } from './list-topics';
import { createTopicWorld, JUNK } from './topics.fixture';

const DAY = 86_400_000;
const at = (offset) => ({ offsets: { orders: { 0: offset } } });

test('poison is listed by partition and offset, with who will meet it and who is stuck on it', async () => {
  const world = await createTopicWorld();
  const flood = Array(70).fill(JUNK);
  await world.show(
    { orders: [[1, 1, 999, 1, Buffer.alloc(0), null, 1, ...flood, 1]] },
    { stuck: at(2), behind: at(0), past: at(77) },
  );
  const { rows, groups } = await world.ask(listPoison);
  expect(rows.map(({ firstOffset, lastOffset, count, cause }) => [firstOffset, lastOffset, count, cause])).toEqual([
    [2n, 2n, 1, 'Unknown schema id 999'],
    [4n, 4n, 1, 'No bytes at all'],
    [7n, 76n, 70, 'No valid prefix'],
  ]);
  expect(groups).toEqual([
    { name: 'stuck', partition: 0, offset: 2n, stuck: true },
    { name: 'behind', partition: 0, offset: 2n, stuck: false },
  ]);
});

test('records are poison only where a registry is in use', async () => {
  const world = await createTopicWorld();
  world.register('json-value', ORDER);
  const long = (n) => Buffer.from(BigInt(n).toString(16).padStart(16, '0'), 'hex');
  const glue = Buffer.concat([Buffer.from([3, 0]), Buffer.alloc(20, 7)]);
  await world.show({
    counts: [[long(1), long(2)]],
    glue: [[glue]],
    json: [[JUNK, JUNK]],
    moving: [[glue, 1]],
    orders: [[JUNK, long(2 ** 24)].map((key) => ({ key, value: framed(1) }))],
    strangers: [[700, 700, 701]],
  });
  const { rows } = await world.run(listTopics);
  expect(rows.map(({ name, framing, poison }) => [name, framing, poison])).toEqual([
    ['counts', 'none', 0],
    ['glue', 'glue', 0],
    ['json', 'none', 0],
    ['moving', 'registry', 0],
    ['orders', 'registry', 0],
    ['strangers', 'registry', 3],
  ]);
  expect((await world.ask(getTopic, { topic: 'moving' })).kinds[1].label).toBe('AWS Glue framing');
});

test('no id is poison while the registry has never been read', async () => {
  const world = await createTopicWorld({ registry: { folder: '/no/such/folder' } });
  await world.show({ orders: [[1, 2]] });
  expect(await world.ask(getTopic)).toMatchObject({ poison: 0, kinds: [{ label: 'Ids not yet looked up', count: 2 }] });
});

test('each cause is announced once, to the teams concerned, and again only after a quiet day', async () => {
  const world = await createTopicWorld();
  const groups = { billing: at(1), mailer: at(2) };
  await world.show({ orders: [[1]] });
  await world.deploy('checkout', 'shop', { writes: [{ topic: 'orders', version: 1 }] });
  await world.deploy('billing', 'payments', { reads: [{ topic: 'orders', group: 'billing' }] });
  await world.deploy('mailer', 'growth', { reads: [{ topic: 'orders', group: 'mailer' }] });
  const causes = async () =>
    (await world.audited('poison.found')).map((entry) => entry.causes.map(({ cause }) => cause));

  await world.show({ orders: [[1, JUNK]] }, groups);
  expect(await world.audited('poison.found')).toMatchObject([
    { topic: 'orders', stuck: ['billing'], teams: ['payments', 'shop'] },
  ]);
  await world.show({ orders: [[1, JUNK, JUNK, 999]] }, groups);
  await world.sync();
  expect(await causes()).toEqual([['No valid prefix'], ['Unknown schema id 999']]);

  world.advance(8 * DAY);
  await world.sync();
  expect((await world.run(getOverview)).poison.rows).toMatchObject([{ records: 3, stuck: ['billing', 'mailer'] }]);
  await world.show({ orders: [[1, JUNK, JUNK, 999]] }, { billing: at(4), mailer: at(4) });
  expect((await world.run(getOverview)).poison.total).toBe(0);
  await world.show({ orders: [[1, JUNK, JUNK, 999, JUNK]] });
  expect(await causes()).toEqual([['No valid prefix'], ['Unknown schema id 999'], ['No valid prefix']]);
});

test('an id that is newer than our reading of the registry gets one more sync to turn up', async () => {
  const world = await createTopicWorld();
  const fresh = (id) => ({ value: framed(id), timestamp: world.writtenAt + DAY });
  await world.show({ orders: [[1, fresh(3), fresh(999)]] });
  expect(await world.audited('poison.found')).toEqual([]);
  expect((await world.run(getOverview)).poison.total).toBe(0);
  world.register('orders-value', ORDER);
  world.advance(60_000);
  await world.sync();
  expect(await world.audited('poison.found')).toMatchObject([{ causes: [{ cause: 'Unknown schema id 999' }] }]);
});

test("a reader's dead-letter topic shows its depth and growth, and growth is announced once", async () => {
  const world = await createTopicWorld();
  const fill = (count, logStart = {}) =>
    world.show({ orders: [[1]], dlq: { partitions: [[1, ...Array(count - 1).fill(JUNK)]], logStart } });
  await world.show({ orders: [[1]], dlq: [[1]] });
  await world.deploy('billing', 'payments', { reads: [{ topic: 'orders', group: 'billing', deadLetter: 'dlq' }] });
  await world.deploy('ledger', 'finance', { reads: [{ topic: 'orders', group: 'ledger', deadLetter: 'later' }] });
  await world.deploy('mailer', 'growth', { reads: [{ topic: 'orders', group: 'mailer' }] });
  await fill(2);
  expect(await world.audited('dead-letters.grew')).toEqual([]);

  await fill(5);
  await fill(6, { 0: 2 });
  expect((await world.ask(listDeadLetterRoutes)).rows).toMatchObject([
    { service: 'billing', state: 'found', depth: 4, watch: { growth: 4 } },
    { service: 'ledger', state: 'missing', depth: null },
    { service: 'mailer', state: 'undeclared', deadLetter: null },
  ]);
  expect(await world.audited('dead-letters.grew')).toMatchObject([{ topic: 'dlq', growth: 3, teams: ['payments'] }]);
  expect(await world.run(getOverview)).toMatchObject({
    deadLetters: { rows: [{ topic: 'dlq', growth: 4 }] },
    poison: { total: 0 },
  });
  expect(await world.audited('poison.found')).toEqual([]);

  world.advance(2 * DAY);
  expect((await world.run(getOverview)).deadLetters.total).toBe(0);
  await world.show({ orders: [[1]], dlq: [[1, ...Array(6).fill(JUNK)]], later: [[JUNK, JUNK]] });
  expect((await world.audited('dead-letters.grew')).slice(1)).toMatchObject([
    { topic: 'dlq', growth: 1 },
    { topic: 'later', growth: 2, teams: ['finance'] },
  ]);
});

test('a group turns out stuck with time alone, and poison in many topics at once is one entry', async () => {
  const world = await createTopicWorld();
  const others = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`topic-${n}`, [[1, JUNK]]]));
  await world.show({ orders: [[1, 1, JUNK]], ...others }, { billing: { ...at(0), state: 'Stable', clientIds: ['a'] } });
  expect(await world.audited('poison.found')).toMatchObject([{ topics: { length: 31 } }]);
  const first = async () => (await world.run(getOverview)).poison.rows[0];
  expect((await first()).stuck).toEqual([]);
  world.advance(6 * 60_000);
  await world.sync();
  expect(await first()).toMatchObject({ topic: 'orders', stuck: ['billing'] });
});
