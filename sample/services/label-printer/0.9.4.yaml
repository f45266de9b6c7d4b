service: label-printer
team: fulfilment
reads:
  - topic: shipments
    group: label-printer
    version: 1
    uses: [shipment_id, depot]
