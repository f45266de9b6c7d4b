service: lake-sink
team: platform
reads:
  - topic: orders
    group: connect-lake-sink
    forwardsTo: lake.orders
