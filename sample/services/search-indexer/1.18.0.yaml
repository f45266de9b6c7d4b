service: search-indexer
team: catalogue
reads:
  - topic: products
    group: search-indexer
    version: 2
    uses: [sku, title, tags]
    replays: true
  - topic: prices
    group: search-indexer
    version: 1
    uses: [sku, price]
  - topic: stock-levels
    group: search-indexer
    version: 2
    uses: [sku, on_hand]
  - topic: ratings
    group: search-indexer
    version: 1
    uses: [sku, stars]
