service: warehouse
team: fulfilment
reads:
  - topic: orders
    group: warehouse
    uses: [order_id, customer_id]
  - topic: returns
    subject: returns-shop.ReturnRequested
    group: warehouse
    version: 1
writes:
  - topic: shipments
    version: 3
  - topic: stock-levels
    version: 2
  - topic: returns
    subject: returns-shop.ReturnReceived
    version: 1
