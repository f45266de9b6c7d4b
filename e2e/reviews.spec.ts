import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { freePort } from '@/scripts/rig/kafka';
import { expect, test } from './demo';

const SUBJECT = 'parcel-scans-value';
const REGISTERED = readFileSync('sample/schemas/parcel-scans-value/1.avsc', 'utf8');
const BY_ENGINEER = ['--author', 'checkout-engineer@example.com'];

/** Writes the registered schema with other docs, or without a field. Each test uses findings of its own. */
function propose(name: string, docs: Record<string, string | null>): string {
  const schema = JSON.parse(REGISTERED) as { fields: { name: string; doc?: string }[] };
  const fields = schema.fields
    .filter((field) => docs[field.name] !== null)
    .map((field) => ({ ...field, doc: docs[field.name] ?? field.doc }));
  mkdirSync(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath(`${name}.avsc`);
  writeFileSync(file, `\uFEFF${JSON.stringify({ ...schema, fields }, null, 2).replaceAll('\n', '\r\n')}`);
  return file;
}

async function submit(page: Page, trigger: string | RegExp, words: string, submitLabel = trigger) {
  await page.getByRole('button', { name: trigger, exact: true }).first().click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').last().fill(words);
  if (trigger === 'Approve') await dialog.getByLabel('We are unaffected').check();
  await dialog.getByRole('button', { name: submitLabel, exact: true }).click();
  await expect(dialog).toBeHidden();
}

test("a unit change waits for its sign-off, which its author can't give, and a waiting pipeline then passes", async ({
  page,
  cli,
  signIn,
}) => {
  const check = [
    'check',
    SUBJECT,
    propose('kelvin', { temperature: 'In kelvin.' }),
    '--author',
    'support-approver@example.com',
  ];
  const first = await cli([...check, '--json']);
  expect(first.code).toBe(4);
  const { id, url } = first.json().review;
  expect((await cli([...check, '--wait', '--timeout', '1s'])).code).toBe(4);
  const waiting = cli([...check, '--wait']);

  await signIn(page, 'support-approver');
  await page.goto(url);
  await expect(page.getByRole('status').first()).toContainText('Needs review');
  await expect(page.getByRole('article')).toContainText('kelvin');
  await expect(page.getByRole('complementary', { name: 'Sign-off' })).toContainText('You are an author');
  await expect(page.getByRole('button', { name: 'Approve', exact: true })).toHaveAttribute('aria-disabled', 'true');

  await signIn(page, 'fulfilment-approver');
  await page.goto('/production/reviews');
  await page.getByRole('link', { name: /temperature.*kelvin/ }).click();
  await submit(page, /^Comment on: Doc/, '<b>Which</b> sensors? @everyone', 'Comment');
  await expect(page.getByText('<b>Which</b> sensors? @everyone')).toBeVisible();
  await submit(page, 'Approve', 'Nothing reads it yet', 'Sign off');
  await expect(page.getByRole('status').first()).toContainText('Safe');
  expect((await waiting).code).toBe(0);
  expect((await cli(['review', String(id)])).stdout).toContain(
    'fulfilment-approver@example.com approved: Nothing reads it yet',
  );
  expect((await cli(['audit', 'evidence', String(id)])).json().decisions).toMatchObject([{ teams: ['fulfilment'] }]);

  await submit(page, 'Revoke', 'Too hasty');
  await expect(page.getByRole('status').first()).toContainText('Needs review');
  await submit(page, 'Reject', 'Keep Celsius');
  await expect(page.getByRole('status').first()).toContainText('Blocked');
  expect(await cli(check)).toMatchObject({ code: 3, stdout: expect.stringContaining('Keep Celsius') });
});

test('changes are requested at phone width, the revision shows what differs, and its author withdraws it', async ({
  page,
  cli,
  signIn,
}) => {
  const check = async (doc: string) =>
    (
      await cli([
        'check',
        SUBJECT,
        propose('revised', { temperature: doc }),
        ...BY_ENGINEER,
        '--link',
        'https://git.example.com/pull/90',
        '--json',
      ])
    ).json().review;
  await page.setViewportSize({ width: 390, height: 844 });
  await signIn(page, 'fulfilment-approver');
  const first = await check('In degrees Fahrenheit.');
  await page.goto(first.url);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await submit(page, 'Request changes', 'Not Fahrenheit');

  await signIn(page, 'checkout-engineer');
  const second = await check('In percent.');
  await page.goto(second.url);
  await expect(page.getByRole('heading', { name: `Revises review ${first.id}` })).toBeVisible();
  await expect(page.getByRole('listitem').filter({ hasText: 'Gone' })).toContainText('fahrenheit');
  await submit(page, 'Withdraw the proposal', 'Not needed', 'Withdraw');
  await expect(page.getByRole('status').first()).toContainText('Withdrawn');
  expect((await cli(['reviews', '--state', 'withdrawn', '--json'])).json().reviews).toContainEqual(
    expect.objectContaining(second),
  );

  await page.keyboard.press('j');
  await expect(page).not.toHaveURL(second.url);
  await expect(page.getByText('Open', { exact: true })).toBeVisible();
});

test("on a check's page, a rewritten doc is marked as a change of meaning", async ({ page, cli, signIn }) => {
  const check = [
    'check',
    SUBJECT,
    propose('reworded', { temperature: 'Measured in degrees Celsius.' }),
    ...BY_ENGINEER,
  ];
  const first = await cli(check);
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining('+ Measured in degrees Celsius.') });
  await signIn(page, 'fulfilment-approver');
  await page.goto(/http\S+/.exec(first.stdout)![0]);
  await submit(page, /^Mark as a change of meaning/, 'It used to be an estimate', 'Mark it');
  await expect(page.getByRole('article')).toContainText('It used to be an estimate');
  expect((await cli(check)).code).toBe(4);
  await submit(page, 'Approve', 'Nobody minds', 'Sign off');
});

test('a proposal pasted in the browser opens a review, whose author is the one who pasted it', async ({
  page,
  signIn,
}) => {
  await signIn(page, 'fulfilment-approver');
  await page.goto(`/production/subjects/${SUBJECT}/diff?propose=true`);
  await expect(page.getByRole('button', { name: 'Compare', exact: true })).toBeEnabled();
  await page.getByLabel('Proposed schema').fill(REGISTERED.replace('degrees Celsius', 'volts'));
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await page.getByRole('button', { name: 'Ask for a review' }).click();
  await page.getByRole('link', { name: /^Go to review/ }).click();
  await expect(page.getByRole('complementary', { name: 'Sign-off' })).toContainText('You are an author');
  await submit(page, 'Withdraw the proposal', 'Only a trial', 'Withdraw');
});

test('an admin waives one reason, and ends the waiver', async ({ page, cli, signIn }) => {
  const check = ['check', SUBJECT, propose('no-site', { site: null }), ...BY_ENGINEER, '--json'];
  const first = await cli(check);
  expect(first.code).toBe(3);
  await signIn(page, 'admin');
  await page.goto(first.json().check.url);
  await submit(page, 'Waive', 'The tracker is being retired', 'Grant the waiver');
  await expect(page.getByText(/Waived by admin@example.com: “The tracker is being retired” Expires/)).toBeVisible();
  expect((await cli(check)).json().reasons).toHaveLength(first.json().reasons.length - 1);
  await page.getByRole('button', { name: 'End it' }).click();
  await expect(page.getByRole('heading', { name: 'Waivers' })).toBeHidden();
  expect((await cli(check)).code).toBe(3);
});

test('one call checks many files, for a pull request, and bad input names its cause', async ({ cli }) => {
  const harmless = propose('harmless', { temperature: 'In degrees Celsius, <img src=x> @team\n::error::x.' });
  const files = [SUBJECT, harmless, SUBJECT, propose('no-site', { site: null })];
  const { code, stdout, stderr } = await cli(['check', ...files, '--markdown', '--annotations']);
  expect(code).toBe(3);
  expect(stdout.match(/^### \w+/gm)).toEqual(['### Safe', '### Blocked']);
  expect(stdout).toContain('\\<img src=x\\> @\u200Bteam');
  expect(
    stderr
      .trim()
      .split('\n')
      .filter((line) => !/^::(error|warning|notice) file=/.test(line)),
  ).toEqual([]);
  expect(stderr).toMatch(/^::notice file=.*harmless.avsc,line=23,/m);
  expect((await cli(['check', ...files, '--json'])).json()).toMatchObject({
    verdict: 'blocked',
    checks: [{ verdict: 'safe' }, {}],
  });

  const failure = async (...args: string[]) => {
    const { code, json } = await cli([...args, '--json']);
    return `${code} ${json().error.message}`;
  };
  expect(await failure('check', SUBJECT, harmless, harmless)).toMatch(/^2 Give a subject before each file/);
  expect(await failure('check', SUBJECT, harmless, '--link', 'javascript:alert(1)')).toMatch(/^2 link/);
  expect(await failure('audit', 'export', '--from', '2030-02-30')).toMatch(/^2 .* is not a day/);
});

test('with the server down, only break-glass lets a check pass', async ({ cli }) => {
  const env = { READERSHIP_URL: `http://127.0.0.1:${await freePort()}` };
  const check = ['check', SUBJECT, propose('same', {}), '--json'];
  expect((await cli(check, { env })).code).toBe(6);
  const broken = await cli([...check, '--break-glass', 'Scans are failing'], { env });
  expect([broken.code, broken.json().verdict]).toEqual([0, 'unknown']);
});

test('an auditor gets the same registered versions from the page and from the command line', async ({
  page,
  cli,
  signIn,
}) => {
  await signIn(page, 'auditor');
  await page.goto('/audit?env=production&subject=refunds-value');
  await page.getByRole('button', { name: 'Registered versions' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download CSV' }).click(),
  ]);
  const csv = readFileSync(await download.path(), 'utf8');
  expect(csv).toMatch(/^production,refunds-value,1,.*,baseline,.*\nproduction,refunds-value,2,/m);
  expect((await cli(['audit', 'export', '--env', 'production', '--subject', 'refunds-value'])).stdout).toBe(csv);
});
