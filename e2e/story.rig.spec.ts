import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type Browser, type Page } from '@playwright/test';
import avsc from 'avsc';
import { stringify } from 'yaml';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { runCli, startCli } from '@/test/cli';
import { connectKafka, testBrokers } from '@/test/kafka';
import { installTarball, tryInstalled } from '@/test/package';

// The three jobs, by the installed package, on a real broker and a real registry.
test.describe.configure({ mode: 'serial' });

const PASSWORD = 'a long enough password';
const SUBJECT = '/default/subjects/orders-value';
const registry = process.env.READERSHIP_TEST_REGISTRY!;

const text = (name: string) => ({ name, type: 'string' });
const amount = (unit: string) => ({
  name: 'amount',
  type: ['null', 'long'],
  default: null,
  doc: `The total, in ${unit}.`,
});
const orderPlaced = (...fields: object[]) => ({
  type: 'record',
  name: 'OrderPlaced',
  fields: [text('order_id'), text('customer_id'), ...fields],
});
const totalCents = { name: 'total_cents', type: 'long' };
const [v1, v2, inDollars] = [
  orderPlaced(totalCents),
  orderPlaced(totalCents, amount('cents')),
  orderPlaced(totalCents, amount('dollars')),
];

let folder: string;
let server: Awaited<ReturnType<typeof startCli>>;
let admin: Page;
let token: string;

const cli = (args: string, stdin?: string) =>
  runCli(args.split(' '), {
    cwd: folder,
    installedIn: folder,
    stdin,
    env: { READERSHIP_URL: server.url, READERSHIP_TOKEN: token },
  });

async function succeed(args: string, stdin?: string) {
  const result = await cli(args, stdin);
  expect(result.code, result.stderr).toBe(0);
  return result;
}

async function register(schema: object): Promise<number> {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ schema: JSON.stringify(schema) }),
  };
  const response = await fetch(`${registry}/subjects/orders-value/versions`, request);
  expect(response.status).toBe(200);
  return (await response.json()).id;
}

function deploy(service: string, version: string, team: string, read: object) {
  writeFileSync(
    join(folder, `${service}.yaml`),
    stringify({ service, team, reads: [{ topic: 'orders', group: service, ...read }] }),
  );
  return succeed(`record-deployment --version ${version} --manifest ${service}.yaml`);
}

async function signedIn(browser: Browser, email: string, address: string): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByLabel('E-mail address').fill(email);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL(address);
  return page;
}

test.beforeAll(async () => {
  test.setTimeout(600_000);
  folder = await installTarball();
  const kafka = await connectKafka();
  await kafka.createTopic('orders');
  for (const [schema, count] of [
    [v1, 30],
    [v2, 20],
  ] as const) {
    const [id, type] = [await register(schema), avsc.Type.forSchema(schema as avsc.Schema)];
    const order = (n: number) => ({ order_id: `o${n}`, customer_id: 'c', total_cents: 1250, amount: 1250 });
    await kafka.produce(
      'orders',
      Array.from({ length: count }, (_, n) => ({ value: framed(id, type.toBuffer(order(n))) })),
    );
  }
  for (const [group, offset] of Object.entries({ billing: 50, analytics: 42, 'nightly-export': 10 })) {
    await kafka.commit(group, 'orders', { 0: offset });
  }
  await kafka.disconnect();
  const serve = ['serve', '--registry', registry, '--brokers', testBrokers().join(), '--port', '0'];
  server = await startCli(serve, { cwd: folder, installedIn: folder });
});

test.afterAll(async () => {
  await server?.stop();
  rmSync(folder, { recursive: true, force: true });
});

test('a one-time link creates the first admin', async ({ browser }) => {
  admin = await browser.newPage({ baseURL: server.url });
  await admin.goto('/default');
  await expect(admin).toHaveURL(/\/sign-in/);
  await expect(admin.getByText('admin@')).toHaveCount(0);

  await admin.goto(server.firstAdminUrl!);
  await expect(admin.getByRole('button', { name: 'Create account' })).toBeEnabled();
  await admin.getByLabel('E-mail address').fill('admin@example.com');
  await admin.getByLabel('Password').fill(PASSWORD);
  await admin.getByRole('button', { name: 'Create account' }).click();
  await expect(admin).toHaveURL('/default');

  const latecomer = await browser.newPage();
  await latecomer.goto(server.firstAdminUrl!);
  await expect(latecomer.getByText('This link has been used')).toBeVisible();

  token = (await succeed('token create pipeline')).stdout.trim();
  await succeed('sync --wait');
});

test('review a diff', async () => {
  await admin.goto(SUBJECT);
  await expect(admin.getByRole('table', { name: 'Versions' }).getByRole('row')).toHaveCount(3);
  await admin.getByRole('link', { name: 'Diff', exact: true }).click();
  await expect(admin.getByText('A v2 reader can read v1 data')).toBeVisible();
  await expect(admin.getByText('A v1 reader can read v2 data')).toBeVisible();
  await expect(admin.locator('[data-path="amount"]')).toContainText('Added');
  await admin.getByRole('link', { name: 'Matrix', exact: true }).click();
  await expect(admin.getByRole('gridcell')).toHaveCount(4);

  const { complete, spans } = (await succeed('retained orders --json')).json();
  expect({ complete, spans }).toMatchObject({
    complete: true,
    spans: [
      { partition: 0, firstOffset: '0', lastOffset: '29', count: 30, exact: true },
      { partition: 0, firstOffset: '30', lastOffset: '49', count: 20, exact: true },
    ],
  });
  await admin.goto('/default/topics/orders');
  const retained = admin.getByRole('table', { name: 'Retained versions' }).getByRole('row');
  await expect(retained).toContainText(['Offsets', /v1.*0–29/, /v2.*30–49/]);
  await expect(admin.getByRole('row', { name: /^nightly-export/ })).toContainText(/40.*v1.*v2/);
  await expect(admin.getByRole('row', { name: /^analytics/ })).toContainText(/8.*v2/);
});

test('audit a removal', async () => {
  const blockers = async () => {
    const { code, json } = await cli('blockers orders-value total_cents --json');
    return [code, ...json().reasons.map((reason: Record<string, string>) => reason.serviceVersion ?? reason.group)];
  };
  await deploy('billing', '1.4.2', 'payments', { version: 1, uses: ['order_id', 'total_cents'] });
  await deploy('analytics', '88', 'insights', { uses: ['order_id', 'amount'] });
  expect(await blockers()).toEqual([3, '1.4.2', 'nightly-export']);
  expect((await cli('blockers orders-value total_cents')).stdout).toContain('billing 1.4.2 requires total_cents');

  await admin.goto(`${SUBJECT}/fields/total_cents`);
  await expect(admin.getByRole('row', { name: /billing 1\.4\.2/ })).toContainText(/Blocks.*requires total_cents/);
  await expect(admin.getByRole('row', { name: /nightly-export/ })).toContainText('Unknown');
  await admin.getByText('1 reader is clear').click();
  await expect(admin.getByRole('row', { name: /analytics 88/ })).toContainText('Clear');

  writeFileSync(join(folder, 'billing.avsc'), JSON.stringify(orderPlaced(amount('cents'))));
  await deploy('billing', '1.5.0', 'payments', { schema: 'billing.avsc', uses: ['order_id', 'amount'] });
  expect(await blockers()).toEqual([3, '1.4.2', 'nightly-export']);
  await succeed('record-undeployment --version 1.4.2 --manifest billing.yaml');
  expect(await blockers()).toEqual([5, 'nightly-export']);
  await succeed('claim nightly-export --service exporter --uses order_id');
  expect(await blockers()).toEqual([0]);
  await admin.reload();
  await expect(admin.getByRole('main').getByRole('status').first()).toContainText('Safe');
});

test('approve a unit change', async ({ browser }) => {
  const teams = { author: 'payments', payments: 'payments', insights: 'insights' };
  for (const [name, team] of Object.entries(teams)) {
    await succeed(`user create ${name}@example.com --role approver --team ${team} --password-stdin`, `${PASSWORD}\n`);
  }
  writeFileSync(join(folder, 'v2.avsc'), JSON.stringify(v2));
  writeFileSync(join(folder, 'dollars.avsc'), JSON.stringify(inDollars, null, 2));
  expect((await cli('diff v2.avsc dollars.avsc --json')).json()).toMatchObject({
    backward: true,
    forward: true,
    signoff: true,
  });

  const check = () => cli('check orders-value dollars.avsc --author author@example.com');
  const first = await check();
  expect(first.code).toBe(4);
  const [address] = /http:\S+\/default\/reviews\/\d+/.exec(first.stdout)!;

  const author = await signedIn(browser, 'author@example.com', address);
  await expect(author.getByText('cents → dollars').first()).toBeVisible();
  await expect(author.getByRole('button', { name: 'Approve', exact: true })).toHaveAttribute('aria-disabled', 'true');
  await expect(author.getByText('You are an author of this change').first()).toBeVisible();

  for (const team of ['payments', 'insights']) {
    expect((await check()).code).toBe(4);
    const page = await signedIn(browser, `${team}@example.com`, address);
    await page.getByRole('button', { name: 'Approve', exact: true }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('radio', { name: 'We are unaffected' }).check();
    for (const box of await dialog.getByRole('textbox').all()) await box.fill(`Checked by ${team}`);
    await dialog.getByRole('button', { name: 'Sign off' }).click();
    await expect(dialog).toBeHidden();
  }
  expect((await check()).code).toBe(0);

  await admin.goto('/audit');
  for (const entry of [
    'Opened review 1',
    'Checked by payments',
    'Checked by insights',
    'Completed review 1',
    'orders-value: safe',
  ]) {
    await expect(admin.getByRole('row', { name: entry })).toBeVisible();
  }
  await succeed('audit verify');

  await register(inDollars);
  await succeed('sync --wait');
  const { rows } = await (await admin.request.get('/api/environments/default/reviews?view=all')).json();
  expect(rows).toMatchObject([{ id: 1, state: 'approved' }]);
  await admin.goto(SUBJECT);
  await expect(admin.getByRole('table', { name: 'Versions' }).getByRole('row')).toHaveCount(4);
});

test('the installed package also runs the demo, and its engine imports with its types', () => tryInstalled(folder));
