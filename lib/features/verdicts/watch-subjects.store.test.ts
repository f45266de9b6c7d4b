import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { recordUndeployment } from '@/lib/features/inventory/record-undeployment';
import { PIPELINE } from '@/test/world';
import { deprecateField, undeprecateField } from './deprecate-field';
import { exportFields, listDeprecatedFields, listUnusedFields } from './list-fields';
import { listTroubles } from './list-troubles';
import { amount, manifest, order, orderId, ordersWorld, SUBJECT, V1, V2 } from './orders.fixture';

const slim = order(orderId, amount());

async function rowsOf(list, { context, env, runJobs }, more = {}) {
  await runJobs();
  return (await list.execute(context, PIPELINE, { env, ...more })).rows;
}

test('a reader heading for trouble is listed once, follows the log, and goes when it is past', async () => {
  const world = await ordersWorld({ billing: 3 });
  await world.deploy('1', manifest('billing', { schema: V1 }));
  expect(await rowsOf(listTroubles, world)).toEqual([]);

  world.advance(1000);
  const id = world.register(SUBJECT, slim);
  await world.writeOrders({ billing: 3 });
  expect(await rowsOf(listTroubles, world)).toEqual([]);
  await world.writeOrders({ billing: 3 }, [1, 1, 2, 2, id, 2]);
  const [trouble] = await rowsOf(listTroubles, world);
  expect(trouble).toMatchObject({
    subject: SUBJECT,
    service: 'billing',
    reasons: [{ field: 'total_cents', positions: [{ offset: '4' }] }],
  });

  world.advance(1000);
  await world.writeOrders({ billing: 4 }, [1, 1, 2, 2, id, 2]);
  expect(await rowsOf(listTroubles, world)).toEqual([trouble]);
  expect((await world.actions()).filter((action) => action === 'trouble.found')).toHaveLength(1);
  await world.writeOrders({ billing: 5 }, [1, 1, 2, 2, id, 2]);
  expect(await rowsOf(listTroubles, world)).toEqual([]);
});

test('a deployment that brings trouble raises it with no sync, and its undeployment ends it', async () => {
  const world = await ordersWorld({ billing: 0 });
  await world.runJobs();
  await world.deploy('1', manifest('billing', { schema: order({ name: 'tax', type: 'long' }) }));
  expect(await rowsOf(listTroubles, world, { service: 'billing' })).toHaveLength(1);
  await recordUndeployment.execute(world.context, PIPELINE, { env: world.env, service: 'billing' });
  expect(await rowsOf(listTroubles, world)).toEqual([]);
});

test("a deprecated field's blockers are counted over time, until it is removed", async () => {
  const world = await ordersWorld({ billing: 3 }, { policy: { rollbackWindow: '1h' } });
  const { context, env } = world;
  const place = { env, subject: SUBJECT, path: 'total_cents' };
  const deprecate = (more) => deprecateField.execute(context, PIPELINE, { ...place, ...more });
  await deprecate({ targetDate: '2020-01-31', replacement: 'amount' });
  await deprecate({ targetDate: '2020-01-31', replacement: 'amount' });
  await world.deploy('1', manifest('billing', { schema: V1 }));
  expect(await rowsOf(listDeprecatedFields, world, { held: true })).toMatchObject([
    { state: 'blocked', overdue: true, kind: 'rename' },
  ]);
  expect((await world.audit('total_cents')).plan).toMatchObject({ kind: 'rename', replacement: 'amount' });

  await world.deploy('2', manifest('billing', { schema: slim }));
  world.advance(3_600_001);
  await world.sync();
  const [field] = await rowsOf(listDeprecatedFields, world, { search: 'TOTAL' });
  expect([field.state, field.history.map(({ blocking, unknown }) => `${blocking}+${unknown}`)]).toEqual([
    'safe',
    ['0+1', '1+0', '0+0'],
  ]);
  expect((await world.actions()).filter((action) => action.startsWith('field.'))).toEqual([
    'field.deprecated',
    'field.unblocked',
  ]);
  expect(await rowsOf(listDeprecatedFields, world, { held: true })).toEqual([]);

  world.register(SUBJECT, slim);
  await world.sync();
  expect(await rowsOf(listDeprecatedFields, world)).toMatchObject([{ state: 'removed', overdue: false }]);
  expect(await text((await exportFields.execute(context, PIPELINE, { env })).body)).toContain(
    'orders-value,total_cents,removed,0,0,2020-01-31,rename,amount',
  );
  await undeprecateField.execute(context, PIPELINE, place);
  expect(await rowsOf(listDeprecatedFields, world)).toEqual([]);
});

test.each([
  { given: { path: 'totl_cents' }, error: 'Did you mean "total_cents"?' },
  { given: { targetDate: '2030-02-30' }, error: 'Write a date such as' },
  { given: { kind: 'rename' }, error: 'Name the field that takes its place' },
  { given: { replacement: 'total_cents' }, error: "can't take its own place" },
])('a deprecation with $given is refused', async ({ given, error }) => {
  const { context, env } = await ordersWorld({});
  await expect(
    deprecateField.execute(context, PIPELINE, { env, subject: SUBJECT, path: 'total_cents', ...given }),
  ).rejects.toThrow(error);
});

test('fields that nobody uses are listed only while every reader is known', async () => {
  const world = await ordersWorld({ billing: 3 });
  await world.deploy('1', manifest('billing', { schema: V2, uses: ['order_id'] }));
  expect(await rowsOf(listUnusedFields, world)).toEqual([
    { subject: SUBJECT, field: 'amount', requiredBy: 0 },
    { subject: SUBJECT, field: 'total_cents', requiredBy: 1 },
  ]);
  await world.writeOrders({ billing: 3, etl: 0 });
  expect(await rowsOf(listUnusedFields, world)).toEqual([]);
});
