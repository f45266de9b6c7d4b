import { expect, test } from 'vitest';
import { createInventoryWorld } from '@/test/inventory-world';
import { listDisagreements } from './list-disagreements';
import { publishVersion } from './publish-version';

const SETTINGS = { clientIdPattern: '^(?<service>.+)@(?<version>[\\d.]+)', policy: { rollbackWindow: '0s' } };
const READS = [{ topic: 'orders', group: 'billing' }, { subject: 'payments-value' }];
const running = (...versions) => ({
  billing: { on: ['orders'], clientIds: versions.length > 0 ? versions.map((each) => `billing@${each}-0`) : undefined },
});
const kinds = async (world) => (await world.run(listDisagreements)).rows.map(({ kind }) => kind);

test('a version seen running counts as deployed, whatever is recorded, for all that it reads', async () => {
  const world = await createInventoryWorld(running('1'), SETTINGS);
  await world.deploy('billing', '1', READS);
  expect(await kinds(world)).toEqual([]);
  await world.deploy('billing', '2', READS);
  await world.undeploy('billing', '1');
  expect(await world.names('payments-value')).toEqual(['billing 2', 'billing 1']);
  expect(await kinds(world)).toEqual(['unrecorded', 'not-seen']);
  expect(await world.deploy('billing', '2', READS)).toMatchObject({ changed: false });

  await world.showGroups(running('2'));
  expect([await world.names(), await kinds(world)]).toEqual([['billing 2'], []]);
});

test('a version that was never published is unknown until it is, and is remembered while its group sleeps', async () => {
  const world = await createInventoryWorld(running('1', '3'), SETTINGS);
  await world.deploy('billing', '1', READS);
  expect((await world.readership()).readers[1]).toMatchObject({
    serviceVersion: '3',
    knownBy: 'client-id',
    schema: { kind: 'unknown' },
  });
  expect(await kinds(world)).toEqual(['unpublished']);

  await world.showGroups(running());
  await world.run(publishVersion, { version: '3', manifest: { service: 'billing', reads: READS } });
  expect((await world.readership()).readers.slice(1)).toMatchObject([
    { serviceVersion: '3', schema: { kind: 'none' } },
  ]);
  await world.undeploy('billing', '3');
  await world.showGroups(running());
  expect(await world.names()).toEqual(['billing 1']);
});

test('a claim speaks for every version of a service that has no manifest', async () => {
  const world = await createInventoryWorld(running('1'), SETTINGS);
  expect(await world.names()).toEqual(['? billing']);
  await world.claim('billing', 'billing', { uses: ['order_id'] });
  expect([await world.names(), await kinds(world)]).toEqual([['billing'], []]);
});

test('undeclared topics, missing groups and strangers in a group are disagreements', async () => {
  const world = await createInventoryWorld(
    { billing: { on: ['orders', 'payments'], clientIds: ['other@1'] } },
    SETTINGS,
  );
  await world.deploy('billing', '1', [...READS, { topic: 'orders', group: 'biling' }]);
  expect(await kinds(world)).toEqual(['undeclared-topic', 'missing-group', 'other-service']);
});

test('another service seen in a group can be undeployed once the group sleeps', async () => {
  const world = await createInventoryWorld({ billing: { on: ['orders'], clientIds: ['other@1'] } }, SETTINGS);
  await world.deploy('billing', '1', READS);
  await world.showGroups(running());
  expect(await world.names()).toEqual(['billing 1', 'other 1']);
  await world.undeploy('other', '1');
  expect(await world.names()).toEqual(['billing 1']);
});
