service: analytics
team: insights
reads:
  - topic: orders
    group: analytics
    uses: [order_id, total_cents]
  - topic: carts
    group: analytics
    uses: [cart_id, lines.sku, lines.quantity]
  - topic: page-views
    group: analytics
    uses: [session_id, path, time_on_page]
  - topic: searches
    group: analytics
    uses: [query]
