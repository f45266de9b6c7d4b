import { expect, onTestFinished, test } from 'vitest';
import { checkSchema } from '@/lib/features/reviews/check-schema';
import { connectKafka, testBrokers, uniqueName } from '@/test/kafka';
import { createWorld, PIPELINE } from '@/test/world';
import { checkRealPayloads } from './get-payload-checks';
import { getSample } from './get-sample';
import { listDrift } from './list-drift';
import { centsOf, payoutSchema, payoutWriter } from './payouts.fixture';

test('on a real broker, cents that become dollars are found at their offset, and real payloads are checked', async () => {
  const kafka = await connectKafka();
  onTestFinished(() => kafka.disconnect());
  const topic = uniqueName('payouts');
  await kafka.createTopic(topic, { partitions: 2 });
  const world = await createWorld({
    kafka: [{ brokers: testBrokers(), include: [topic] }],
    payloads: { topics: [topic], sampleSize: 500 },
  });
  const { context, env } = world;
  const subject = `${topic}-value`;
  const payout = payoutWriter(world.register(subject, payoutSchema()));
  const start = Date.now() - 60_000;
  const payouts = (from: number, count: number, divisor: number) =>
    Array.from({ length: count }, (_, index) => from + index).map((n) => ({
      partition: n % 2,
      timestamp: String(start + n),
      value: payout(n, { cents: Math.round(centsOf(n) / divisor) }),
    }));

  await kafka.produce(topic, payouts(0, 4000, 1), 'zstd');
  await world.sync();
  expect((await listDrift.execute(context, PIPELINE, { env })).total).toBe(0);
  await kafka.produce(
    topic,
    [...payouts(4000, 26, 1), ...payouts(4026, 400, 100), { value: payout(0).subarray(0, 8) }],
    'snappy',
  );
  await world.sync();
  expect((await listDrift.execute(context, PIPELINE, { env })).rows).toMatchObject([
    { field: 'cents', kind: 'smaller', factor: 100, offset: 2013n },
  ]);
  expect(await getSample.execute(context, PIPELINE, { env, topic })).toMatchObject({
    records: 2427n,
    problem: null,
    faults: [{ kind: 'undecodable', count: 1 }],
  });

  const schema = JSON.stringify(payoutSchema({ name: 'currency', type: 'string' }));
  const { check } = await checkSchema.execute(context, PIPELINE, { env, subject, format: 'AVRO', schema });
  const { checks } = await checkRealPayloads.execute(context, await world.person('approver', 'approver'), {
    check: check.id,
  });
  expect(checks[3]).toMatchObject({
    outcome: 'failed',
    payloads: { real: 20 },
    trials: [{ position: { topic, offset: '0' } }],
  });
});
