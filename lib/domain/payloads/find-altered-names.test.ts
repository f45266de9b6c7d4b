import { expect, test } from 'vitest';
import type { Schema } from '@/lib/domain/formats/format';
import { avro, checksOf, json, proto } from './payloads.fixture';

function linesOf(before: Schema, after: Schema): string[] {
  return checksOf(before, after).alteredNames.map(({ names }) =>
    Object.values(names)
      .map((name) => `${name.before}>${name.after ?? ''}`)
      .join(' '),
  );
}

const status = (name: string, ...symbols: string[]) => ({ name: 'status', type: { type: 'enum', name, symbols } });

test.each([
  ['an addition', proto('int64 total = 1;'), proto('int64 total = 1; string note = 2;'), []],
  [
    'a Protobuf rename',
    proto('int64 total_cents = 1;'),
    proto('int64 amount = 1;'),
    ['getTotalCents()>getAmount() GetTotalCents()>GetAmount() total_cents>amount totalCents>amount'],
  ],
  [
    'a respelling that only Python sees',
    proto('int64 total_cents = 1;'),
    proto('int64 totalCents = 1;'),
    ['total_cents>totalCents'],
  ],
  [
    'a field that becomes repeated',
    proto('string tag = 1;'),
    proto('repeated string tag = 1;'),
    ['getTag()>getTagList()'],
  ],
  [
    'a nested constant',
    proto('enum Status { STATUS_NEW = 0; STATUS_PAID = 1; } Status status = 1;'),
    proto('enum Status { STATUS_NEW = 0; STATUS_SETTLED = 1; } Status status = 1;'),
    ['STATUS_PAID>STATUS_SETTLED Order_STATUS_PAID>Order_STATUS_SETTLED STATUS_PAID>STATUS_SETTLED PAID>SETTLED'],
  ],
  [
    'a message that moves out of another',
    proto('message Line { int32 n = 1; } Line line = 1;'),
    proto('Line line = 1;', 'message Line { int32 n = 1; }'),
    ['shop.Order.Line>shop.Line Order_Line>Line Order.Line>Line Order_Line>Line'],
  ],
  [
    'an Avro alias',
    avro({ name: 'total_cents', type: 'long' }),
    avro({ name: 'amount', type: 'long', aliases: ['total_cents'] }),
    ['getTotalCents()>getAmount() Total_cents>Amount total_cents>amount total_cents>amount'],
  ],
  [
    'a removed Avro symbol',
    avro(status('Status', 'NEW', 'PAID')),
    avro(status('Status', 'NEW')),
    ["PAID> StatusPAID> PAID> 'PAID'>"],
  ],
  [
    'another namespace',
    avro(status('Status', 'NEW')),
    avro(status('billing.Status', 'NEW')),
    ['shop.Status>billing.Status'],
  ],
  [
    'a removed JSON property',
    json({ orderId: { type: 'string' } }),
    json({}),
    ['getOrderId()> OrderId> order_id> orderId>'],
  ],
])('%s', (_, before, after, lines) => {
  expect(linesOf(before, after)).toEqual(lines);
});
