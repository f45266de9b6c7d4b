import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { createWorld } from '@/test/world';

const valuesOf = (...ids) => ({ partitions: [ids.map((id) => ({ value: framed(id) }))] });

async function tiesAfterSync({ sync, db }) {
  await sync();
  const ties = await db.topicSubject.findMany({ include: { topic: true } });
  return ties.map((tie) => `${tie.topic.name} ${tie.side} ${tie.subject} ${tie.lastVersion ?? 'unseen'}`).sort();
}

test.each([
  {
    when: 'subjects share an id, the exact name wins',
    subjects: { 'orders-value': 1, 'orders-eu-value': 1, 'com.example.Placed': 1 },
    ties: ['orders value orders-value 1'],
  },
  {
    when: 'subjects are named by record, the ids tie them',
    subjects: { 'com.example.Placed': 1, 'com.example.Paid': 2, 'com.example.Lost': 3, 'refunds-value': 1 },
    ties: ['orders value com.example.Paid 1', 'orders value com.example.Placed 1'],
  },
  {
    when: 'subjects are named by topic and record, a longer topic name is not taken',
    subjects: { 'orders-com.example.Placed': 1, 'orders-com.example.Lost': 3, 'orders-eu-com.example.Placed': 1 },
    ties: ['orders value orders-com.example.Lost unseen', 'orders value orders-com.example.Placed 1'],
  },
  {
    when: "a topic holds another's records, it is tied to that one's subject",
    subjects: { 'upstream-value': 1, 'orders-key': 8 },
    ties: ['orders key orders-key unseen', 'orders value upstream-value 1'],
  },
  {
    when: 'two contexts have one id, the name decides, and then the default context',
    subjects: { ':.eu:orders-value': 1, 'refunds-value': 1, ':.eu:com.example.A': 2, 'com.example.B': 2 },
    ties: ['orders value :.eu:orders-value 1', 'orders value com.example.B 1'],
  },
])('where $when', async ({ subjects, ties }) => {
  const world = await createWorld();
  for (const [subject, id] of Object.entries(subjects)) world.register(subject, '"string"', { id });
  await world.writeLog({ topics: { orders: valuesOf(1, 2) } });
  expect(await tiesAfterSync(world)).toEqual(ties);
});

test('ties follow the schemas when the log is unchanged, and outlive the records', async () => {
  const world = await createWorld();
  world.register('upstream-value', '"string"', { id: 1 });
  await world.writeLog({ topics: { orders: valuesOf(2, 1) } });
  expect(await tiesAfterSync(world)).toEqual(['orders value upstream-value 1']);

  world.register('orders-value', '"int"', { id: 2 });
  world.register('orders-value', '"string"', { id: 1, deleted: true });
  expect(await tiesAfterSync(world)).toEqual(['orders value orders-value 2']);

  await world.writeLog({ topics: { orders: valuesOf() } });
  expect(await tiesAfterSync(world)).toEqual(['orders value orders-value 2']);
});

test('the newest record is the last of its partition, and the latest among partitions', async () => {
  const world = await createWorld();
  const [first, second, third] = ['"int"', '"long"', '"float"'].map((schema) => world.register('orders-key', schema));
  const prefixed = (id, timestamp) => ({ key: framed(id), value: null, timestamp });
  const inHeader = { key: 'k', value: null, headers: { __key_schema_id: framed(first) }, timestamp: 500 };
  await world.writeLog({
    topics: { orders: { partitions: [[prefixed(third, 900), inHeader], [prefixed(second, 400)]] } },
  });
  await world.sync();
  expect(await world.db.topicSubject.findMany()).toMatchObject([
    { lastVersion: 1, lastTime: 500n, idsInHeaders: true },
  ]);
});

test("a raw integer key is not taken for a value's id", async () => {
  const world = await createWorld();
  world.register('refunds-value', '"string"', { id: 5 });
  await world.writeLog({ topics: { orders: { partitions: [[{ key: framed(5, 'abc'), value: 'text' }]] } } });
  expect(await tiesAfterSync(world)).toEqual([]);
});
