import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Budget } from '@/lib/adapters/log/budget';
import { openLog } from '@/lib/adapters/log/open-log';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { Reading } from '@/lib/domain/census/reading';
import { type KafkaRig, startKafka } from '@/scripts/rig/kafka';
import { storedCensus } from '@/test/census';
import { connectKafka, eventually, type TestKafka } from '@/test/kafka';
import { createWorld } from '@/test/world';
import { syncLogs } from './sync-logs';

let rig: KafkaRig;
let kafka: TestKafka;
beforeAll(async () => {
  rig = await startKafka({ brokerCount: 2 });
  kafka = await connectKafka(rig.brokers);
});
afterAll(async () => {
  await kafka.disconnect();
  await rig.stop();
});

const records = (count, partition = 0) => Array.from({ length: count }, () => ({ partition, value: framed(1) }));

async function createOnBrokers(topic, leaders) {
  const replicaAssignment = leaders.map((leader, partition) => ({ partition, replicas: [leader] }));
  await kafka.admin.createTopics({ waitForLeaders: false, topics: [{ topic, replicaAssignment }] });
  await eventually(() => kafka.admin.fetchTopicOffsets(topic));
}

/** Surveys a topic of 100 records, lets `change` happen, and only then reads. */
async function readAfter(topic, change) {
  await createOnBrokers(topic, [1]);
  await kafka.produce(topic, records(100));
  const log = await openLog({ brokers: rig.brokers, maxBytesPerSecond: 0, maxBytesPerDay: 0 });
  onTestFinished(() => log.close());
  await log.survey(new Set());
  await change();
  const range = { from: 0n, to: 100n, goal: 100n };
  const reading = new Reading({ ...range, topic, partition: 0, blockWidth: 100n, settled: true, spareBytes: 1024 });
  await log.read([reading], new Budget(Infinity, Infinity).allowance(0, Infinity));
  expect(reading.problem).toBeUndefined();
  return reading.take();
}

test('a leader that moves during a sync is followed', async () => {
  const topic = 'moving';
  const census = await readAfter(topic, async () => {
    const partitionAssignment = [{ partition: 0, replicas: [2] }];
    await kafka.admin.alterPartitionReassignments({ topics: [{ topic, partitionAssignment }] });
    await eventually(async () => {
      const { topics } = await kafka.admin.fetchTopicMetadata({ topics: [topic] });
      return topics[0].partitions[0].replicas.join() === '2';
    });
  });
  expect(census).toMatchObject({ coverage: [{ from: 0n, to: 100n }], blocks: [{ spans: [{ count: 100n }] }] });
});

test('retention that overtakes a reading leaves the rest to be read', async () => {
  const topic = 'expiring';
  const census = await readAfter(topic, () =>
    kafka.admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '60' }] }),
  );
  expect(census.blocks).toMatchObject([{ spans: [{ firstOffset: 60n, count: 40n }] }]);
});

test('a partition with no leader stops no other, and offsets beyond 2^53 are exact', async () => {
  const huge = 2n ** 53n + 1n;
  await createOnBrokers('orders', [1, 2]);
  const { context, env, db } = await createWorld({ kafka: [{ brokers: rig.brokers, include: ['orders'] }] });
  await kafka.produce('orders', records(3));

  await rig.restart(1, async (dataFolder) => {
    await syncLogs(context, env);
    expect(await db.sourceStatus.findMany()).toMatchObject([{ error: null }]);
    expect(await storedCensus(db, 'orders')).toMatchObject({
      tallies: { '0 value id 1': { count: 3 } },
      partitions: [{ problem: null }, { problem: expect.stringContaining('no leader') }],
    });

    const folder = join(dataFolder, 'orders-1');
    for (const name of await readdir(folder)) if (name.endsWith('index')) await rm(join(folder, name));
    const segment = (base) => join(folder, `${String(base).padStart(20, '0')}.log`);
    await rename(segment(0), segment(huge));
  });

  await eventually(() => kafka.admin.fetchTopicOffsets('orders'));
  await kafka.produce('orders', records(4, 1));
  await syncLogs(context, env);
  expect(await storedCensus(db, 'orders')).toMatchObject({
    unread: [],
    tallies: { '1 value id 1': { first: huge, last: huge + 3n, count: 4 } },
    partitions: [{ problem: null }, { problem: null, startOffset: huge, endOffset: huge + 4n }],
  });
});
