service: parcel-tracker
team: support
reads:
  - topic: parcel-scans
    group: parcel-tracker
    version: 1
    uses: [shipment_id, scanned_at, site]
    deadLetter: parcel-tracker-dlq
  - topic: shipments
    group: parcel-tracker
    version: 3
    uses: [shipment_id, carrier]
  - topic: courier-positions
    group: parcel-tracker
    version: 1
    uses: [van_id, latitude, longitude]
