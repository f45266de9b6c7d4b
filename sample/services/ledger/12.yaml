service: ledger
team: finance
reads:
  - topic: payments
    group: ledger
    version: 2
    replays: true
  - topic: refunds
    group: ledger
    version: 1
    uses: [refund_id, refunded, fee]
  - topic: payouts
    group: ledger
    version: 1
    uses: [payout_id, amount_cents]
  - topic: invoices
    group: ledger
    uses: [invoice_id, total, tax]
