owner: accounts
orderingKey: [customer_id]
kind: full-state
replaySafe: true
retention: forever
erasure: { by: compaction, person: customer_id }
fields:
  email: { personal: true }
  address: { personal: true }
