import { expect, onTestFinished, test, vi } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { pgBossQueue } from '@/lib/adapters/queue/pg-boss-queue';
import { bytesRead, storedCensus } from '@/test/census';
import { eventually } from '@/test/kafka';
import { createWorld } from '@/test/world';
import { readCensusShare } from './share-census';
import { syncLogs } from './sync-logs';

const RECORDS = 400;
const DAY_MS = 24 * 3600 * 1000;
const PARTITIONS = [0, 1, 2, 3];

/** Wide gaps between offsets make a large backlog of few records. */
const records = (id, gap) =>
  Array.from({ length: RECORDS }, (_, n) => ({ offset: n * gap, value: framed(id, 'x'.repeat(1000)) }));

async function twoWorkers(limits = {}, read = (share) => share()) {
  vi.stubEnv('READERSHIP_TEST_STORE', 'postgres');
  onTestFinished(() => void vi.unstubAllEnvs());
  const world = await createWorld();
  Object.assign(world.environment.kafka[0], limits);
  const partitions = PARTITIONS.map((partition) => records(partition + 1, 1000));
  await world.writeLog({ topics: { orders: { partitions }, small: { partitions: [records(1, 1).slice(0, 5)] } } });

  const shares = [];
  const startWorker = async () => {
    const queue = await pgBossQueue(world.store.url, world.context.log.child({}, { level: 'silent' }));
    onTestFinished(() => queue.stop());
    const handle = (data) => {
      shares.push(readCensusShare.data.parse(data));
      return read(() => readCensusShare.run(world.context, readCensusShare.data.parse(data)));
    };
    await queue.work(new Map([[readCensusShare.name, handle]]));
    return queue;
  };
  const [queue] = [await startWorker(), await startWorker()];
  await eventually(async () => (await queue.workers.count()) === 2);

  return {
    ...world,
    shares,
    sync: () => syncLogs({ ...world.context, queue }, world.env),
    async expectAllRead() {
      const { unread, exact, tallies } = await storedCensus(world.db, 'orders');
      expect({ unread, exact }).toEqual({ unread: [], exact: true });
      expect(Object.values(tallies).map(({ count }) => count)).toEqual(PARTITIONS.map(() => RECORDS));
    },
  };
}

test('a backlog is split by partition, read once, and complete when the sync ends', async () => {
  const { sync, shares, expectAllRead, db, context } = await twoWorkers();
  await sync();
  await expectAllRead();
  expect(shares.map(({ partitions }) => partitions.length)).toEqual([2, 2]);
  const bytes = await bytesRead(db);
  expect(bytes / (PARTITIONS.length * RECORDS * 1000)).toBeCloseTo(1.1, 0.5);

  await readCensusShare.run(context, shares[0]);
  await sync();
  expect([shares.length, await bytesRead(db)]).toEqual([2, bytes]);
  await expectAllRead();
});

test('what a failed share leaves, the sync reads itself', async () => {
  let started = 0;
  const failsFirst = (share) => (started++ === 0 ? Promise.reject(new Error('No broker answers')) : share());
  const { sync, expectAllRead } = await twoWorkers({}, failsFirst);
  await sync();
  expect(started).toBe(2);
  await expectAllRead();
});

test("the day's budget holds across workers, and a small topic isn't starved", async () => {
  const maxBytesPerDay = 1_000_000;
  const { sync, shares, db, advance, expectAllRead } = await twoWorkers({ maxBytesPerDay });
  await sync();
  expect(shares).toHaveLength(2);
  expect(await bytesRead(db)).toBeLessThan(maxBytesPerDay);
  const { tallies } = await storedCensus(db, 'orders');
  expect(Object.values(tallies).reduce((sum, { count }) => sum + count * 1000, 0)).toBeLessThan(await bytesRead(db));
  expect((await storedCensus(db, 'small')).unread).toEqual([]);

  for (let day = 0; day < 3; day++) {
    advance(DAY_MS);
    await sync();
  }
  await expectAllRead();
});

test('the rate holds across workers', async () => {
  const maxBytesPerSecond = 600_000;
  const { sync, db, expectAllRead } = await twoWorkers({ maxBytesPerSecond });
  const startedAt = performance.now();
  await sync();
  // A slow machine can only lower the rate. Each reader may start with a quarter of a second's bytes.
  const seconds = (performance.now() - startedAt) / 1000 + 0.5;
  expect((await bytesRead(db)) / seconds).toBeLessThan(maxBytesPerSecond);
  await expectAllRead();
});
