import { expect, test } from 'vitest';
import type { SnapshotRecord } from '@/lib/adapters/log/snapshot/write-snapshot';
import { applyContract } from '@/lib/features/contracts/apply-contract';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { auditField } from '@/lib/features/verdicts/audit-field';
import { createWorld, PIPELINE } from '@/test/world';
import { dismissDrift } from './dismiss-drift';
import { getSample } from './get-sample';
import { listDrift } from './list-drift';
import { centsOf, manifestOf, payoutSchema, payoutWriter } from './payouts.fixture';

const subject = 'payouts-value';

async function setUp(
  payloads: { topics: string[]; sampleSize?: number } | null = { topics: ['pay*'], sampleSize: 500 },
) {
  const world = await createWorld(payloads ? { payloads } : {});
  const { context, env } = world;
  const payout = payoutWriter(world.register(subject, payoutSchema()));
  const start = context.now().getTime();
  const log: SnapshotRecord[] = [];
  return {
    ...world,
    payout,
    inDollars: (n: number) => ({ value: payout(n, { cents: Math.round(centsOf(n) / 100) }) }),
    /** Appends records, a second apart, and syncs. */
    async produce(count: number, recordOf = (n: number): SnapshotRecord => ({ value: payout(n) })) {
      for (let left = count; left > 0; left--)
        log.push({ timestamp: start + log.length * 1000, ...recordOf(log.length) });
      world.advance(count * 1000);
      await world.writeLog({ topics: { payouts: { partitions: [log], codec: 'lz4' } } });
      await world.sync();
    },
    deploy: (version: string) =>
      recordDeployment.execute(context, PIPELINE, {
        env,
        version,
        manifest: manifestOf('gateway', 'writes', { version: 1 }),
      }),
    contract: (contract: object) => applyContract.execute(context, PIPELINE, { env, subject, contract }),
    sample: () => getSample.execute(context, PIPELINE, { env, topic: 'payouts' }),
    drift: async (all = false) => (await listDrift.execute(context, PIPELINE, { env, all })).rows,
    audited: (action: string) => world.db.auditEntry.findMany({ where: { action } }),
  };
}

test.each([[null], [{ topics: ['orders'] }], [{ topics: ['payouts'], sampleSize: 0 }]])(
  'with payloads: %j nothing is sampled',
  async (payloads) => {
    const world = await setUp(payloads);
    await world.produce(10);
    expect(await world.sample()).toMatchObject({ enabled: false, records: 0n });
    expect(await world.db.topicSample.count()).toBe(0);
  },
);

test('cents that become dollars open one finding, with the offset and the nearest deployment', async () => {
  const world = await setUp();
  await world.produce(1);
  await world.deploy('1.0');
  await world.produce(412);
  await world.deploy('1.1');
  await world.produce(100, world.inDollars);
  expect(await world.drift()).toEqual([]);
  await world.produce(200, world.inDollars);
  await world.deploy('1.2');
  await world.produce(300, world.inDollars);

  const found = {
    field: 'cents',
    kind: 'smaller',
    factor: 100,
    offset: 413n,
    endedAt: null,
    deployment: { service: 'gateway', version: '1.1' },
  };
  expect(await world.drift()).toMatchObject([found]);
  await world.produce(300);
  expect(await world.drift()).toMatchObject([{ ...found, endedAt: expect.any(Date) }]);
  expect((await world.audited('drift.found')).map(({ details }) => JSON.parse(details).field)).toEqual(['cents']);
  await world.runJobs();
});

test('a small sample of a long history still finds the very offset', async () => {
  const world = await setUp({ topics: ['payouts'] });
  await world.produce(12_000, (n) => (n < 6123 ? { value: world.payout(n) } : world.inDollars(n)));
  expect(await world.drift()).toMatchObject([{ offset: 6123n }]);
  expect((await world.sample()).records).toBe(800n);
});

test.each([
  [false, 2],
  [true, 1],
])('dismissed with expected: %s, a second such step makes %s findings', async (expected, count) => {
  const world = await setUp();
  const { context, env } = world;
  await world.produce(300);
  await world.produce(300, world.inDollars);
  const dismissal = { env, id: (await world.drift())[0]?.id ?? 0, reason: 'Fixed', expected };
  await expect(dismissDrift.execute(context, await world.person('viewer', 'viewer'), dismissal)).rejects.toThrow(
    'role',
  );
  await dismissDrift.execute(context, PIPELINE, dismissal);
  await expect(dismissDrift.execute(context, PIPELINE, dismissal)).rejects.toThrow('already');
  expect(await world.drift()).toEqual([]);
  await world.produce(300);
  await world.produce(300, world.inDollars);
  expect(await world.drift(true)).toHaveLength(count);
});

test('a change of unit that the schema states is left to its review', async () => {
  const world = await setUp();
  const at = (logicalType: string) => payoutSchema({ name: 'at', type: { type: 'long', logicalType } });
  const [millis, micros] = ['timestamp-millis', 'timestamp-micros'].map((unit) =>
    payoutWriter(world.register(subject, at(unit)), at(unit)),
  );
  await world.produce(300, (n) => ({ value: millis?.(n, { at: 1.8e12 }) }));
  await world.produce(300, (n) => ({ value: micros?.(n, { at: 1.8e15 }) }));
  expect(await world.drift()).toEqual([]);
});

test('no value is kept, and nothing at all of a field that turns out to be personal', async () => {
  const world = await setUp();
  await world.produce(600, (n) => (n < 300 ? { value: world.payout(n) } : world.inDollars(n)));
  expect(await world.drift()).toHaveLength(1);
  await world.contract({ fields: { cents: { personal: true } } });
  await world.sync();
  const kept = JSON.stringify(await world.db.fieldSeries.findMany());
  expect(kept).toContain('email');
  expect(kept).not.toMatch(/cents|private-|out-\d/);
  expect(await world.drift(true)).toEqual([]);
});

test('records are held to the contract, and a bad body fails alone', async () => {
  const world = await setUp();
  const { payout } = world;
  const records: SnapshotRecord[] = [
    { key: 'out-0', value: payout(0) },
    { key: 'out-0', value: payout(0) },
    { key: 'out-0', value: payout(0, { cents: 1 }) },
    { key: 'out-31', value: payout(3) },
    { key: 'out-4', value: payout(4).subarray(0, 9) },
    { key: null, value: payout(5, { id: '' }) },
    { key: '{"id":"out-6"}', value: payout(6) },
    { key: 'out-7', value: null },
    { key: 'other', value: payout(8), aborted: true },
  ];
  await world.produce(records.length, (n) => records[n] ?? {});
  await world.contract({ eventId: 'id', orderingKey: ['id'] });
  await world.sync();
  await world.sync();

  const { faults, promises } = await world.sample();
  expect(
    Object.fromEntries(faults.map(({ kind, positions }) => [kind, positions.map(({ offset }) => offset)])),
  ).toEqual({
    'event-id-reused': ['2'],
    'key-mismatch': ['3'],
    undecodable: ['4'],
    'event-id-missing': ['5'],
  });
  expect(promises.map(({ holds }) => holds)).toEqual([false, false]);
  expect(await world.audited('poison.found')).toHaveLength(1);
});

test("dead letters are grouped by Connect's and Spring's error headers, whose messages are not kept", async () => {
  const world = await setUp();
  const connect = {
    '__connect.errors.exception.class.name': 'org.DataException',
    '__connect.errors.topic': 'orders',
    '__connect.errors.exception.message': 'SECRET',
  };
  const spring = {
    'kafka_dlt-exception-fqcn': 'org.ListenerFailed',
    'kafka_dlt-exception-cause-fqcn': 'java.NullPointerException',
  };
  const headers = [connect, connect, connect, spring, spring, { 'kafka_dlt-exception-fqcn': 'no class: SECRET' }];
  await world.produce(headers.length, (n) => ({ value: world.payout(n).subarray(0, 7), headers: headers[n] }));
  const { deadLetters, faults } = await world.sample();
  expect(deadLetters.map(({ error, from, count }) => [error, from, count])).toEqual([
    ['org.DataException', 'orders', 3],
    ['java.NullPointerException', undefined, 2],
    [undefined, undefined, 1],
  ]);
  expect(faults).toEqual([]);
});

test('"Write both" is done only once the new field holds more than its default', async () => {
  const world = await setUp();
  const schema = payoutSchema({ name: 'amount', type: 'long', default: 0 });
  const both = payoutWriter(world.register(subject, schema), schema);
  const step = async () => {
    const { plan } = await auditField.execute(world.context, PIPELINE, {
      env: world.env,
      subject,
      path: 'cents',
      replacement: 'amount',
    });
    return plan.steps.find(({ title }) => title === 'Write both');
  };
  await world.produce(60, (n) => ({ value: both(n, { amount: 0 }) }));
  expect(await step()).toMatchObject({
    done: false,
    detail: expect.stringContaining('60 have cents and 0 have amount'),
  });
  await world.produce(90, (n) => ({ value: both(n, { amount: centsOf(n) }) }));
  expect(await step()).toMatchObject({ done: true });
});
