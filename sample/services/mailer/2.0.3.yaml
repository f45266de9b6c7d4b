service: mailer
team: growth
reads:
  - topic: customers
    group: mailer
    version: 3
    uses: [customer_id, email, locale]
    replays: true
  - topic: emails
    group: mailer
    version: 1
