import { spawn } from 'node:child_process';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { kafkaClassPath } from '@/scripts/rig/kafka';
import { connectKafka, eventually, testBrokers, type TestKafka, uniqueName } from '@/test/kafka';
import { createWorld } from '@/test/world';
import { syncLogs } from './sync-logs';

let kafka: TestKafka;
beforeAll(async () => void (kafka = await connectKafka()));
afterAll(() => kafka.disconnect());

async function watchGroup() {
  const [topic, group] = [uniqueName('orders'), uniqueName('billing')];
  await kafka.createTopic(topic, { partitions: 2 });
  await kafka.produce(topic, [{ value: framed(1) }, { value: framed(1) }]);
  const world = await createWorld({ kafka: [{ brokers: testBrokers(), include: [topic] }] });
  async function sync() {
    await syncLogs(world.context, world.env);
    return world.db.group.findFirst({ where: { name: group }, include: { positions: true } });
  }
  return { ...world, topic, group, sync };
}

test('a group is followed as it commits, and remembered once its offsets are gone', async () => {
  const { topic, group, sync, context, advance } = await watchGroup();
  await kafka.commit(group, topic, { 0: 1 });
  const found = context.now();
  await sync();
  advance(1000);
  expect(await sync()).toMatchObject({ state: 'empty', activeAt: found, positions: [{ offsets: '{"0":"1"}' }] });

  await kafka.commit(group, topic, { 0: 2, 1: '9007199254740993' });
  const moved = context.now();
  const offsets = '{"0":"2","1":"9007199254740993"}';
  expect(await sync()).toMatchObject({ activeAt: moved, positions: [{ offsets, movedAt: moved }] });

  advance(1000);
  await kafka.admin.deleteGroups([group]);
  expect(await sync()).toMatchObject({ state: 'expired', activeAt: moved, positions: [{ offsets: '{}' }] });
});

test('a classic member that never commits still puts its group on the topic', async () => {
  const { topic, group, sync } = await watchGroup();
  const consumer = kafka.client.consumer({ groupId: group, maxWaitTimeInMs: 20 });
  onTestFinished(() => consumer.disconnect());
  await consumer.subscribe({ topic });
  await consumer.run({ autoCommit: false, eachMessage: async () => {} });
  expect(await sync()).toMatchObject({ state: 'active', clientIds: '["kafkajs"]', positions: [{ offsets: '{}' }] });
});

test.each([
  { kind: 'KIP-848', tool: 'ConsoleConsumer', settings: ['group.protocol=consumer', 'auto.commit.interval.ms=100'] },
  { kind: 'share', tool: 'ConsoleShareConsumer', settings: [] },
])('the members and offsets of a $kind group', async ({ tool, settings }) => {
  const { topic, group, sync } = await watchGroup();
  const consumer = spawn(
    'java',
    [
      ...['-XX:TieredStopAtLevel=1', '-cp', await kafkaClassPath(), `org.apache.kafka.tools.consumer.${tool}`],
      ...['--bootstrap-server', testBrokers().join(), '--topic', topic, '--group', group],
      ...['client.id=billing@1.4.2', ...settings].flatMap((setting) => ['--command-property', setting]),
    ],
    { stdio: 'ignore' },
  );
  onTestFinished(() => void consumer.kill('SIGKILL'));
  await eventually(async () => {
    await kafka.produce(topic, [{ value: framed(1) }]);
    expect(await sync()).toMatchObject({
      state: 'active',
      clientIds: '["billing@1.4.2"]',
      members: 1,
      problem: null,
      positions: [{ offsets: expect.stringMatching(/"0":"[1-9]/) }],
    });
  });
});
