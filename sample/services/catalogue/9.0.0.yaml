service: catalogue
team: catalogue
writes:
  - topic: products
    version: 2
  - topic: prices
    version: 2
