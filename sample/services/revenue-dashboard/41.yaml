service: revenue-dashboard
team: finance
reads:
  - subject: lake.orders
    uses: [total_cents]
