service: checkout
team: checkout
writes:
  - topic: orders
    version: 2
  - topic: carts
    version: 1
