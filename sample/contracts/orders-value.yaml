owner: checkout
description: Sent once for each order, when the customer has confirmed it.
eventId: order_id
orderingKey: [order_id]
kind: full-state
replaySafe: true
retention: 45d
invariants:
  - amount equals total_cents wherever both are set
fields:
  order_id: { personal: false }
  total_cents: { unit: cents, personal: false }
  amount: { unit: cents, nullMeans: The order was placed before this field existed, personal: false }
  customer_id: { personal: true }
erasure: { by: expiry }
