import { expect, test } from 'vitest';
import { findMentions, suggestUses } from './find-mentions';

const PATHS = ['order_id', 'total_cents', 'lines', 'lines.sku', '`unit price`'];
const scan = (text, limit = 10) => findMentions(PATHS, [{ path: 'a', text }], limit);

test.each([
  ['event["total_cents"]', ['total_cents']],
  ['event.totalCents + 1', ['total_cents']],
  ['order.getTotalCents()', ['total_cents']],
  ['order.GetOrderId()', ['order_id']],
  ['order.get_total_cents()', ['total_cents']],
  ['msg.OrderID', ['order_id']],
  ['order.getLinesList()', ['lines']],
  ['SELECT SUM(o.TOTAL_CENTS) FROM orders o', ['total_cents']],
  ["payload->>'order_id'", ['order_id']],
  ['$.lines[*].sku', ['lines.sku']],
  ['(:total-cents order)', ['total_cents']],
  ['total_cents-discount', ['total_cents']],
  ['row["unit price"]', ['`unit price`']],
  ['subtotal_cents, total_cents_v2, reorder_id, skull', []],
])('%s uses %j', (code, uses) => {
  expect(suggestUses(scan(code))).toEqual(uses);
});

test('counts lines, whatever their ending, and keeps the first few', () => {
  const [orderId] = scan('a\r\norderId(order_id)\r\n\r\n  ORDER_ID', 1);
  expect(orderId).toEqual({
    field: 'order_id',
    count: 2,
    mentions: [{ file: 'a', line: 2, spelling: 'orderId', excerpt: 'orderId(order_id)' }],
  });
});
