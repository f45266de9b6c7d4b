import { expect, test } from './demo';

const ORDERS = '/production/subjects/orders-value';

test.beforeEach(({ page, signIn }) => signIn(page, 'viewer'));

test('a subject is found by a field’s name, and its history leads to the change', async ({ page }) => {
  await page.goto('/production/subjects');
  await page.getByRole('searchbox').fill('no-such-field');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByRole('searchbox').fill('TOTAL_CENTS');
  await expect(page).toHaveURL(/search=TOTAL_CENTS/);
  await page.getByRole('link', { name: 'orders-value', exact: true }).click();

  await expect(page.getByRole('table', { name: 'Versions' })).toContainText('First version');
  await page.locator('[data-path="amount"]').getByRole('link', { name: /Added/ }).click();
  await expect(page).toHaveURL(/\/diff\?before=1&after=2&change=/);
  await expect(page.getByText('A v2 reader can read v1 data')).toBeVisible();
  await expect(page.getByText('A v1 reader can read v2 data')).toBeVisible();
  await expect(page.locator('[data-path="amount"]')).toContainText('Added with default null');
});

test('a diff folds what is unchanged, and keeps its view in the address', async ({ page }) => {
  await page.goto(`${ORDERS}/diff?before=1&after=2`);
  await expect(page.locator('[data-path="order_id"]')).toHaveCount(0);
  await page
    .getByRole('button', { name: /unchanged field/ })
    .first()
    .click();
  await expect(page.locator('[data-path="order_id"]')).toBeVisible();

  await page.getByRole('radio', { name: 'Side by side' }).click();
  await expect(page).toHaveURL(/view=split/);
  await page.reload();
  await expect(page.getByText('"name": "amount"')).toBeVisible();
  await page.getByRole('button', { name: 'Swap the two' }).click();
  await page.getByRole('radio', { name: 'Fields' }).click();
  await expect(page.locator('[data-path="amount"]')).toContainText('Removed');
});

test('a proposal is pasted or uploaded, and a bad one keeps its text', async ({ page }) => {
  await page.goto(`${ORDERS}/diff?propose=true&before=2`);
  const editor = page.getByLabel('Proposed schema');
  const compare = page.getByRole('button', { name: 'Compare', exact: true });
  await expect(compare).toBeEnabled();
  const schema = JSON.parse(await editor.inputValue());

  await editor.fill('{\n]');
  await compare.click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('line 2, column 1');
  await expect(editor).toHaveValue('{\n]');

  const amount = schema.fields.find(({ name }: { name: string }) => name === 'amount');
  amount.doc = amount.doc.replace('cents', 'dollars');
  schema.fields.push({ name: 'till', type: 'string' });
  const buffer = Buffer.from(JSON.stringify(schema));
  await page.getByLabel('Schema file').setInputFiles({ name: 'order.avsc', mimeType: 'text/plain', buffer });
  await expect(editor).toHaveValue(/till/);
  await compare.click();

  await expect(page.getByRole('main').getByRole('status')).toContainText('Blocked');
  await expect(page.getByText('A proposed reader can’t read v2 data').first()).toBeVisible();
  await expect(page.locator('[data-path="amount"]')).toContainText('cents → dollars');
  await expect(page.locator('[data-path="amount"] ins')).toHaveText('dollars');
  await page.locator('summary', { hasText: /till/ }).first().click();
  await expect(page.getByText('missing required field till').first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'Ask for a review' })).toHaveAttribute('aria-disabled', 'true');
});

test('the matrix is crossed with the keyboard, and Back returns to the cell before', async ({ page }) => {
  await page.goto(`${ORDERS}/matrix?reader=2&writer=1`);
  await expect(page.getByText('A v2 reader can read v1 data')).toBeVisible();
  await expect(page.getByRole('gridcell', { selected: true })).toHaveAccessibleName(/checked by the mode/);
  await expect(
    page
      .getByRole('columnheader')
      .getByRole('img', { name: /retained/ })
      .first(),
  ).toBeVisible();

  await page.getByRole('grid').focus();
  for (const key of ['ArrowUp', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(page).toHaveURL(/reader=1&writer=2/);
  await expect(page.getByText('A v1 reader can read v2 data')).toBeVisible();
  await page.goBack();
  await expect(page.getByText('A v2 reader can read v1 data')).toBeVisible();
});

test('an unknown subject or version is named', async ({ page }) => {
  await page.goto('/production/subjects/order-value');
  await expect(page.getByText('Did you mean "orders-value"?')).toBeVisible();
  await page.goto(`${ORDERS}/diff?before=999`);
  await expect(page.getByRole('main').getByRole('alert')).toContainText('has no version 999');
});
