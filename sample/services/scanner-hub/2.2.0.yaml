service: scanner-hub
team: fulfilment
writes:
  - topic: parcel-scans
    version: 1
  - topic: courier-positions
    version: 1
