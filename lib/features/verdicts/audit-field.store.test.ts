import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { gist } from '@/lib/domain/verdict/world.fixture';
import { claimGroups } from '@/lib/features/inventory/claim-groups';
import { recordUndeployment } from '@/lib/features/inventory/record-undeployment';
import { PIPELINE } from '@/test/world';
import { exportFieldAudit } from './audit-field';
import { canIDelete } from './can-i-delete';
import { amount, manifest, order, orderId, ordersWorld, SUBJECT, V1, V2 } from './orders.fixture';

const slim = order(orderId, amount());

test('a removal turns safe once every reader has moved, is gone or is claimed', async () => {
  const { context, env, deploy, audit, advance } = await ordersWorld({
    billing: 3,
    analytics: 3,
    etl: 1,
    'console-consumer-7': 0,
  });
  await deploy('1.4.2', manifest('billing', { schema: V1 }));
  await deploy('3', manifest('analytics', { schema: order(orderId) }));
  await deploy('7', manifest('checkout', { version: 2 }, 'writes'));

  expect(await audit('total_cents')).toMatchObject({
    verdict: 'blocked',
    headline: '1 of 3 readers blocks this removal, and 1 more may',
    readers: [
      { service: 'billing', serviceVersion: '1.4.2', team: 'billing', verdict: 'blocked' },
      { group: 'etl', verdict: 'unknown' },
      { service: 'analytics', verdict: 'safe' },
    ],
    versions: [1, 2],
    producers: [{ service: 'checkout', version: 2, writesField: true }],
    retained: [
      { topic: 'orders', version: 1, count: 2 },
      { topic: 'orders', version: 2, count: 1 },
    ],
    retainedIsComplete: true,
  });
  expect((await audit('amount')).retained).toMatchObject([{ version: 2 }]);

  await deploy('1.5.0', manifest('billing', { schema: slim }));
  expect(gist(await audit('total_cents'))).toBe('blocked: needs-field, unclaimed-group');
  await recordUndeployment.execute(context, PIPELINE, { env, service: 'billing', version: '1.4.2' });
  expect(gist(await audit('total_cents'))).toBe('unknown: unclaimed-group');
  await claimGroups.execute(context, PIPELINE, { env, groups: ['etl'], service: 'etl', uses: ['order_id'] });
  expect(gist(await audit('total_cents'))).toBe('safe');
  advance(16 * 60_000);
  expect(await audit('total_cents')).toMatchObject({ verdict: 'unknown', stale: true });
});

test('an unknown subject or field suggests the nearest, and a broken path is refused', async () => {
  const { audit } = await ordersWorld({});
  await expect(audit('total_cent')).rejects.toThrow('Did you mean "total_cents"?');
  await expect(audit('amount', { subject: 'order-value' })).rejects.toThrow('Did you mean "orders-value"?');
  await expect(audit('a..b')).rejects.toThrow('is not a field path');
  expect((await audit('`amount`')).field).toBe('amount');
});

test('a topic that the configuration leaves out is never taken for one without groups', async () => {
  const world = await ordersWorld({ etl: 0 });
  Object.assign(world.environment.kafka[0], { exclude: ['orders'] });
  await world.sync();
  await world.deploy('1', manifest('analytics', { schema: slim }));
  expect((await world.audit('total_cents')).reasons.map(({ code }) => code)).toContain('hidden-groups');
});

test('a type shared by reference is audited in every subject that holds it', async () => {
  const world = await ordersWorld({});
  const money = {
    type: 'record',
    name: 'Money',
    fields: [
      { name: 'units', type: 'long' },
      { name: 'note', type: ['null', 'string'], default: null },
    ],
  };
  world.register('money', money);
  const references = [{ name: 'Money', subject: 'money', version: 1 }];
  const id = world.register(
    'refunds-value',
    { type: 'record', name: 'Refund', fields: [{ name: 'total', type: 'Money' }] },
    { references },
  );
  await world.writeLog({ topics: { refunds: { partitions: [[{ value: framed(id) }]] } }, groups: {} });
  await world.sync();
  await world.deploy('1', manifest('ledger', { topic: 'refunds', version: 1, uses: ['total.units'] }));

  expect(await world.audit('units', { subject: 'money' })).toMatchObject({
    verdict: 'blocked',
    sharedWith: [{ subject: 'refunds-value', field: 'total.units' }],
    reasons: [{ subject: 'refunds-value', service: 'ledger', field: 'total.units' }],
  });
  expect(gist(await world.audit('note', { subject: 'money' }))).toBe('safe');
  expect((await world.audit('total.note', { subject: 'refunds-value' })).definedIn).toEqual([
    { subject: 'money', field: 'note' },
  ]);
  const deletion = await canIDelete.execute(world.context, PIPELINE, { env: world.env, subject: 'money', version: 1 });
  expect(deletion.reasons).toMatchObject([{ problem: 'v1 is referred to by refunds-value v1.' }]);
});

test('a version may be deleted once its records are gone', async () => {
  const { context, env, writeOrders } = await ordersWorld({});
  const ask = async () => gist(await canIDelete.execute(context, PIPELINE, { env, subject: SUBJECT, version: 1 }));
  expect(await ask()).toBe('blocked: records-retained');
  await writeOrders({}, [2]);
  expect(await ask()).toBe('safe');
});

test('the export has every reader and every gap, and no cell is a formula', async () => {
  const { context, env, deploy, advance } = await ordersWorld({ '=cmd()': 0 });
  await deploy('1', manifest('billing', { schema: V2 }));
  advance(3_600_000);
  const download = async (format) =>
    text((await exportFieldAudit.execute(context, PIPELINE, { env, subject: SUBJECT, path: 'amount', format })).body);
  expect(await download('csv')).toContain("orders-value,amount,unknown,,,,'=cmd(),orders");
  const rows = JSON.parse(await download('json'));
  expect(rows.map(({ verdict, service, group }) => [verdict, service ?? group])).toEqual([
    ['unknown', undefined],
    ['unknown', undefined],
    ['blocked', 'billing'],
    ['unknown', '=cmd()'],
  ]);
});
