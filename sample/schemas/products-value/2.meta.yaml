id: 25
references:
  - { name: shop/dimensions.proto, subject: shop/dimensions.proto, version: 1 }
