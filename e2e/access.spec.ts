import { readFileSync } from 'node:fs';
import { expect, test } from './demo';

test('an invited person joins once, is promoted, and loses their session when removed', async ({
  page,
  browser,
  baseURL,
  signIn,
}) => {
  const email = 'newcomer@example.com';
  await signIn(page, 'admin');
  await page.goto('/settings');
  await page.getByRole('button', { name: 'Invite a person' }).click();
  await page.getByLabel('E-mail address').fill(email);
  await page.getByLabel('New team').fill('onboarding');
  await page.getByRole('button', { name: 'Create link' }).click();
  const link = await page.getByText('/welcome?token=').innerText();

  const guest = await browser.newPage({ baseURL });
  await guest.goto(link);
  await expect(guest.getByRole('button', { name: 'Create account' })).toBeEnabled();
  await guest.getByLabel('Password').fill('a long enough password');
  await guest.getByRole('button', { name: 'Create account' }).click();
  await expect(guest).toHaveURL('/production');
  await guest.goto(link);
  await expect(guest.getByText('This link has been used or has expired.')).toBeVisible();
  await guest.goto('/settings?tab=people');
  await expect(guest.getByRole('heading', { name: 'Not allowed' })).toBeVisible();

  await page.reload();
  const row = page.getByRole('row', { name: email });
  await row.getByRole('button', { name: 'Edit' }).click();
  await page.getByRole('radio', { name: 'Approver' }).check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(row).toContainText(/Approver\s*onboarding/);
  await row.getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(row).toBeHidden();

  await guest.reload();
  await expect(guest).toHaveURL(/\/sign-in/);
  await guest.close();
});

test('a token works until it is revoked, and the audit log shows both', async ({ page, request, signIn }) => {
  await signIn(page, 'admin');
  await page.goto('/settings?tab=tokens');
  await page.getByRole('button', { name: 'Create a token' }).click();
  await page.getByLabel('Name').fill('short-lived');
  await page.getByRole('button', { name: 'Create token' }).click();
  const headers = { authorization: `Bearer ${await page.getByText(/^rdr_/).innerText()}` };
  expect((await request.get('/api/session', { headers })).status()).toBe(200);

  await page.getByRole('row', { name: 'short-lived' }).getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByText(/^rdr_/)).toBeHidden();
  expect((await request.get('/api/session', { headers })).status()).toBe(401);

  await page.getByRole('link', { name: 'Audit log' }).click();
  await expect(page.getByText('Created the token short-lived')).toBeVisible();
  await page.getByLabel('Action', { exact: true }).fill('token.revoked');
  await page.getByLabel('To (UTC)').fill(new Date().toISOString().slice(0, 10));
  await expect(page).toHaveURL(/action=token.revoked/);
  await expect(page).toHaveURL(/to=\d{4}-\d\d-\d\d/);
  await page.reload();
  await expect(page.getByText('Revoked the token short-lived')).toBeVisible();
  await expect(page.getByText('Created the token short-lived')).toBeHidden();

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(csv).toContain('Revoked the token short-lived');
  expect(csv).not.toContain('token.created');
});

test('the audit log verifies, but not against a head hash that it never had', async ({ page, signIn }) => {
  await signIn(page, 'viewer');
  await page.goto('/audit');
  await page.getByRole('button', { name: 'Verify the log' }).click();
  await page.getByRole('button', { name: 'Verify', exact: true }).click();
  await expect(page.getByText(/Whole: [\d,]+ entries checked/)).toBeVisible();
  await page.getByLabel('A head hash that you kept').fill('f'.repeat(64));
  await page.getByRole('button', { name: 'Verify', exact: true }).click();
  await expect(page.getByText('Broken: No entry has the head hash')).toBeVisible();
});
