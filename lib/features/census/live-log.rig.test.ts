import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { CODECS } from '@/lib/domain/census/record-batch';
import { retentionEnd } from '@/lib/domain/census/retention-end';
import { freePort } from '@/scripts/rig/kafka';
import { addToTally, bytesRead, storedCensus } from '@/test/census';
import { connectKafka, eventually, testBrokers, type TestKafka, uniqueName } from '@/test/kafka';
import { createWorld } from '@/test/world';
import { syncLogs } from './sync-logs';

let kafka: TestKafka;
beforeAll(async () => void (kafka = await connectKafka()));
afterAll(() => kafka.disconnect());

const records = (count, id, more = {}) =>
  Array.from({ length: count }, (_, n) => ({ value: framed(id, `record ${n} `.repeat(8)), ...more }));

async function watch(topicOptions = {}, settings = {}) {
  const topic = uniqueName('orders');
  await kafka.createTopic(topic, topicOptions);
  const world = await createWorld({ kafka: [{ brokers: testBrokers(), include: [topic], ...settings }] });
  async function sync() {
    await syncLogs(world.context, world.env);
    expect(await world.db.sourceStatus.findMany()).toMatchObject([{ error: null, listsAllGroups: true }]);
    return storedCensus(world.db, topic);
  }
  return { ...world, topic, sync };
}

async function stockTallies(topic, options = {}) {
  const tallies = {};
  for (const { partition, offset, key, value } of await kafka.consume(topic, options)) {
    for (const [side, bytes] of Object.entries({ key, value })) {
      if (side === 'key' && bytes === null) continue;
      const framing =
        bytes === null ? 'tombstone' : !bytes.length ? 'empty' : bytes[0] ? 'unframed' : `id ${bytes.readInt32BE(1)}`;
      addToTally(tallies, `${partition} ${side} ${framing}`, { first: BigInt(offset), last: BigInt(offset), count: 1 });
    }
  }
  return tallies;
}

async function expectWhatAConsumerReads({ topic, sync }) {
  const census = await sync();
  expect(census).toMatchObject({ unread: [], exact: true, problem: null });
  expect(census.tallies).toEqual(await stockTallies(topic));
  return census;
}

test('every codec, keys and values, tombstones, empty and unframed values', async () => {
  const log = await watch({ partitions: CODECS.length });
  for (const [partition, codec] of CODECS.entries()) {
    const odd = [null, '', 'plain text'].map((value) => ({ partition, key: 'k', value }));
    await kafka.produce(log.topic, [...records(300, 1, { partition, key: framed(9) }), ...odd], codec);
    await kafka.produce(log.topic, records(200, 2, { partition }), codec);
  }
  const { tallies } = await expectWhatAConsumerReads(log);
  expect(tallies['4 value id 2']).toEqual({ first: 303n, last: 502n, count: 200 });
});

test('only new offsets are read, and added partitions are found', async () => {
  const log = await watch();
  await kafka.produce(log.topic, records(3000, 1));
  await log.sync();
  const firstPass = await bytesRead(log.db);
  await log.sync();
  expect(await bytesRead(log.db)).toBe(firstPass);

  await kafka.admin.createPartitions({ topicPartitions: [{ topic: log.topic, count: 2 }] });
  await eventually(async () => (await kafka.admin.fetchTopicOffsets(log.topic)).length === 2);
  const writer = await connectKafka();
  onTestFinished(() => writer.disconnect());
  await writer.produce(log.topic, [...records(3, 2), ...records(3, 2, { partition: 1 })]);
  await expectWhatAConsumerReads(log);
  expect((await bytesRead(log.db)) - firstPass).toBeLessThan(2000);
});

test('batches larger than a fetch, in several partitions', async () => {
  const log = await watch({ partitions: 2, config: { 'max.message.bytes': '8000000' } });
  for (const partition of [0, 1]) {
    await kafka.produce(log.topic, records(5, 1, { partition }));
    await kafka.produce(log.topic, [{ partition, value: framed(2, randomBytes(5_000_000)) }]);
    await kafka.produce(log.topic, records(5, 3, { partition }));
  }
  await expectWhatAConsumerReads(log);
});

test('aborted records are counted apart, and an open transaction is settled later', async () => {
  const log = await watch();
  const producer = kafka.client.producer({
    transactionalId: uniqueName('writer'),
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  await producer.connect();
  onTestFinished(() => producer.disconnect());
  const begin = async (count, id) => {
    const transaction = await producer.transaction();
    await transaction.send({ topic: log.topic, messages: records(count, id) });
    return transaction;
  };
  await (await begin(3, 1)).commit();
  await (await begin(4, 2)).abort();
  const open = await begin(5, 3);
  await kafka.produce(log.topic, records(2, 4));

  const early = await log.sync();
  expect(early).toMatchObject({ unread: [], exact: false });
  expect(early.tallies).toMatchObject({ '0 value id 3': { count: 5 }, '0 value id 4': { count: 2 } });

  await open.abort();
  await eventually(async () => (await kafka.admin.fetchTopicOffsets(log.topic))[0].high === '17');
  const { tallies, unread, exact } = await log.sync();
  const all = await stockTallies(log.topic, { uncommitted: true });
  expect({ tallies, unread, exact }).toEqual({
    tallies: {
      ...(await stockTallies(log.topic)),
      '0 value id 2 aborted': all['0 value id 2'],
      '0 value id 3 aborted': all['0 value id 3'],
    },
    unread: [],
    exact: true,
  });
});

test('DeleteRecords into the middle of a batch, and then retention', async () => {
  const log = await watch();
  for (let batch = 0; batch < 5; batch++) await kafka.produce(log.topic, [...records(70, 1), ...records(30, 2)]);
  await log.sync();
  await kafka.admin.deleteTopicRecords({ topic: log.topic, partitions: [{ partition: 0, offset: '285' }] });
  const { tallies } = await expectWhatAConsumerReads(log);
  expect(tallies['0 value id 2']).toEqual({ first: 285n, last: 499n, count: 75 });

  const configEntries = [{ name: 'retention.ms', value: '1' }];
  await kafka.admin.alterConfigs({ validateOnly: false, resources: [{ type: 2, name: log.topic, configEntries }] });
  await eventually(async () => (await kafka.admin.fetchTopicOffsets(log.topic))[0].low === '500');
  const expired = await log.sync();
  expect(expired.tallies).toEqual({});
  expect(expired.partitions).toMatchObject([{ startOffset: 500n, endOffset: 500n, coverage: '[]' }]);
  expect(retentionEnd(JSON.parse(expired.config), 1000n)).toMatchObject({ kind: 'at', earliest: new Date(1001) });
});

test('a version that compaction has removed is dropped', async () => {
  const config = { 'cleanup.policy': 'compact', 'segment.ms': '100', 'min.cleanable.dirty.ratio': '0.01' };
  const log = await watch({ config });
  const keyed = (count, id) => records(count, id).map((record, n) => ({ ...record, key: `key ${n}` }));
  await kafka.produce(log.topic, keyed(50, 1));
  const before = await expectWhatAConsumerReads(log);
  expect(retentionEnd(JSON.parse(before.config), 0n)).toEqual({ kind: 'never', why: 'compacted' });

  await kafka.produce(log.topic, keyed(50, 2));
  await log.sync();
  await sleep(150);
  await kafka.produce(log.topic, records(1, 2, { key: 'last' }));
  await eventually(async () => (await kafka.consume(log.topic)).length === 51);
  const { tallies } = await expectWhatAConsumerReads(log);
  expect(Object.keys(tallies).sort()).toEqual(['0 key unframed', '0 value id 2']);
});

test('a topic made again that has outgrown the old one, and then deleted', async () => {
  const log = await watch({ partitions: 2 });
  await kafka.produce(log.topic, records(10, 1));
  const { brokerId } = await log.sync();
  const remove = async () => {
    await kafka.admin.deleteTopics({ topics: [log.topic] });
    await eventually(async () => !(await kafka.admin.listTopics()).includes(log.topic));
  };
  await remove();
  await kafka.createTopic(log.topic);
  await kafka.produce(log.topic, records(25, 2));
  const again = await expectWhatAConsumerReads(log);
  expect(again.brokerId).not.toBe(brokerId);
  expect(again.partitions).toHaveLength(1);

  await remove();
  await expect(log.sync()).rejects.toThrow(/No record was found/);
  // kafkajs goes on asking for a topic that it has once used, and fails when that is gone.
  await kafka.createTopic(log.topic);
});

test("under LogAppendTime, records take the broker's time", async () => {
  const log = await watch({ config: { 'message.timestamp.type': 'LogAppendTime' } });
  await kafka.produce(log.topic, [...records(1, 1, { timestamp: '1000' }), ...records(1, 1, { timestamp: '9000' })]);
  const time = BigInt((await kafka.consume(log.topic))[0].timestamp);
  expect(time).toBeGreaterThan(9000n);
  expect((await log.sync()).partitions[0].spans).toMatchObject([{ firstTime: time, lastTime: time }]);
});

test('a backlog beyond the budget is probed evenly, and finished on later days', async () => {
  const log = await watch({}, { maxBytesPerDay: 400_000 });
  for (let batch = 0; batch < 100; batch++) await kafka.produce(log.topic, records(100, batch < 99 ? 1 : 2));
  const { unread, tallies } = await log.sync();
  expect(await bytesRead(log.db)).toBeLessThanOrEqual(400_000 + 11_000);
  expect(tallies).toMatchObject({ '0 value id 1': { first: 0n }, '0 value id 2': { last: 9999n } });
  expect(unread.length).toBeGreaterThan(3);
  expect(Math.max(...unread.map(({ from, to }) => Number(to - from)))).toBeLessThan(1250);

  for (let day = 0; day < 4; day++) {
    log.advance(86_400_000);
    await log.sync();
  }
  await expectWhatAConsumerReads(log);
});

test('an unreachable broker is named, and the last good evidence stays', async () => {
  const topic = uniqueName('orders');
  await kafka.createTopic(topic);
  await kafka.produce(topic, records(3, 1));
  const nobody = `127.0.0.1:${await freePort()}`;
  const { context, env, db, environment, advance } = await createWorld({
    kafka: [{ brokers: [nobody, ...testBrokers()], include: [topic] }],
  });
  await syncLogs(context, env);
  const evidenceAt = context.now();

  advance(60_000);
  environment.kafka[0].brokers = [nobody];
  await syncLogs(context, env);
  const error = expect.stringContaining(`${nobody}: connect ECONNREFUSED`);
  expect(await db.sourceStatus.findMany()).toMatchObject([{ evidenceAt, attemptedAt: context.now(), error }]);
  expect((await storedCensus(db, topic)).tallies).toEqual({ '0 value id 1': { first: 0n, last: 2n, count: 3 } });
});
