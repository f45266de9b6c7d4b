service: payment-gateway
team: payments
writes:
  - topic: payments
    version: 2
  - topic: refunds
    version: 1
  - topic: payouts
    version: 1
