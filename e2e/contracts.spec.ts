import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from './demo';

const PAGE = '/production/subjects/carts-value/contract';

test('a contract is written in the browser, and a changed promise waits for its sign-off', async ({
  page,
  signIn,
  cli,
  demo,
}) => {
  const edit = () => page.getByRole('button', { name: 'Edit contract' }).click();
  const save = () => page.getByRole('button', { name: 'Save contract' }).click();
  const unit = page.getByRole('table', { name: 'Promises about fields' });
  await signIn(page, 'checkout-engineer');
  await page.goto(PAGE);
  await expect(page.getByText('No contract yet')).toBeVisible();

  await edit();
  await page.getByLabel('Event id').fill('cartid');
  await page.getByLabel('Retention').fill('a while');
  await page.getByRole('button', { name: 'Add a field' }).click();
  await page.getByLabel('Field', { exact: true }).fill('cart_id');
  await page.getByLabel('Unit').fill('baskets');
  await save();
  await expect(page.getByText('Write a duration such as')).toBeVisible();
  await page.getByLabel('Retention').fill('forever');
  await save();
  await expect(page.getByText('Did you mean "cart_id"?')).toBeVisible();
  await expect(unit).toContainText('baskets');
  expect((await cli(['contract', 'check', 'carts-value'])).code).toBe(3);

  await edit();
  await page.getByLabel('Unit').fill('trolleys');
  await save();
  await expect(page.getByText('takes effect once it is signed')).toBeVisible();
  await expect(unit).toContainText('baskets');

  const { proposed } = (await cli(['contract', 'show', 'carts-value', '--json'])).json();
  await signIn(page, 'checkout-approver');
  const { findings } = await (await page.request.get(`/api/reviews/${proposed.reviewId}`)).json();
  const data = { decision: 'approve', reason: 'We count trolleys now', findings: findings.map(({ id }) => id) };
  await expect(
    await page.request.post(`/api/reviews/${proposed.reviewId}/decisions`, { data, headers: { origin: demo.url } }),
  ).toBeOK();
  await page.reload();
  await expect(unit).toContainText('trolleys');
  await expect(page.getByRole('row').filter({ hasText: 'In force' })).toContainText('baskets → trolleys');
});

test('the command line shows a contract as a file that it takes back', async ({ cli }) => {
  const folder = mkdtempSync(join(tmpdir(), 'readership-contract-'));
  const file = join(folder, 'contract.yaml');
  const { stdout } = await cli(['contract', 'show', 'customers-value', '--yaml']);
  writeFileSync(file, `\uFEFF${stdout.replaceAll('\n', '\r\n')}`);
  expect((await cli(['contract', 'apply', 'customers-value', file, '--json'])).json()).toMatchObject({
    outcome: 'unchanged',
  });

  writeFileSync(file, stdout.replace('replaySafe', 'replaysafe'));
  expect(await cli(['contract', 'apply', 'customers-value', file])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "replaySafe"?'),
  });
  rmSync(folder, { recursive: true });
});

test("a viewer can download the AsyncAPI, and can't edit", async ({ page, signIn, cli }) => {
  await signIn(page, 'viewer');
  await page.goto('/production/subjects/payouts-value/contract');
  await expect(page.getByRole('button', { name: 'Edit contract' })).toHaveAttribute('aria-disabled', 'true');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'AsyncAPI' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toBe((await cli(['asyncapi', 'payouts-value'])).stdout);
});
