id: 8
references:
  - { name: shop.Money, subject: shop.Money, version: 1 }
