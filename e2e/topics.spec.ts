import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { ORDER } from '@/test/inventory-world';
import { expect, test } from './demo';
import { testOnOwnServer } from './own-server';

test('a topic shows which version lies at which offsets, and where each group stands', async ({
  page,
  signIn,
  cli,
}) => {
  await signIn(page, 'viewer');
  await page.goto('/production/topics?search=ORDERS');
  await page.getByRole('link', { name: 'orders', exact: true }).click();

  const { complete, spans } = (await cli(['retained', 'orders', '--json'])).json();
  expect(complete).toBe(true);
  const [first, second] = spans;
  expect(first).toMatchObject({
    partition: 0,
    schemaId: 1,
    firstOffset: '0',
    lastOffset: '119',
    count: 120,
    exact: true,
  });
  const versions = page.getByRole('table', { name: 'Retained versions' });
  await expect(versions.getByRole('row', { name: /v1/ })).toContainText('P0 0–119');
  await expect(versions.getByRole('row', { name: /v2/ })).toContainText(`P0 120–${second.lastOffset}`);
  const groups = page.getByRole('table', { name: 'Groups' });
  await expect(groups.getByRole('row', { name: /nightly-export/ })).toContainText('v1v2');
  await expect(groups.getByRole('row', { name: /warehouse/ })).toContainText('Caught up');

  await page.getByRole('radio', { name: 'By time' }).click();
  await page.getByRole('button', { name: 'Mark nightly-export on the map' }).click();
  await expect(page).toHaveURL(/by=time&group=nightly-export/);
  await page.reload();
  await expect(page.getByRole('list', { name: 'Marked groups' })).toHaveText(/^A\s*nightly-export$/);
  await expect(page.getByRole('button', { name: 'Stop marking nightly-export' })).toBeEnabled();
  await page.getByRole('img', { name: /^Partition 0, .*: v1, v2; nightly-export at/ }).click();
  await expect(page.getByRole('dialog').getByRole('row', { name: /v1/ })).toHaveText(/0119120$/);

  expect((await cli(['retained', 'orders'])).stdout).toMatch(/^0 \[1+2+\] 0–\d+$/m);
  expect(await cli(['retained', 'ordres'])).toMatchObject({ code: 2, stderr: expect.stringContaining('"orders"?') });
});

test('poison names who is stuck on it, and a missing dead-letter topic is flagged', async ({ page, signIn, cli }) => {
  await signIn(page, 'viewer');
  await page.goto('/production/topics?only=poison');
  await page.getByRole('link', { name: 'parcel-scans', exact: true }).click();
  await page.getByRole('link', { name: 'Show poison' }).click();
  const records = page.getByRole('table', { name: 'Poison records' });
  await expect(records.getByRole('row', { name: /No valid prefix/ })).toContainText('parcel-tracker Stuck here');
  expect((await cli(['poison', 'parcel-scans'])).stdout).toContain('parcel-tracker seems stuck on partition 0');

  await page.goto('/production/topics/orders?tab=dead-letters');
  await expect(page.getByRole('row', { name: /billing-dlq/ })).toContainText('more in the last day');
  await expect(page.getByRole('row', { name: /warehouse/ })).toContainText('No dead-letter topic');
  expect((await cli(['dead-letters', 'orders'])).stdout).toMatch(
    /^billing +billing +billing-dlq +\d+ records +\+\d+$/m,
  );

  await page.goto('/production/topics/audit-lines');
  await expect(page.getByText('This topic never used a registry')).toBeVisible();
  expect((await cli(['topics', '--only', 'no-registry'])).stdout).toMatch(/^audit-lines .* No registry$/m);
});

const partitionOf = (number: number) => [
  framed(1),
  number === 321 ? Buffer.from('not a record') : framed(1),
  framed(1),
];
const onWideTopic = testOnOwnServer(
  { 'schemas/clicks-value/1.avsc': JSON.stringify(ORDER), 'schemas/clicks-value/1.meta.yaml': 'id: 1' },
  {
    topics: {
      clicks: { partitions: Array.from({ length: 500 }, (_, n) => partitionOf(n).map((value) => ({ value }))) },
    },
  },
);

onWideTopic('the map stays readable at 500 partitions', async ({ page }) => {
  await page.goto('/production/topics/clicks');
  await expect(page.getByRole('img', { name: /^Partition \d+,/ })).toHaveCount(500);
  const poisoned = page.getByRole('img', { name: /^Partition .*poison/ });
  await expect(poisoned).toHaveAccessibleName(/^Partition 321,/);
  expect((await poisoned.boundingBox())?.width).toBeGreaterThan(100);
  expect((await page.locator('#map').boundingBox())?.height).toBeLessThan(1800);

  await expect(page.getByRole('radio', { name: 'By time' })).toBeEnabled();
  await page.getByLabel('Open a partition').selectOption('321');
  await expect(page.getByRole('dialog').getByRole('row', { name: /No valid prefix/ })).toHaveText(/111$/);
});
