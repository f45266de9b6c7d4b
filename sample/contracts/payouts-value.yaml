owner: payments
eventId: payout_id
replaySafe: false
retention: 7d
fields:
  amount_cents: { unit: cents, personal: false }
