service: billing
team: payments
reads:
  - topic: orders
    group: billing
    schema: order-placed.avsc
    uses: [order_id, amount]
    deadLetter: billing-dlq
  - topic: payments
    group: billing
    version: 2
    uses: [payment_id, order_id, amount_minor]
    deadLetter: billing-dlq
writes:
  - topic: invoices
    version: 2
