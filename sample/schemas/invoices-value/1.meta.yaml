id: 7
references:
  - { name: shop.Money, subject: shop.Money, version: 1 }
