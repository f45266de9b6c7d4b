import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs, { type Admin, type Cluster, type Kafka, type KafkaMessage, type Message, type Producer } from 'kafkajs';
import { decompressorOf } from '@/lib/adapters/log/decompress';
import { COMPRESS } from '@/lib/adapters/log/snapshot/encode-batch';
import { type Codec, CODECS } from '@/lib/domain/census/record-batch';

for (const codec of ['snappy', 'lz4', 'zstd'] as const) {
  Object.assign(kafkajs.CompressionCodecs, {
    [CODECS.indexOf(codec)]: () => ({
      compress: ({ buffer }: { buffer: Buffer }) => COMPRESS[codec](buffer),
      decompress: (bytes: Buffer) => decompressorOf(CODECS.indexOf(codec)).one(bytes),
    }),
  });
}

/** The brokers that `npm test` and `npm run rig` start. */
export function testBrokers(): string[] {
  const brokers = process.env.READERSHIP_TEST_BROKERS;
  if (!brokers) throw new Error('Set READERSHIP_TEST_BROKERS, which `npm run rig` prints.');
  return brokers.split(',');
}

/** Tests share a broker, so each names its own topics and groups. */
export function uniqueName(stem: string): string {
  return `${stem}.${randomUUID().slice(0, 8)}`;
}

/** Tries until `attempt` gives something other than false and doesn't throw. */
export async function eventually(attempt: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + 30_000; ; await sleep(100)) {
    try {
      if ((await attempt()) !== false) return;
      throw new Error('It did not happen within 30 seconds.');
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export interface TestKafka {
  client: Kafka;
  admin: Admin;
  producer: Producer;
  createTopic(topic: string, options?: { partitions?: number; config?: Record<string, string> }): Promise<void>;
  /** One batch for each partition; partition 0 unless a message says otherwise. `framed` makes a key or value. */
  produce(topic: string, messages: Message[], codec?: Codec): Promise<void>;
  /** Puts a group at these offsets, by partition, without joining it. */
  commit(group: string, topic: string, offsets: Record<number, number | string>): Promise<void>;
  /** All that a stock consumer reads of a topic, aborted records too with `uncommitted`. */
  consume(topic: string, options?: { uncommitted?: boolean }): Promise<(KafkaMessage & { partition: number })[]>;
  disconnect(): Promise<void>;
}

export async function connectKafka(brokers: string[] = testBrokers()): Promise<TestKafka> {
  const retry = { initialRetryTime: 50, retries: 12, maxRetryTime: 1000 };
  const client = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING, connectionTimeout: 10_000, retry });
  const admin = client.admin();
  const producer = client.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  const key = Object.getOwnPropertySymbols(client).find(({ description }) => description?.endsWith(':createCluster'));
  const cluster = (Reflect.get(client, key ?? '') as (options: object) => Cluster)({ metadataMaxAge: 60_000 });
  await Promise.all([admin.connect(), producer.connect(), cluster.connect()]);
  await cluster.refreshMetadata();
  // A fresh broker starts its group coordinator when it is first asked for.
  await eventually(() => admin.fetchOffsets({ groupId: 'nobody' }));

  return {
    client,
    admin,
    producer,
    async createTopic(topic, { partitions = 1, config = {} } = {}) {
      const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
      await admin.createTopics({
        waitForLeaders: false,
        topics: [{ topic, numPartitions: partitions, configEntries }],
      });
      await eventually(() => admin.fetchTopicOffsets(topic));
    },
    async produce(topic, messages, codec = 'none') {
      const placed = messages.map((message) => ({ partition: 0, ...message }));
      await producer.send({ topic, messages: placed, compression: CODECS.indexOf(codec) });
    },
    async commit(groupId, topic, offsets) {
      const partitions = Object.entries(offsets).map(([number, offset]) => ({
        partition: Number(number),
        offset: String(offset),
      }));
      await eventually(async () => {
        const coordinator = await cluster.findGroupCoordinator({ groupId });
        await coordinator.offsetCommit({
          groupId,
          groupGenerationId: -1,
          memberId: '',
          topics: [{ topic, partitions }],
        });
      });
    },
    async consume(topic, { uncommitted = false } = {}) {
      const bounds = await admin.fetchTopicOffsets(topic);
      const ends = new Map(bounds.filter(({ low, high }) => low !== high).map((each) => [each.partition, each.high]));
      const groupId = uniqueName('stock-consumer');
      const consumer = client.consumer({ groupId, readUncommitted: uncommitted, maxWaitTimeInMs: 20 });
      const messages: (KafkaMessage & { partition: number })[] = [];
      consumer.on(consumer.events.END_BATCH_PROCESS, ({ payload: { partition, lastOffset } }) => {
        if (BigInt(lastOffset) + 1n >= BigInt(ends.get(partition) ?? 0)) ends.delete(partition);
      });
      await consumer.subscribe({ topic, fromBeginning: true });
      await consumer.run({
        autoCommit: false,
        eachMessage: ({ partition, message }) => Promise.resolve(void messages.push({ ...message, partition })),
      });
      await eventually(() => Promise.resolve(ends.size === 0)).finally(() => consumer.disconnect());
      return messages;
    },
    async disconnect() {
      await Promise.all([admin.disconnect(), producer.disconnect(), cluster.disconnect()]);
    },
  };
}
