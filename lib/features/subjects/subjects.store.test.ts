import { expect, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { field, record } from '@/test/small-schemas';
import { createWorld, PIPELINE } from '@/test/world';
import { getDiff } from './get-diff';
import { getMatrix, getMatrixCell } from './get-matrix';
import { getSubject } from './get-subject';
import { getVersion } from './get-version';
import { listSubjects } from './list-subjects';
import { listVersions } from './list-versions';
import { previewProposal } from './preview-proposal';

const id = field('order_id');
const total = field('total_cents', 'long', { default: 0 });
const amount = (doc) => field('amount', ['null', 'long'], { default: null, doc });
const order = (...fields) => record('Order', id, ...fields);

/** v3 drops `total_cents`, and needs a `currency` that v2 has and v1's retained records lack. */
async function orders() {
  const world = await createWorld();
  const first = world.register('orders-value', order(total));
  world.register('orders-value', order(total, amount('in cents'), field('currency', 'string', { default: '' })));
  world.register('orders-value', order(amount('in cents'), field('currency')));
  await world.writeLog({
    topics: { orders: { partitions: [[{ value: framed(first) }, { value: framed(first) }]] } },
    groups: {},
  });
  await world.sync();
  const run = (useCase, input = {}) =>
    useCase.execute(world.context, PIPELINE, { env: world.env, subject: 'orders-value', ...input });
  const deploy = (service, read) =>
    run(recordDeployment, {
      version: '1.0',
      manifest: { service, team: 'shop', reads: [{ topic: 'orders', group: service, ...read }] },
    });
  return { world, run, deploy };
}

test('the list is searched by name, field and doc, and filtered', async () => {
  const { world, run } = await orders();
  world.register('stock_100%', 'syntax = "proto3"; message Stock { int32 Shelf = 1; }', { extension: 'proto' });
  world.register('broken', '{');
  world.register('retired', '"string"', { deleted: true });
  await world.sync();
  const names = async (input) => (await run(listSubjects, input)).rows.map(({ name }) => name);

  expect(await names({})).toEqual(['broken', 'orders-value', 'retired', 'stock_100%']);
  expect(await names({ search: 'SHELF' })).toEqual(['stock_100%']);
  expect(await names({ search: 'cents orders' })).toEqual(['orders-value']);
  expect(await names({ search: 'stock_100%\\' })).toEqual(['stock_100%']);
  expect(await names({ format: 'PROTOBUF' })).toEqual(['stock_100%']);
  expect(await names({ state: 'unreadable' })).toEqual(['broken']);
  expect(await names({ state: 'deleted' })).toEqual(['retired']);
  expect(await names({ mode: 'FULL' })).toEqual([]);
  expect(await run(listSubjects, { page: 2, pageSize: 3 })).toMatchObject({ total: 4, rows: [{ name: 'stock_100%' }] });
});

test('references are given both ways, and a proposal takes them', async () => {
  const { world, run } = await orders();
  const invoice = (...more) => record('Invoice', field('order', 'Order'), ...more);
  world.register('invoices', invoice(), { references: [{ name: 'Order', subject: 'orders-value', version: 2 }] });
  await world.sync();

  expect(await run(getSubject)).toMatchObject({
    topics: ['orders'],
    referencedBy: [{ subject: 'invoices', theirs: [1], ours: [2] }],
  });
  expect((await run(getSubject, { subject: 'invoices' })).references).toEqual([
    { subject: 'orders-value', theirs: [2], ours: [1] },
  ]);
  const schema = JSON.stringify(invoice(field('note', ['null', 'string'], { default: null })));
  expect(await run(previewProposal, { subject: 'invoices', schema })).toMatchObject({
    outcome: { verdict: 'safe' },
    diff: { changes: [{ rule: 'field-added', path: 'note' }] },
  });
});

test('the timeline and the tree say what each version did', async () => {
  const { run, deploy } = await orders();
  await deploy('billing', { version: 1 });
  expect(await run(listVersions)).toMatchObject({
    logIsKnown: true,
    rows: [
      { version: 3, schemaId: 3, step: { from: 2, added: 0, removed: 1, changed: 1 } },
      { version: 2, step: { added: 2, backward: 'y', forward: 'y' }, use: { records: 0 } },
      { version: 1, step: null, use: { records: 2, readers: [{ service: 'billing', serviceVersion: '1.0' }] } },
    ],
  });
  expect(await run(getVersion)).toMatchObject({
    fields: [{ path: 'order_id', since: 1 }, { path: 'amount', since: 2 }, { path: 'currency' }],
    gone: [{ path: 'total_cents', version: 3 }],
  });
});

test('a diff that the mode passes names the reader that it hurts, and the retained version that it breaks', async () => {
  const { run, deploy } = await orders();
  await deploy('billing', { version: 2, uses: ['total_cents'] });
  await deploy('analytics', { version: 2, uses: ['order_id'] });
  await deploy('export', {});

  const { before, after, readers, history } = await run(getDiff);
  expect([before, after]).toEqual([2, 3]);
  expect(readers.map(({ service, status }) => `${service} ${status}`)).toEqual([
    'billing blocked',
    'export unknown',
    'analytics safe',
  ]);
  expect(history).toMatchObject({
    checked: [2],
    refusedBy: [],
    olderBreaks: [{ version: 1, direction: 'backward', affected: true, use: { records: 2 } }],
  });
});

test('missing evidence counts against a removal, and not against an addition', async () => {
  const { world, run, deploy } = await orders();
  await deploy('analytics', { version: 2, uses: ['order_id'] });
  const gapsTo = async (after) => (await run(getDiff, { after })).gaps.map(({ code }) => code);
  expect(await gapsTo(3)).toEqual([]);
  world.advance(3_600_000);
  expect(await gapsTo(3)).toContain('stale-evidence');
  expect(await gapsTo(2)).toEqual([]);
});

test('a proposal gets its verdict, and leaves nothing behind', async () => {
  const { world, run } = await orders();
  const schema = JSON.stringify(order(amount('in dollars'), field('currency')));
  const preview = await run(previewProposal, { schema });
  expect(preview).toMatchObject({ needsSignOff: true, diff: { findings: [{ path: 'amount' }] } });
  expect(preview.outcome.reasons.map(({ code }) => code)).toContain('unsigned-finding');
  expect(await world.db.review.count()).toBe(0);
  await expect(run(previewProposal, { schema: '{\n]' })).rejects.toThrow('line 2, column 1');
});

test('the matrix has a row for a reader’s own schema, and survives a version that doesn’t parse', async () => {
  const { world, run, deploy } = await orders();
  world.register('orders-value', '{');
  await world.sync();
  await deploy('tax', { schema: { format: 'AVRO', schema: JSON.stringify(order(field('currency'))) } });

  const { rows, columns } = await run(getMatrix);
  expect(rows.map(({ cells }) => cells)).toEqual(['yyyu', 'yyyu', 'nyyu', 'uuuu', 'nyyu']);
  expect(columns.map(({ records }) => records)).toEqual([2, 0, 0, 0]);
  expect(await run(getMatrixCell, { reader: rows[4].key, writer: 1 })).toMatchObject({
    names: { reader: 'tax 1.0', writer: 'v1' },
    explanation: { readable: false, breakages: [{ path: 'currency', counterexample: { found: true } }] },
  });
  await expect(run(getDiff, { after: 4 })).rejects.toThrow('Version 4 of orders-value doesn’t parse');
});

test('what isn’t there is named', async () => {
  const { run } = await orders();
  await expect(run(getSubject, { subject: 'order-value' })).rejects.toThrow('Did you mean "orders-value"?');
  await expect(run(getDiff, { before: 9 })).rejects.toThrow('has no version 9. It has v1 to v3.');
  await expect(run(getMatrixCell, { reader: 'own-0', writer: 1 })).rejects.toThrow('No deployed reader');
  await expect(run(listSubjects, { env: 'tset' })).rejects.toThrow('There is no environment');
});
