service: checkout
team: checkout
writes:
  - topic: orders
    version: 1
  - topic: carts
    version: 1
