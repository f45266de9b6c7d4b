import { expect, onTestFinished, test, vi } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { record, statusOf, worldOnDouble } from '@/lib/features/schemas/sync-schemas.fixture';
import { canIDelete } from '@/lib/features/verdicts/can-i-delete';
import { startKafka } from '@/scripts/rig/kafka';
import { bytesRead, storedCensus } from '@/test/census';
import { connectKafka, eventually } from '@/test/kafka';
import { createWorld, PIPELINE } from '@/test/world';

vi.setConfig({ testTimeout: 180_000 });

const DAY_MS = 24 * 3600 * 1000;
const deletionOfV1 = async ({ context, env }) =>
  (await canIDelete.execute(context, PIPELINE, { env, subject: 'orders-value', version: 1 })).verdict;

test('a registry that never answers is given up on, and verdicts are unknown until it is back', async () => {
  const world = await worldOnDouble();
  const [, { id }] = ['a', 'b'].map((field) => world.double.add('orders-value', { schema: record('Order', field) }));
  await world.writeLog({ topics: { orders: { partitions: [[{ value: framed(id) }]] } } });
  await world.sync();
  expect(await deletionOfV1(world)).toBe('safe');

  world.double.intercept = () => new Promise(() => undefined);
  world.advance(DAY_MS);
  await world.sync();
  expect((await statusOf(world)).error).toMatch(/Can't reach the registry.*timeout/i);
  expect(await deletionOfV1(world)).toBe('unknown');

  world.double.intercept = undefined;
  await world.sync();
  expect(await deletionOfV1(world)).toBe('safe');
});

test('a broker restarts in the middle of a scan, and every record is counted once', async () => {
  const rig = await startKafka();
  onTestFinished(() => rig.stop());
  const world = await createWorld({ kafka: [{ brokers: rig.brokers, maxBytesPerSecond: 20_000 }] });
  const [v1, v2] = ['a', 'b'].map((field) => world.register('orders-value', record('Order', field)));
  const kafka = await connectKafka(rig.brokers);
  await kafka.createTopic('orders');
  for (let batch = 0; batch < 200; batch++) {
    const value = framed(batch === 170 ? v1 : v2, 'x'.repeat(1000));
    await kafka.produce('orders', [{ value }, { value }]);
  }
  await kafka.disconnect();

  const syncing = world.sync();
  await eventually(async () => (await bytesRead(world.db)) > 0);
  await rig.restart(0, async () => {
    await syncing;
    expect((await storedCensus(world.db, 'orders')).unread).not.toEqual([]);
    expect(await deletionOfV1(world)).not.toBe('safe');
  });

  world.environment.kafka[0].maxBytesPerSecond = 0;
  await eventually(async () => {
    await world.sync();
    expect(await storedCensus(world.db, 'orders')).toMatchObject({
      unread: [],
      tallies: { [`0 value id ${v1}`]: { count: 2 }, [`0 value id ${v2}`]: { count: 398 } },
      partitions: [{ problem: null }],
    });
  });
});
