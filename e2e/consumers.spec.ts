import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { expect } from './demo';
import { testOnOwnServer } from './own-server';

const ORDER = JSON.stringify({
  type: 'record',
  name: 'Order',
  fields: ['order_id', 'customer_id', 'total_cents'].map((name) => ({ name, type: 'string' })),
});

const GROUPS = ['billing', 'export', 'trial-1', 'trial-2', 'report-1', 'report-2'];

// A server on the day that it is installed: groups, and no manifest.
const test = testOnOwnServer(
  {
    'schemas/orders-value/1.avsc': ORDER,
    'schemas/orders-value/1.meta.yaml': 'id: 1',
    'schemas/drafts-value/1.avsc': ORDER,
    'billing/package.json': '{ "name": "@shop/billing" }',
    'billing/schemas/order.avsc': ORDER,
    'billing/src/main.js':
      "kafka.consumer({ groupId: 'billing' }).subscribe({ topic: 'orders' });\ncharge(order.totalCents);",
  },
  {
    topics: { orders: { partitions: [[1, 1, 1].map((id) => ({ value: framed(id) }))] } },
    groups: Object.fromEntries(GROUPS.map((name) => [name, { state: 'Empty', offsets: { orders: { 0: 1 } } }])),
  },
);

test('discovered groups are claimed and retired in the browser', async ({ page }) => {
  const row = (name: string) => page.getByRole('row').filter({ hasText: name });
  const dialog = page.getByRole('dialog');
  await page.goto('/production/consumers');
  await page.getByRole('link', { name: /Settle \d unclaimed groups/ }).click();

  await row('export').getByRole('button', { name: 'Claim' }).click();
  await dialog.getByLabel('Service').fill('exporter');
  await dialog.getByLabel('Only these fields').check();
  await dialog.getByLabel('customer_id').check();
  await dialog.getByRole('button', { name: 'Claim' }).click();
  // An open dialog hides the rows behind it too.
  await expect(dialog).toBeHidden();
  await expect(row('export')).toBeHidden();

  for (const group of ['trial-1', 'trial-2']) await page.getByLabel(`Select ${group}`).check();
  await page.getByRole('button', { name: 'Retire selected' }).click();
  await dialog.getByLabel('How do you know').fill('The trial ended');
  await dialog.getByRole('button', { name: 'Retire' }).click();
  await expect(dialog).toBeHidden();
  await expect(row('trial-')).toHaveCount(0);

  await page.getByLabel('Search groups').fill('report');
  await page.getByRole('button', { name: 'Select 2 unclaimed' }).click();
  await page.getByRole('button', { name: 'Claim selected' }).click();
  await dialog.getByLabel('Service').fill('reports');
  await dialog.getByRole('button', { name: 'Claim' }).click();
  await expect(page.getByText('No matches')).toBeVisible();

  await page.goto('/production/subjects/orders-value/readers');
  const cellsOf = async (path: string) => {
    const headings = await page.getByRole('table', { name: 'Fields by readers' }).locator('thead th').allInnerTexts();
    const cells = await row(path).locator('th, td').allInnerTexts();
    return ['exporter', 'reports'].map((service) =>
      cells[headings.findIndex((text) => text.startsWith(service))]?.trim(),
    );
  };
  expect([await cellsOf('customer_id'), await cellsOf('total_cents')]).toEqual([
    ['Uses', 'May use'],
    ['Unused', 'May use'],
  ]);
  await expect(page.getByRole('table', { name: 'Unclaimed groups' })).not.toContainText('trial-');
});

test('a repository goes from init to a deployment recorded by name, and shows on its page', async ({
  page,
  cli,
  demo,
}) => {
  const cwd = join(demo.folder, 'billing');
  const manifest = join(cwd, 'readership.service.yaml');
  expect((await cli(['init', '--team', 'payments'], { cwd })).code).toBe(0);
  expect((await cli(['init'], { cwd })).code).toBe(2);
  expect((await cli(['scan', 'src', '--json'], { cwd })).json().scans).toMatchObject([{ uses: ['total_cents'] }]);
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('# uses:', 'uses:'));

  expect((await cli(['record-deployment', '--version', '1.4.2'], { cwd })).code).toBe(0);
  expect((await cli(['publish', '--version', '1.5.0'], { cwd })).code).toBe(0);
  const recorded = await fetch(`${demo.url}/api/environments/production/deployments`, {
    method: 'POST',
    headers: { authorization: `Bearer ${demo.token}` },
    body: JSON.stringify({ service: 'billing', version: '1.5.0' }),
  });
  expect(await recorded.json()).toMatchObject({ replaced: [{ version: '1.4.2' }] });

  await page.goto('/production/consumers?team=payments');
  await page.getByRole('link', { name: 'billing' }).click();
  const reads = page.getByRole('table', { name: 'Reads' });
  await expect(reads.getByRole('link', { name: 'total_cents' })).toHaveCount(2);
  await page.getByRole('button', { name: 'Record undeployment' }).last().click();
  await page.getByRole('dialog').getByRole('button', { name: 'Record undeployment' }).click();
  await expect(reads).not.toContainText('1.4.2');
  await page.getByRole('link', { name: 'Topic orders, flows to billing' }).click();
  await expect(page).toHaveURL(/\/topics\/orders$/);
});

test('an approver confirms that a subject has no reader', async ({ page }) => {
  await page.goto('/production/subjects/drafts-value/readers');
  await page.getByRole('button', { name: 'Confirm that nobody reads it' }).click();
  await page.getByLabel('How do you know').fill('Not launched yet');
  await page.getByRole('dialog').getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByText(/approver@example.com confirmed it .*Not launched yet/)).toBeVisible();
});
