import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { bytesRead, storedCensus } from '@/test/census';
import { createWorld } from '@/test/world';
import { syncLogs } from './sync-logs';

const SEGMENT = '00000000000000000000.log';
const records = (count, id, more = {}) => Array.from({ length: count }, () => ({ value: framed(id), ...more }));
const topicOf = (...partitions) => ({ partitions });

async function censusOf(snapshot, settings = {}) {
  const world = await createWorld();
  Object.assign(world.environment.kafka[0], settings);
  await world.writeLog(snapshot);
  const sync = () => syncLogs(world.context, world.env);
  await sync();
  const status = () => world.db.sourceStatus.findFirstOrThrow({ where: { source: 'kafka' } });
  const stored = (topic = 'orders') => storedCensus(world.db, topic);
  return { ...world, syncLogs: sync, status, stored, path: (...names) => join(world.folder, 'log', ...names) };
}

test('a snapshot gives spans, settings and groups, and is read only once', async () => {
  const huge = 2n ** 53n + 1n;
  const { db, stored, status, syncLogs, context } = await censusOf({
    topics: {
      orders: {
        ...topicOf(
          [...records(2, 1), ...records(1, 2, { aborted: true }), ...records(1, 2)],
          records(1, 1, { offset: huge }),
        ),
        config: { 'retention.ms': 1000 },
        codec: 'zstd',
      },
      __consumer_offsets: topicOf(records(1, 1)),
    },
    groups: { billing: { state: 'Stable', clientIds: ['b', 'a'], offsets: { orders: { 0: 2, 1: huge } } } },
  });
  expect(await stored()).toMatchObject({ config: '{"retention.ms":"1000"}', unread: [], exact: true });
  expect((await stored()).tallies).toEqual({
    '0 value id 1': { first: 0n, last: 1n, count: 2 },
    '0 value id 2 aborted': { first: 2n, last: 2n, count: 1 },
    '0 value id 2': { first: 4n, last: 4n, count: 1 },
    '1 value id 1': { first: huge, last: huge, count: 1 },
  });
  expect(await db.topic.count()).toBe(1);
  expect(await db.group.findMany({ include: { positions: true } })).toMatchObject([
    { state: 'active', clientIds: '["a","b"]', positions: [{ offsets: `{"0":"2","1":"${huge}"}` }] },
  ]);
  expect(await status()).toMatchObject({ evidenceAt: context.now(), error: null, listsAllGroups: true });

  const before = [await db.span.findMany(), await bytesRead(db)];
  await syncLogs();
  expect([await db.span.findMany(), await bytesRead(db)]).toEqual(before);
});

test('spans follow a snapshot that is rewritten with the same offsets', async () => {
  const { writeLog, syncLogs, stored, db } = await censusOf({
    topics: { orders: topicOf(records(5, 1), []), old: topicOf([]) },
  });
  await writeLog({ topics: { orders: topicOf(records(5, 2)) } });
  await syncLogs();
  expect((await stored()).tallies).toEqual({ '0 value id 2': { first: 0n, last: 4n, count: 5 } });
  expect([await db.topic.count(), await db.partition.count()]).toEqual([1, 1]);
});

test('a block that retention cuts is inexact until it has been read again', async () => {
  const mixed = Array.from({ length: 4000 }, (_, n) => ({ value: framed(n % 2 ? 1 : 2) }));
  const { write, syncLogs, stored, advance, environment } = await censusOf({ topics: { orders: topicOf(mixed) } });
  write('log/snapshot.yaml', 'topics: { orders: { logStart: { 0: "1100" } } }');
  environment.kafka[0].maxBytesPerDay = 10_000;
  await syncLogs();
  expect(await stored()).toMatchObject({ exact: false, unread: [], tallies: { '0 value id 2': { first: 1100n } } });

  advance(86_400_000);
  await syncLogs();
  expect(await stored()).toMatchObject({ exact: true, tallies: { '0 value id 1': { first: 1101n, count: 1450 } } });
});

test('syncs that run together count nothing twice', async () => {
  const log = { topics: { orders: topicOf(records(3000, 1)) } };
  const { syncLogs, stored, environment } = await censusOf(log, { maxBytesPerDay: 5000 });
  expect((await stored()).unread).not.toEqual([]);
  environment.kafka[0].maxBytesPerDay = 0;
  await Promise.all([syncLogs(), syncLogs(), syncLogs()]);
  expect(await stored()).toMatchObject({ unread: [], exact: true, tallies: { '0 value id 1': { count: 3000 } } });
});

test('a damaged or missing partition stops no other, and a cut-off last batch is left out', async () => {
  const { path, syncLogs, stored, status } = await censusOf({
    topics: { orders: topicOf(records(20, 1), records(20, 1), records(20, 1)) },
    groups: { billing: { offsets: { orders: { 3: 7 } } } },
  });
  writeFileSync(path('orders-0', SEGMENT), 'This is not a segment of a log at all.');
  writeFileSync(path('orders-1', SEGMENT), readFileSync(path('orders-1', SEGMENT)).subarray(0, -3));
  appendFileSync(path('orders-2', SEGMENT), Buffer.alloc(1000));
  writeFileSync(path('orders-2', 'leader-epoch-checkpoint'), '0');
  await syncLogs();
  expect(await status()).toMatchObject({ error: null });
  expect(await stored()).toMatchObject({
    tallies: { '1 value id 1': { count: 16 }, '2 value id 1': { count: 20 } },
    partitions: [expect.stringContaining('damaged at byte 0'), null, null, expect.stringContaining('orders-3')].map(
      (problem) => ({ problem }),
    ),
  });
});

test('a snapshot that cannot be read names the cause, and the last good evidence stays', async () => {
  const { write, path, syncLogs, stored, status, advance, context } = await censusOf({
    topics: { orders: topicOf(records(3, 1)) },
  });
  const evidenceAt = context.now();
  advance(1000);
  write('log/snapshot.yaml', 'groups:\n  billing:\n    offsets: { orders: { 0: soon } }');
  await syncLogs();
  expect(await status()).toMatchObject({
    evidenceAt,
    error: expect.stringMatching(/line 3: groups\.billing\.offsets/),
  });

  rmSync(path(), { recursive: true });
  await syncLogs();
  expect(await status()).toMatchObject({ evidenceAt, error: expect.stringContaining('The snapshot folder') });
  expect((await stored()).tallies).toMatchObject({ '0 value id 1': { count: 3 } });
});

test('a topic that is filtered out is shown as unread only if a subject needs it', async () => {
  const topics = Object.fromEntries(['orders', 'debug.a', 'debug.b'].map((name) => [name, topicOf(records(1, 1))]));
  const { db, register, sync } = await censusOf({ topics }, { exclude: ['debug.*'] });
  register('debug.a-value', '"string"');
  await sync();
  expect(await db.topic.findMany({ orderBy: { name: 'asc' } })).toMatchObject([
    { name: 'debug.a', problem: expect.stringContaining('exclude') },
    { name: 'orders', problem: null },
  ]);
});

test('the rows of a log that is no longer configured are removed', async () => {
  const snapshot = {
    topics: { orders: topicOf(records(1, 1)) },
    groups: { billing: { offsets: { orders: { 0: 1 } } } },
  };
  const { db, environment, syncLogs } = await censusOf(snapshot);
  environment.kafka.pop();
  await syncLogs();
  const tables = [db.topic, db.span, db.group, db.logUsage, db.sourceStatus];
  expect(await Promise.all(tables.map((table) => table.count()))).toEqual([0, 0, 0, 0, 0]);
});
