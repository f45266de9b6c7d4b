import { expect, test } from 'vitest';
import { avro, createInventoryWorld, HOUR, ORDER, record } from '@/test/inventory-world';
import { PIPELINE } from '@/test/world';
import { getService } from './get-service';
import { listServiceDeployments } from './list-service-history';
import { loadCandidate } from './load-candidate';
import { publishVersion } from './publish-version';
import { recordDeployment } from './record-deployment';
import { recordRunning } from './record-running';
import { recordUndeployment } from './record-undeployment';

const READ = { topic: 'orders', group: 'billing' };
const billing = (settings = {}) => createInventoryWorld({ billing: { on: ['orders'] } }, settings);

test('a replaced version counts through the rollback window, or until it is undeployed', async () => {
  const world = await billing();
  for (const version of ['1', '2', '3']) await world.deploy('billing', version, [READ]);
  expect((await world.readership()).readers.map((each) => each.countsUntil?.getTime())).toEqual([
    ...Array(2).fill(world.context.now().getTime() + 24 * HOUR),
    undefined,
  ]);
  await world.undeploy('billing', '1');
  world.advance(24 * HOUR - 1);
  expect(await world.names()).toEqual(['billing 2', 'billing 3']);
  world.advance(1);
  expect(await world.names()).toEqual(['billing 3']);

  await expect(world.undeploy('billing', '3.0')).rejects.toThrow('billing has no version "3.0"');
  await world.undeploy('billing');
  expect(await world.names()).toEqual(['? billing']);
});

test('a canary runs alongside, a rollback counts once, and recording twice changes nothing', async () => {
  const world = await billing();
  await world.deploy('billing', '1', [READ]);
  await world.deploy('billing', '2', [READ], { alongside: true });
  world.advance(48 * HOUR);
  expect(await world.names()).toEqual(['billing 1', 'billing 2']);

  await world.deploy('billing', '2', [READ]);
  await world.run(recordDeployment, { service: 'billing', version: '1' });
  const [before, entries] = [await world.readership(), await world.db.auditEntry.count()];
  expect(before.readers.map((each) => [each.serviceVersion, each.countsUntil !== undefined])).toEqual([
    ['2', true],
    ['1', false],
  ]);

  world.advance(HOUR);
  expect(await world.deploy('billing', '1', [READ])).toMatchObject({ changed: false });
  expect([await world.readership(), await world.db.auditEntry.count()]).toEqual([before, entries]);
  const history = await world.run(listServiceDeployments, { service: 'billing' });
  expect(history.rows.map(({ version, counts }) => [version, counts])).toEqual([
    ['1', true],
    ['2', true],
    ['1', false],
  ]);
});

test('pipelines that record at once leave one version current', async () => {
  const world = await billing({ policy: { rollbackWindow: '0s' } });
  await Promise.all(['1', '1', '2', '3'].map((version) => world.deploy('billing', version, [READ])));
  expect(await world.names()).toHaveLength(1);
});

test("a version's schemas can't change, and a corrected uses is audited", async () => {
  const world = await billing();
  const read = { ...READ, schema: avro(ORDER), uses: ['order_id'] };
  await world.deploy('billing', '1', [read]);
  const reformatted = { format: 'AVRO', schema: JSON.stringify(ORDER, null, 2) };
  expect(await world.deploy('billing', '1', [{ ...read, schema: reformatted }])).toMatchObject({ changed: false });
  for (const reads of [
    [{ ...read, schema: avro(record('Order', 'order_id')) }],
    [{ ...read, topic: 'payments' }],
    [],
  ]) {
    await expect(world.deploy('billing', '1', reads)).rejects.toMatchObject({ code: 'conflict' });
  }

  await world.run(publishVersion, {
    version: '1',
    manifest: { service: 'billing', reads: [{ ...read, uses: ['total_cents'] }] },
  });
  expect((await world.readership()).readers).toMatchObject([{ uses: ['total_cents'] }]);
  expect(await world.db.auditEntry.count({ where: { action: 'service.corrected' } })).toBe(1);
});

test('a uses path that resolves nowhere is refused, and nothing is kept', async () => {
  const world = await billing();
  world.register('orders-value', record('Order', 'order_id', 'amount'));
  await world.sync();
  const refused = [
    [{ uses: ['total_cent'] }, 'no field "total_cent" in any version of orders-value. Did you mean "total_cents"?'],
    [{ uses: ['amount'], version: 1 }, 'no field "amount" in version 1 of orders-value'],
    [{ uses: ['amount'], schema: avro(ORDER) }, 'no field "amount" in its schema'],
    [{ uses: ['order_id..x'] }, 'is not a field path'],
    [{ schema: { format: 'AVRO', schema: '{' } }, 'reads[0].schema:'],
    [{ group: '*' }, 'would claim every group'],
    [{ topic: { staging: 'orders' } }, 'reads[0].topic has no name for the environment "test"'],
  ];
  for (const [read, message] of refused)
    await expect(world.deploy('billing', '1', [{ ...READ, ...read }])).rejects.toThrow(message);
  const manifest = { service: 'billing', reads: [{ ...READ, uses: ['nope'] }] };
  await expect(world.run(publishVersion, { version: '1', manifest })).rejects.toThrow('no field "nope"');
  expect(await world.db.service.count()).toBe(0);

  await world.deploy('billing', '1', [{ ...READ, uses: ['total_cents', 'amount'] }]);
  expect((await world.readership()).readers).toMatchObject([{ uses: ['total_cents', 'amount'] }]);
});

test('a typo recorded before its subject exists clears nothing', async () => {
  const world = await billing();
  const { warnings } = await world.deploy('refunder', '1', [{ topic: 'refunds', uses: ['id', 'amuont'] }]);
  expect(warnings).toEqual(['reads[0]: test has no subject "refunds-value" yet.']);
  world.register('refunds-value', record('Refund', 'id', 'amount'));
  await world.sync();
  expect((await world.readership('refunds-value')).readers).toMatchObject([{ service: 'refunder', uses: undefined }]);
});

test("a team's token records only that team's services", async () => {
  const world = await billing();
  const token = { ...PIPELINE, role: 'member', scopes: ['inventory'], onlyTeam: 'data' };
  await world.run(recordDeployment, {
    version: '1',
    manifest: { service: 'billing', team: 'payments', reads: [READ] },
  });
  const attempts = [
    [recordDeployment, { service: 'billing', version: '1' }],
    [recordDeployment, { version: '2', manifest: { service: 'billing', team: 'data' } }],
    [publishVersion, { version: '2', manifest: { service: 'billing' } }],
    [publishVersion, { version: '1', manifest: { service: 'other', team: 'payments' } }],
    [recordUndeployment, { service: 'billing' }],
    [recordRunning, { team: 'payments', deployments: [{ service: 'x', version: '1' }] }],
  ];
  for (const [useCase, input] of attempts)
    await expect(world.run(useCase, input, token)).rejects.toMatchObject({ code: 'forbidden' });

  await world.run(recordDeployment, { version: '1', manifest: { service: 'export' } }, token);
  await world.run(recordRunning, { deployments: [{ service: 'export', version: '1' }] }, token);
  expect(await world.run(getService, { service: 'export' })).toMatchObject({ team: 'data' });
  expect((await world.readership()).readers).toMatchObject([{ service: 'billing', countsUntil: undefined }]);
});

test('a rollback does not hand a service back to its earlier team', async () => {
  const world = await billing();
  for (const [version, team] of [
    ['1', 'old'],
    ['2', 'new'],
    ['1', 'old'],
  ]) {
    await world.run(recordDeployment, { version, manifest: { service: 'billing', team } });
  }
  expect(await world.run(getService, { service: 'billing' })).toMatchObject({ team: 'new' });
});

test('stating all that runs corrects missed calls, or changes nothing at all', async () => {
  const world = await billing({ policy: { rollbackWindow: '0s' } });
  await world.deploy('billing', '1', [READ]);
  await world.deploy('gone', '1', [{ subject: 'orders-value' }]);
  await world.run(publishVersion, { version: '2', manifest: { service: 'billing', reads: [READ] } });
  const state = (...list) =>
    world.run(recordRunning, { deployments: list.map(([service, version]) => ({ service, version })) });

  await expect(state(['billing', '2'], ['gone', '9'])).rejects.toThrow("we can't tell what these read: gone 9");
  expect(await world.names()).toEqual(['billing 1', 'gone 1']);
  expect(await state(['billing', '2'], ['nginx', '1'])).toMatchObject({ skipped: ['nginx'] });
  expect(await world.names()).toEqual(['billing 2']);
  expect(await state(['billing', '2'])).toMatchObject({ changes: [] });
});

test('a candidate is placed by subject, and nothing is recorded', async () => {
  const world = await billing();
  const manifest = {
    service: 'billing',
    reads: [{ topic: '*r*s', group: 'billing', version: 1 }, { topic: 'pay*' }],
    writes: [{ topic: 'invoices', schema: avro(ORDER) }],
  };
  const texts = await world.db.schemaText.count();
  const { subjects } = await loadCandidate(
    world.db,
    world.environment,
    { version: '1', manifest },
    world.context.now(),
  );
  expect(subjects).toMatchObject([
    { subject: 'invoices-value', readers: [], writers: [{ topic: 'invoices', schema: { kind: 'fixed' } }] },
    {
      subject: 'orders-value',
      readers: [{ topic: 'orders', group: 'billing', schema: { kind: 'fixed', version: 1 } }],
    },
    { subject: 'payments-value', readers: [{ topic: 'payments' }] },
  ]);
  expect([await world.db.service.count(), await world.db.schemaText.count()]).toEqual([0, texts]);
});

test('a deployment that brings trouble is recorded, and says so', async () => {
  const world = await billing();
  const { trouble } = await world.deploy('billing', '1', [{ ...READ, schema: avro(record('Order', 'currency')) }]);
  expect(trouble).toContainEqual(expect.objectContaining({ service: 'billing', field: 'currency' }));
  expect(await world.names()).toEqual(['billing 1']);
});
