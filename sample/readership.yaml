environments:
  production:
    registry: { folder: ./schemas }
    kafka:
      - snapshot: ./log
    owners:
      - { pattern: 'orders-*', team: checkout }
      - { pattern: 'payments-*', team: payments }
