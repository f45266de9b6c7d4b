# The sample company, an online shop. `readership demo` copies this folder, and writes its logs with today's dates.
environments:
  production:
    registry: { folder: ./schemas }
    kafka:
      - snapshot: ./log/production
    clientIdPattern: '^(?<service>.+)@(?<version>[\d.]+)$'
    payloads: { topics: [orders, payouts, payments, billing-dlq], sampleSize: 500 }
    owners: &owners
      - { pattern: 'orders-*', team: checkout }
      - { pattern: 'carts-*', team: checkout }
      - { pattern: 'pay*', team: payments }
      - { pattern: 'refunds-*', team: payments }
      - { pattern: 'invoices-*', team: payments }
      - { pattern: 'shop.Money', team: payments }
      - { pattern: 'customers-*', team: accounts }
      - { pattern: 'pr*', team: catalogue }
      - { pattern: 'shipments-*', team: fulfilment }
      - { pattern: 'parcel-*', team: fulfilment }
      - { pattern: 'stock-*', team: fulfilment }
      - { pattern: 'returns-*', team: fulfilment }
      - { pattern: 'courier-*', team: fulfilment }
  staging:
    registry: { folder: ./schemas }
    kafka:
      - snapshot: ./log/staging
    owners: *owners
    policy: { mode: report, acceptSignOffsFrom: [production], rollbackWindow: 0s }
