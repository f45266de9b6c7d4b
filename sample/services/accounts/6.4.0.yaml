service: accounts
team: accounts
writes:
  - topic: customers
    version: 3
