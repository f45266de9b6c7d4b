service: billing
team: payments
reads:
  - topic: orders
    group: billing
    version: 1
    uses: [order_id, total_cents]
    deadLetter: billing-dlq
  - topic: payments
    group: billing
    version: 2
    uses: [payment_id, order_id, amount_minor]
    deadLetter: billing-dlq
writes:
  - topic: invoices
    version: 2
