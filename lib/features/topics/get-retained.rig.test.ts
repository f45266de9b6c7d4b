import { expect, onTestFinished, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { addToTally } from '@/test/census';
import { connectKafka, eventually, testBrokers, uniqueName } from '@/test/kafka';
import { getRetained } from './get-retained';
import { getTopic } from './get-topic';
import { listTopicGroups } from './list-topic-groups';
import { createTopicWorld, JUNK } from './topics.fixture';

test('retained is what a stock consumer reads, before and after records are deleted', async () => {
  const kafka = await connectKafka();
  onTestFinished(() => kafka.disconnect());
  const [topic, group] = [uniqueName('orders'), uniqueName('billing')];
  await kafka.createTopic(topic, { partitions: 2 });
  const values = (count, valueOf, partition = 0) =>
    Array.from({ length: count }, (_, n) => ({ value: valueOf(n), partition }));
  await kafka.produce(
    topic,
    values(300, () => framed(1)),
  );
  await kafka.produce(
    topic,
    values(200, (n) => (n % 50 === 0 ? null : framed(1 + (n % 2)))),
    'zstd',
  );
  await kafka.produce(
    topic,
    values(4, (n) => [framed(2), JUNK, framed(999), framed(2)][n], 1),
    'gzip',
  );

  const producer = kafka.client.producer({
    transactionalId: uniqueName('writer'),
    idempotent: true,
    maxInFlightRequests: 1,
  });
  await producer.connect();
  onTestFinished(() => producer.disconnect());
  for (const end of ['abort', 'commit']) {
    const transaction = await producer.transaction();
    await transaction.send({ topic, messages: values(5, () => framed(1), 1) });
    await transaction[end]();
  }
  // Two markers follow the fourteen records, a moment after the commit has returned.
  await eventually(async () => (await kafka.admin.fetchTopicOffsets(topic)).some(({ high }) => high === '16'));
  await kafka.commit(group, topic, { 0: 100, 1: 16 });
  const world = await createTopicWorld({ kafka: [{ brokers: testBrokers(), include: [topic] }] });

  async function expectWhatAConsumerReads() {
    await world.sync();
    const [read, retained] = [{}, {}];
    for (const { partition, offset, value } of await kafka.consume(topic)) {
      const id = value?.[0] === 0 && value.readInt32BE(1) <= 2 ? value.readInt32BE(1) : null;
      if (value) addToTally(read, `${partition} ${id}`, { first: BigInt(offset), last: BigInt(offset), count: 1 });
    }
    const { complete, spans } = await world.ask(getRetained, { topic });
    for (const { partition, schemaId, firstOffset: first, lastOffset: last, count } of spans) {
      retained[`${partition} ${schemaId}`] = { first, last, count };
    }
    expect(retained).toEqual(read);
    expect(spans.map(({ exact }) => exact)).toEqual(Array(5).fill(true));
    expect(complete).toBe(true);
  }

  await expectWhatAConsumerReads();
  expect(await world.ask(getTopic, { topic })).toMatchObject({ aborted: 5, poison: 2 });
  await kafka.admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '137' }] });
  await expectWhatAConsumerReads();
  expect((await world.ask(listTopicGroups, { topic })).rows).toMatchObject([
    { name: group, lag: 363n, resets: [{ why: 'expired', partitions: 1 }] },
  ]);
});
