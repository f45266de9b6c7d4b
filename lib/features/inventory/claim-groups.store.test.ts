import { expect, test } from 'vitest';
import { createInventoryWorld } from '@/test/inventory-world';
import { PIPELINE } from '@/test/world';
import { claimGroups } from './claim-groups';
import { confirmUnread, withdrawUnread } from './confirm-unread';
import { listGroups } from './list-groups';
import { releaseGroups } from './release-groups';
import { retireGroups } from './retire-groups';

const usesOf = async (world, subject) => (await world.readership(subject)).readers.map(({ uses }) => uses);

test("a claim's uses speaks only for the subjects that have those fields", async () => {
  const world = await createInventoryWorld({ export: { on: ['orders', 'payments'] } });
  const { warnings } = await world.claim('export', 'exporter', { uses: ['order_id'] });
  expect(warnings).toEqual([expect.stringContaining('also reads payments-value')]);
  expect([await usesOf(world, 'orders-value'), await usesOf(world, 'payments-value')]).toEqual([
    [['order_id']],
    [undefined],
  ]);

  await world.claim('export', 'exporter', { subject: 'payments-value', uses: [] });
  expect([await usesOf(world, 'orders-value'), await usesOf(world, 'payments-value')]).toEqual([[['order_id']], [[]]]);
  await world.claim('export', 'exporter', { uses: ['total_cents', 'amount'] });
  expect([await usesOf(world, 'orders-value'), await usesOf(world, 'payments-value')]).toEqual([
    [['total_cents']],
    [['amount']],
  ]);
  expect(await world.claim('export', 'exporter', { uses: ['amount', 'total_cents'] })).toMatchObject({
    claims: [{ changed: false }],
  });
});

test('a claim says nothing of a topic that the group joins later', async () => {
  const world = await createInventoryWorld({ export: { on: ['orders'] } });
  await world.claim('export', 'exporter', { uses: [] });
  await world.showGroups({ export: { on: ['orders', 'payments'] } });
  expect(await usesOf(world, 'payments-value')).toEqual([undefined]);
});

test('a wrong group, subject, field or team is refused', async () => {
  const world = await createInventoryWorld({ export: { on: ['orders'] } });
  await expect(world.claim('exprot', 'x')).rejects.toThrow('Did you mean "export"?');
  await expect(world.claim('export', 'x', { uses: ['amount'] })).rejects.toThrow(
    'no field "amount" in any version of orders-value',
  );
  await expect(world.claim('export', 'x', { subject: 'order-value' })).rejects.toThrow('Did you mean "orders-value"?');
  expect(await world.names()).toEqual(['? export']);

  await world.claim('export', 'x', { team: 'data' });
  const token = { ...PIPELINE, onlyTeam: 'payments' };
  for (const useCase of [claimGroups, releaseGroups]) {
    await expect(world.run(useCase, { groups: ['export'], service: 'mine' }, token)).rejects.toMatchObject({
      code: 'forbidden',
    });
  }
});

test("a service's manifest takes its claim's place, topic by topic", async () => {
  const world = await createInventoryWorld(
    { export: { on: ['orders', 'payments'] } },
    { policy: { rollbackWindow: '0s' } },
  );
  await world.claim('export', 'exporter', { uses: ['total_cents', 'amount'] });
  const orders = { topic: 'orders', group: 'export', uses: ['order_id'] };
  await world.deploy('exporter', '1', [orders]);
  expect([await usesOf(world, 'orders-value'), await usesOf(world, 'payments-value')]).toEqual([
    [['order_id']],
    [['amount']],
  ]);

  await world.deploy('exporter', '2', [orders, { topic: 'payments', group: 'export' }]);
  await world.undeploy('exporter');
  expect(await world.names()).toEqual(['? export']);
});

test("another service's manifest leaves a claim standing", async () => {
  const world = await createInventoryWorld({ shared: { on: ['orders'] } });
  await world.claim('shared', 'legacy', { uses: ['total_cents'] });
  await world.deploy('modern', '1', [{ topic: 'orders', group: 'shared', uses: [] }]);
  expect(await world.names()).toEqual(['modern 1', 'legacy']);
  await world.run(releaseGroups, { groups: ['shared'] });
  expect(await world.names()).toEqual(['modern 1']);
});

test('a retired group counts again once it joins or commits', async () => {
  const idle = { a: { on: ['orders'] }, b: { on: ['orders'] }, c: { on: ['orders'] } };
  const world = await createInventoryWorld(idle);
  const retire = (groups, actor) => world.run(retireGroups, { groups, reason: 'Switched off' }, actor);
  await expect(retire(['a'], await world.person('member', 'member'))).rejects.toMatchObject({ code: 'forbidden' });
  await retire(['a', 'b', 'c'], await world.person('approver', 'approver'));
  await world.showGroups(idle);
  expect(await world.names()).toEqual([]);

  await world.showGroups({ ...idle, a: { on: ['orders'], offset: 2 }, b: { on: ['orders'], clientIds: ['b-1'] } });
  await expect(retire(['b'])).rejects.toThrow('has live members');
  await world.showGroups({ ...idle, a: { on: ['orders'], offset: 2 } });
  expect(await world.names()).toEqual(['? a', '? b']);
});

test('groups are listed by standing, with their lag, and claimed many at once', async () => {
  const on = ['orders'];
  const world = await createInventoryWorld({
    One: { on },
    two: { on, offset: 3 },
    half: { on: ['orders', 'payments'] },
    'console-consumer-1': { on },
  });
  await world.deploy('half', '1', [{ topic: 'orders', group: 'half' }]);
  await world.run(claimGroups, { groups: ['One', 'two'], team: 'data' });
  const list = async (filter) =>
    (await world.run(listGroups, filter)).rows.map(({ name, services, lag }) => [name, services, lag]);
  expect(await list({ standing: 'claimed' })).toEqual([
    ['One', ['One'], 2n],
    ['two', ['two'], 0n],
  ]);
  expect(await list({ standing: 'unclaimed' })).toEqual([['half', ['half'], 4n]]);
  expect(await list({ search: 'oNE' })).toHaveLength(1);
});

test("only the owner's approver confirms that a subject has no reader", async () => {
  const world = await createInventoryWorld(
    { a: { on: ['orders'] } },
    { owners: [{ pattern: 'pay*', team: 'payments' }] },
  );
  const [owner, other] = [
    await world.person('owner', 'approver', ['payments']),
    await world.person('other', 'approver', ['data']),
  ];
  const confirm = (subject, actor) => world.run(confirmUnread, { subject, reason: 'Not launched' }, actor);
  await expect(confirm('payments-value', other)).rejects.toMatchObject({ code: 'forbidden' });
  await expect(confirm('orders-value', other)).rejects.toThrow('is read by the group a');
  await confirm('payments-value', owner);
  expect(await world.readership('payments-value')).toMatchObject({ confirmedUnread: true });
  await world.run(withdrawUnread, { subject: 'payments-value' });
  expect(await world.readership('payments-value')).toMatchObject({ confirmedUnread: false });
});
