import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { ORDER, record } from '@/test/inventory-world';
import { expect, test } from './demo';
import { testOnOwnServer } from './own-server';

test('the overview queues what needs me, and leads to each of the three jobs', async ({ page, signIn }) => {
  await signIn(page, 'viewer');
  await page.goto('/production');
  const queue = (name: string) => page.getByRole('region', { name });
  await expect(queue('Waiting for me')).toContainText(
    /No review needs a sign-off from you. \d+ open reviews? waits? for others/,
  );
  await expect(queue('Heading for trouble')).toContainText('label-printer 0.9.4 will fail on shipments-value');
  await expect(queue('Poison and dead letters')).toContainText('parcel-tracker seems stuck on it');
  await expect(queue('Poison and dead letters')).toContainText('billing-dlq is growing');
  await expect(page.getByText('Getting started')).toBeHidden();
  await queue('Removals blocked').getByRole('link', { name: 'total_cents' }).click();
  await expect(page).toHaveURL('/production/subjects/orders-value/fields/total_cents');

  for (const [job, area] of [
    ['Review a diff', 'subjects'],
    ['Approve a risky change', 'reviews'],
    ['Audit a removal', 'fields'],
  ]) {
    await page.goto('/production');
    await page.getByRole('link', { name: job }).click();
    await expect(page).toHaveURL(`/production/${area}`);
  }
});

const onFirstRun = testOnOwnServer(
  {
    'schemas/orders-value/1.avsc': JSON.stringify(ORDER),
    'schemas/orders-value/1.meta.yaml': 'id: 1',
    'schemas/orders-value/2.avsc': JSON.stringify(record('Order', 'order_id', 'customer_id')),
    'schemas/orders-value/2.meta.yaml': 'id: 2',
  },
  {
    topics: { orders: { partitions: [[1, 1, 2].map((id) => ({ value: framed(id) }))] } },
    groups: { billing: { offsets: { orders: { 0: 1 } } } },
  },
);

onFirstRun('a first run leads to an answer with nothing declared', async ({ page, cli }) => {
  await page.goto('/production');
  const checklist = page.getByRole('list', { name: 'Getting started' });
  await expect(checklist).toContainText('100% of 3 offsets read in 1 topic');
  await expect(checklist).toContainText('orders retains 2 versions of orders-value, and 1 group reads it.');
  await expect(checklist).toContainText('To do: Say who reads what');
  const gaps = page.getByRole('region', { name: 'Gaps in evidence' });
  await expect(gaps).toContainText('1 group is unclaimed');

  await checklist.getByRole('link', { name: 'See where each group stands' }).click();
  await expect(page.getByRole('row', { name: /billing/ })).toContainText('Unclaimed');
  expect((await cli(['claim', 'billing', '--service', 'billing'])).code).toBe(0);
  await page.goto('/production');
  await expect(checklist).toContainText('Done: Say who reads what');
  await expect(gaps).toContainText('every group is accounted for');
});
