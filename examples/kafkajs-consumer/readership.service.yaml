service: order-totals
team: payments
reads:
  - topic: orders
    group: order-totals
    schema: schemas/order-placed.avsc
    uses: [order_id, total_cents]
    replays: true
