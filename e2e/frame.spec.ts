import { expect, test } from './demo';

test('a page asks for a sign-in and then opens, and signing out closes it again', async ({ page }) => {
  await page.goto('/audit?env=production');
  await page.getByText('Use a password').click();
  await page.getByLabel('E-mail address').fill('nobody@example.com');
  await page.getByLabel('Password').fill('not the password');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByText('The e-mail address or the password is wrong.')).toBeVisible();
  await expect(page.getByLabel('E-mail address')).toHaveValue('nobody@example.com');

  await page.getByRole('button', { name: /^Viewer/ }).click();
  await expect(page).toHaveURL('/audit?env=production');
  await expect(page.getByRole('button', { name: 'Account' })).toBeEnabled();
  await page.getByRole('button', { name: 'Sync now' }).focus();
  await expect(page.getByRole('tooltip')).toContainText('It takes the role "member"');

  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign-in');
  await page.goto('/settings');
  await expect(page).toHaveURL('/sign-in?next=%2Fsettings');
});

test('the first paint has content, with no script', async ({ browser, baseURL, signIn }) => {
  const page = await browser.newPage({ baseURL, javaScriptEnabled: false });
  await signIn(page, 'admin');
  await page.goto('/settings');
  await expect(page.getByRole('cell', { name: 'Admin', exact: true }).first()).toBeVisible();
  await page.close();
});

test('a misspelt environment is answered with the nearest', async ({ page, signIn }) => {
  await signIn(page, 'viewer');
  await page.goto('/prodution/subjects/orders-value');
  await expect(page.getByText('Did you mean "production"?')).toBeVisible();
});

test('the palette finds a subject by keyboard', async ({ page, signIn }) => {
  await signIn(page, 'viewer');
  await page.goto('/audit');
  await expect(page.getByRole('button', { name: 'Jump to…' })).toBeEnabled();
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Jump to' }).fill('ORDERS-value');
  await expect(page.getByRole('option', { selected: true })).toHaveText('orders-value');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/production/subjects/orders-value');
});

test('the theme follows the system until one is chosen', async ({ page, signIn }) => {
  await signIn(page, 'viewer');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/audit');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(16, 17, 20)');
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitemradio', { name: 'Light' }).click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
});

test('on a phone, the areas are in a drawer that closes behind a choice', async ({ page, signIn }) => {
  await signIn(page, 'viewer');
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto('/audit');
  await page.getByRole('button', { name: 'Open the menu' }).click();
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('"Sync now" brings newer evidence without a reload', async ({ page, signIn }) => {
  await signIn(page, 'admin');
  await page.goto('/settings');
  const age = page.getByRole('complementary').locator('time');
  const before = await age.getAttribute('datetime');
  await page.getByRole('button', { name: 'Sync now' }).click();
  await expect(age).not.toHaveAttribute('datetime', before ?? '');
});

test('a failed search offers Retry, and Back undoes a cleared one', async ({ page, signIn }) => {
  await signIn(page, 'admin');
  await page.goto('/settings');
  await expect(page.getByRole('searchbox')).toBeEditable();
  await page.keyboard.press('/');
  await page.route('**/api/people?*', (route) => route.fulfill({ status: 429, body: '' }), { times: 1 });
  await page.keyboard.type('no such person');
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect(page).toHaveURL('/settings?search=no+such+person');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(page.getByRole('table', { name: 'People' })).toBeVisible();
  await expect(page).toHaveURL('/settings');
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('no such person');
});
