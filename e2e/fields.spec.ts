import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { freePort } from '@/scripts/rig/kafka';
import { expect } from './demo';
import { testOnOwnServer } from './own-server';

const order = (...fields: object[]) => JSON.stringify({ type: 'record', name: 'OrderPlaced', fields });
const id = { name: 'order_id', type: 'string' };
const total = { name: 'total_cents', type: 'long', doc: 'The total, in cents.' };
const amount = { name: 'amount', type: ['null', 'long'], default: null, doc: 'in cents' };
const reads = (service: string, rest: string) =>
  `{ service: ${service}, team: payments, reads: [{ topic: orders, group: ${service}, ${rest} }] }`;
const timestamp = Date.now() - 10 * 86_400_000;

const test = testOnOwnServer(
  {
    'schemas/orders-value/1.avsc': order(id, total),
    'schemas/orders-value/1.meta.yaml': 'id: 1',
    'schemas/orders-value/2.avsc': order(id, total, amount),
    'schemas/orders-value/2.meta.yaml': 'id: 2',
    'slim.avsc': order(id, amount),
    'strict.avsc': order(id, { ...amount, default: undefined }),
    'billing-old.yaml': reads('billing', 'version: 1'),
    'billing-new.yaml': reads('billing', 'schema: slim.avsc'),
    'billing-replay.yaml': reads('billing', 'schema: strict.avsc, replays: true'),
    'analytics.yaml': reads('analytics', 'schema: slim.avsc, uses: [order_id]'),
    'checkout.yaml': '{ service: checkout, team: shop, writes: [{ topic: orders, version: 2 }] }',
  },
  {
    topics: {
      orders: {
        config: { 'retention.ms': String(30 * 86_400_000) },
        partitions: [[1, 1, 2].map((version) => ({ value: framed(version), timestamp }))],
      },
    },
    groups: Object.fromEntries(
      ['billing', 'analytics', 'export'].map((name) => [name, { offsets: { orders: { 0: 2 } } }]),
    ),
  },
);
test.describe.configure({ mode: 'serial' });

const FIELD = '/production/subjects/orders-value/fields/total_cents';

test('the field page and the command name the same blockers', async ({ page, cli, demo }) => {
  const deploy = (file: string, version: string) =>
    cli(['record-deployment', '--version', version, '--manifest', join(demo.folder, file)]);
  await Promise.all([
    deploy('billing-old.yaml', '1.4.2'),
    deploy('analytics.yaml', '3.0'),
    deploy('checkout.yaml', '7'),
  ]);

  const { code, stdout } = await cli(['blockers', 'orders-value', 'total_cents']);
  const [problem, headline] = [
    'The schema of billing 1.4.2 requires total_cents',
    'Blocked: 1 of 3 readers blocks this removal',
  ];
  expect([code, stdout]).toEqual([
    3,
    expect.stringMatching(`^${headline}[^]*${problem}[^]*Still written by checkout 7`),
  ]);

  await page.goto(FIELD);
  await expect(page.getByRole('status').filter({ hasText: headline })).toBeVisible();
  const inTheWay = page.getByRole('table', { name: 'Readers in the way' }).getByRole('row');
  await expect(inTheWay).toHaveText([
    /Result/,
    new RegExp(`Blocks.*${problem}`),
    /Unknown.*export.*no service claims it/,
  ]);
  await page.getByText('1 reader is clear').click();
  await expect(page.getByRole('table', { name: 'Clear readers' })).toContainText('analytics');
  await expect(page.getByRole('table', { name: 'Retained data' }).getByRole('row')).toHaveCount(3);

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'CSV' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('total_cents,blocked,billing,1.4.2,payments');
});

test('a deprecation chooses the plan, and the address can hold another', async ({ page }) => {
  await page.goto(FIELD);
  const dialog = page.getByRole('dialog');
  const steps = page.getByRole('list', { name: 'Migration plan' }).getByRole('listitem');
  await page.getByRole('button', { name: 'Deprecate' }).click();
  await dialog.getByLabel('What becomes of it').selectOption('rename');
  await dialog.getByLabel('The field that takes its place').fill('amount');
  await dialog.getByLabel('Target date').fill('2099-01-31');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(steps).toContainText([/Add amount.*Done/, /Write both.*Done/, /Find every reader.*export.*Next/]);

  await page.getByRole('button', { name: 'Another plan' }).click();
  await dialog.getByLabel('What becomes of it').selectOption('successor');
  await dialog.getByLabel("The new topic's subject").fill('orders2-value');
  await dialog.getByRole('button', { name: 'Show' }).click();
  await expect(page).toHaveURL(/kind=successor/);
  await page.reload();
  await expect(steps.first()).toContainText('Register orders2-value');
});

test('the removal turns safe as its blockers are settled', async ({ page, cli, demo }) => {
  await cli(['record-deployment', '--version', '1.5.0', '--manifest', join(demo.folder, 'billing-new.yaml')]);
  await page.goto(FIELD);
  await expect(page.getByRole('row', { name: /billing 1.4.2/ })).toContainText('counts until');
  await cli(['record-undeployment', '--service', 'billing', '--version', '1.4.2']);
  expect((await cli(['blockers', 'orders-value', 'total_cents'])).code).toBe(5);

  await page.getByRole('button', { name: 'Claim', exact: true }).click();
  await page.getByRole('dialog').getByLabel('Only these fields').check();
  await page.getByRole('dialog').getByLabel('order_id').check();
  await page.getByRole('dialog').getByRole('button', { name: 'Claim' }).click();
  await expect(page.getByRole('status').filter({ hasText: 'Safe: No reader blocks' })).toContainText("can't be seen");
  const blockers = await cli(['blockers', 'orders-value', 'total_cents', '--json']);
  expect([blockers.code, blockers.json()]).toMatchObject([0, { verdict: 'safe', reasons: [] }]);
});

test('the list follows deprecated fields, and shows unused ones', async ({ page, cli }) => {
  await cli(['sync', '--wait']);
  expect((await cli(['fields'])).stdout).toMatch(/orders-value +total_cents +safe +0 +0 +2099-01-31/);
  expect((await cli(['plan', 'orders-value', 'total_cents'])).stdout).toMatch(/✓ 6\. .*\n +7\. Remove total_cents/);
  await page.goto('/production/fields?tab=unused');
  await expect(page.getByRole('table', { name: 'Unused fields' }).getByRole('row')).toHaveText([
    /Field/,
    /total_cents/,
  ]);
  await page.getByRole('link', { name: 'Deprecated' }).click();
  await expect(page.getByRole('row', { name: /total_cents/ })).toContainText(/Safe.*2 → 0.*Jan 31, 2099/);
});

test('can-i-deploy refuses a replay, and break-glass gets past it even with the server down', async ({ cli, demo }) => {
  const version = ['--version', '2.0', '--manifest', join(demo.folder, 'billing-replay.yaml')];
  const refused = await cli(['can-i-deploy', ...version]);
  expect([refused.code, refused.stdout]).toEqual([
    3,
    expect.stringMatching(/partition 0, from offset 0[^]*Waiting alone ends this on/),
  ]);

  const glass = ['can-i-deploy', ...version, '--break-glass', 'Invoices are stuck', '--json'];
  const down = { env: { READERSHIP_URL: `http://127.0.0.1:${await freePort()}` } };
  const [up, alone, plain] = [await cli(glass), await cli(glass, down), await cli(['can-i-deploy', ...version], down)];
  expect([up.code, up.json().verdict, alone.code, alone.json().verdict, plain.code]).toEqual([
    0,
    'blocked',
    0,
    'unknown',
    6,
  ]);

  expect((await cli(['trouble'])).code).toBe(0);
  expect((await cli(['record-deployment', ...version])).code).toBe(0);
  await expect.poll(async () => (await cli(['trouble'])).stdout).toContain('billing 2.0 cannot read v1');
  expect((await cli(['can-i-delete', 'orders-value', '1'])).code).toBe(3);
  expect((await cli(['blockers', 'orders-value', 'total_cent', '--json'])).json().error.message).toContain(
    '"total_cents"?',
  );
});

test('the pages ask whether a version may be deleted, or deployed', async ({ page }) => {
  await page.goto('/production/subjects/orders-value');
  await page.getByRole('button', { name: 'Can it be deleted?' }).first().click();
  await expect(page.getByRole('dialog')).toContainText(/Blocked.*Records of v\d are retained in orders/);

  await page.goto('/production/consumers/analytics?tab=versions');
  await page.getByRole('button', { name: 'Can I deploy?' }).click();
  await expect(page.getByRole('dialog')).toContainText('Safe: It can run here');
});
