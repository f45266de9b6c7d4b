import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { gist } from '@/lib/domain/verdict/world.fixture';
import { recordUndeployment } from '@/lib/features/inventory/record-undeployment';
import { checkSchema } from '@/lib/features/reviews/check-schema';
import { decideReview } from '@/lib/features/reviews/decide-review';
import { PIPELINE } from '@/test/world';
import { amount, manifest, order, orderId, ordersWorld, SUBJECT, totalCents, V1, V2 } from './orders.fixture';

/** It requires `amount`, which v1 lacks. */
const strict = order(orderId, { name: 'amount', type: ['null', 'long'] });
const dollars = order(orderId, totalCents, amount('In dollars'));

async function sign(world, person, id, answer) {
  const { asks } = await world.db.review.findUniqueOrThrow({ where: { id } });
  const findings = JSON.parse(asks).map(({ finding }) => finding.id);
  await decideReview.execute(world.context, person, {
    id,
    decision: 'approve',
    reason: 'Looked at it',
    findings,
    answer,
  });
}

test('a consumer is blocked by the records ahead of it, with their offset and the date that they go', async () => {
  const { canDeploy, writeOrders, timestamp, db } = await ordersWorld({ billing: 1 });
  expect(await canDeploy('2', manifest('billing', { schema: strict }))).toMatchObject({
    verdict: 'blocked',
    enforced: true,
    reasons: [
      {
        service: 'billing',
        serviceVersion: '2',
        field: 'amount',
        positions: [{ topic: 'orders', partition: 0, offset: '1' }],
        endsAt: new Date(timestamp + 30 * 86_400_000).toISOString(),
      },
    ],
  });
  await writeOrders({ billing: 2 });
  expect(gist(await canDeploy('2', manifest('billing', { schema: strict })))).toBe('safe');
  expect(gist(await canDeploy('2', manifest('billing', { schema: strict, replays: true })))).toBe(
    'blocked: needs-field',
  );
  expect([await db.check.count(), await db.deployment.count()]).toEqual([3, 0]);
});

test('the offset is that of the next such record, where versions alternate', async () => {
  const { canDeploy, writeOrders } = await ordersWorld({});
  await writeOrders({ billing: 1 }, [1, 2, 2, 1, 2]);
  expect((await canDeploy('2', manifest('billing', { schema: strict }))).reasons[0].positions[0].offset).toBe('3');
});

test('aborted records count, an unknown id is unknown, and keys and other event types are other reads', async () => {
  const world = await ordersWorld({});
  const other = world.register('Cancelled', { type: 'record', name: 'Cancelled', fields: [] });
  const verdictOn = async (record) => {
    await world.writeLog({
      topics: { orders: { partitions: [[{ ...record, timestamp: 1 }, { value: framed(2) }]] } },
      groups: {},
    });
    await world.sync();
    return gist(await world.canDeploy('2', manifest('billing', { schema: strict })));
  };
  expect(await verdictOn({ value: framed(1), aborted: true })).toBe('blocked: needs-field');
  expect(await verdictOn({ value: framed(77) })).toBe('unknown: unresolved-records');
  expect(await verdictOn({ key: framed(77), value: framed(other) })).toBe('safe');
});

test('report mode gives and records the true verdict, and enforces nothing', async () => {
  const { canDeploy, audit, db } = await ordersWorld({}, { policy: { mode: 'report' } });
  expect(await canDeploy('2', manifest('billing', { schema: strict }))).toMatchObject({
    verdict: 'blocked',
    enforced: false,
  });
  expect(await db.check.findMany()).toMatchObject([{ verdict: 'blocked' }]);
  expect((await audit('amount')).enforced).toBe(false);
});

test('break-glass is audited, opens a review after the fact, and approves nothing', async () => {
  const { canDeploy, actions } = await ordersWorld({});
  const answer = await canDeploy('2', manifest('billing', { schema: strict }), { breakGlass: 'Payments are down' });
  expect([answer.verdict, answer.enforced, answer.breakGlassReviews.length]).toEqual(['blocked', false, 1]);
  expect(await actions()).toContain('break-glass.used');
  expect(await canDeploy('2', manifest('billing', { schema: strict }))).toMatchObject({
    verdict: 'blocked',
    enforced: true,
  });
});

test('a producer needs its schema approved, in the review that the check opened, and waits for "deploy first"', async () => {
  const world = await ordersWorld({ billing: 3 });
  const { context, env, deploy, canDeploy } = world;
  const [author, payments] = [
    await world.person('author', 'member'),
    await world.person('payments', 'approver', ['billing']),
  ];
  await deploy('1', manifest('billing', { schema: V2 }));
  const producer = manifest('checkout', { schema: dollars }, 'writes');

  const { review } = await checkSchema.execute(context, author, {
    env,
    subject: SUBJECT,
    format: 'AVRO',
    schema: JSON.stringify(dollars),
  });
  expect(await canDeploy('2', producer)).toMatchObject({ verdict: 'needs-review', review });
  await sign(world, payments, review.id, 'deploy-first');
  world.register(SUBJECT, dollars);
  await world.sync();

  expect(gist(await canDeploy('2', producer))).toBe('blocked: deploy-first');
  expect(gist(await canDeploy('2', manifest('billing', { schema: dollars })))).toBe('safe');
  await deploy('2', manifest('billing', { schema: dollars }));
  expect(gist(await canDeploy('2', producer))).toBe('blocked: deploy-first');
  await recordUndeployment.execute(context, PIPELINE, { env, service: 'billing', version: '1' });
  expect(gist(await canDeploy('2', producer))).toBe('safe');
  expect(await world.db.review.count()).toBe(1);
});

test("a later replay across a change of meaning opens one review, which the reader's team signs", async () => {
  const world = await ordersWorld({});
  await world.person('author', 'member');
  const data = await world.person('data', 'approver', ['lake']);
  world.register(SUBJECT, dollars);
  await world.writeOrders({}, [2, 3]);
  const ask = () =>
    world.canDeploy('1', manifest('lake', { version: 3, uses: ['amount'], replays: true }), {
      authors: ['author@example.com'],
    });

  const { verdict, review } = await ask();
  expect([verdict, (await ask()).review]).toEqual(['needs-review', review]);
  await sign(world, data, review.id);
  expect(gist(await ask())).toBe('safe');
});

test('recording a deployment succeeds whatever its verdict, and says what trouble it brings', async () => {
  const { deploy, canDeploy } = await ordersWorld({ billing: 0 });
  expect((await deploy('1', manifest('billing', { schema: V1 }))).trouble).toEqual([]);
  expect((await deploy('2', manifest('billing', { schema: strict }))).trouble).toMatchObject([{ code: 'needs-field' }]);
  expect(await canDeploy('2.1', manifest('billing', { schema: strict }))).toMatchObject({
    verdict: 'safe',
    warnings: [{ code: 'needs-field' }],
  });
});

test('a mistyped topic is not safe', async () => {
  const { canDeploy } = await ordersWorld({});
  const answer = await canDeploy('1', manifest('billing', { topic: 'ordrs', schema: V1 }));
  expect(gist(answer)).toBe('unknown: unknown-subject');
  expect(answer.warnings[0].message).toContain('orders');
});
