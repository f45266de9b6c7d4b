import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from './demo';

test('a review shows the seven checks, and real payloads only to an approver, masked and audited', async ({
  page,
  signIn,
}) => {
  await signIn(page, 'viewer');
  await page.goto('/production/reviews/1');
  const replay = page.getByRole('group', { name: 'Replay of the oldest retained payload' });
  await replay.locator('summary').click();
  await expect(replay).toContainText('A generated record.');
  await expect(replay.getByRole('row', { name: /^currency/ })).toContainText(/not written.*"USD".*default filled in/);
  await expect(page.getByRole('group', { name: /Missing, default and null/ })).toContainText('Look');
  await expect(page.getByRole('button', { name: 'Use real payloads' })).toBeDisabled();

  await signIn(page, 'admin');
  await page.reload();
  await page.getByRole('button', { name: 'Use real payloads' }).click();
  await expect(replay).toContainText('20 real payloads');
  await replay.locator('summary').click();
  await expect(replay.getByRole('row', { name: /^order_id/ })).toContainText('masked');
  await page.goto('/audit');
  await expect(page.getByText('Looked at real payloads of payments-value').first()).toBeVisible();
});

test('drift leads from the overview to its chart and its deployment, and is dismissed with a reason', async ({
  page,
  signIn,
  cli,
}) => {
  const { rows } = (await cli(['drift', '--json'])).json();
  expect(rows).toMatchObject([{ field: 'amount_cents', offset: '900', deployment: { version: '3.1.0' } }]);

  await signIn(page, 'payments-approver');
  await page.goto('/production');
  await page
    .getByRole('region', { name: 'Values that have drifted' })
    .getByRole('link', { name: 'amount_cents' })
    .click();
  await expect(page.getByRole('img', { name: /amount_cents became about 100 times smaller/ })).toBeVisible();
  await expect(page.getByText('payment-gateway 3.1.0,')).toBeVisible();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('Rolled back, and the payouts were sent again.');
  await page.getByRole('dialog').getByRole('button', { name: 'Dismiss' }).click();
  await expect(page.getByText('Dismissed drift (1)')).toBeVisible();
  expect((await cli(['drift'])).stdout).toContain('No field has drifted');
});

test("a topic's sample shows that its contract holds", async ({ page, signIn, cli }) => {
  await signIn(page, 'viewer');
  await page.goto('/production/topics/orders?tab=sample');
  await expect(page.getByRole('paragraph').filter({ hasText: 'Keys match order_id' })).toContainText('Holds');
  expect((await cli(['sample', 'orders'])).stdout).toContain('✓ orders-value: Keys match order_id');
  expect((await cli(['sample', 'carts'])).stdout).toContain('is not sampled');
});

test("a service's page and the command give the same fixtures, and only earlier fixtures are replaced", async ({
  page,
  signIn,
  cli,
}, { outputDir: out }) => {
  const fixtures = (service: string, version: string) =>
    cli(['fixtures', '--out', out, '--service', service, '--version', version]);
  expect((await fixtures('ledger', '12')).stdout).toContain('payouts-value');
  writeFileSync(join(out, 'mine.json'), '{}');
  expect((await fixtures('billing', '1.4.2')).code).toBe(0);
  expect(existsSync(join(out, 'payouts-value.v1.1.bin'))).toBe(false);

  await signIn(page, 'viewer');
  await page.goto('/production/consumers/billing?tab=versions');
  const download = page.waitForEvent('download');
  await page
    .getByRole('row', { name: /^1\.4\.2/ })
    .getByRole('link', { name: 'Fixtures' })
    .click();
  const files = unzipSync(readFileSync(await (await download).path()));
  expect([...Object.keys(files), 'mine.json'].sort()).toEqual(readdirSync(out).sort());
  for (const [name, bytes] of Object.entries(files)) expect(readFileSync(join(out, name)).equals(bytes)).toBe(true);
});
