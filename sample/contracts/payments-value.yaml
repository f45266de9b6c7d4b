owner: payments
eventId: payment_id
fields:
  payment_id: { personal: false }
  amount_minor: { personal: false }
