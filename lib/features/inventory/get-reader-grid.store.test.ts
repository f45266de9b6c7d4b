import { expect, test } from 'vitest';
import { avro, createInventoryWorld, record } from '@/test/inventory-world';
import { getReaderGrid } from './get-reader-grid';

test('each service version has one column, with its strongest tie to each field', async () => {
  const world = await createInventoryWorld({ bare: { on: ['orders'] }, stranger: { on: ['orders'] } });
  await world.deploy('a', '1', [{ topic: 'orders', schema: avro(record('Order', 'order_id')) }]);
  await world.deploy('b', '1', [
    { topic: 'orders', uses: [] },
    { subject: 'orders-value', uses: ['total_cents'] },
  ]);
  await world.claim('bare', 'c');
  expect(await world.run(getReaderGrid, { subject: 'orders-value' })).toMatchObject({
    readers: [{ service: 'a' }, { service: 'b' }, { service: 'c' }],
    rows: [
      { path: 'order_id', cells: ['needs', 'omits', 'may-use'], dependants: 1, doubtful: 1 },
      { path: 'customer_id', cells: ['lacks', 'omits', 'may-use'], dependants: 0 },
      { path: 'total_cents', cells: ['lacks', 'uses', 'may-use'], dependants: 1 },
    ],
    unclaimedGroups: [{ group: 'stranger' }],
  });
});
