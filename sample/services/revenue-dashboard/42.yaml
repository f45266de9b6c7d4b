service: revenue-dashboard
team: finance
reads:
  - subject: lake.orders
    uses: [amount]
