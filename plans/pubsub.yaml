- function: getQueuesForEvent
  file: plans.js
  lines: 1903-1908
  hash: 4ea647d7262e
  queries: [GetSubscriptionsByEvent]
  variants:
    - {sql: e2fec4001b4a}

- function: getSubscriptions
  file: plans.js
  lines: 1886-1893
  hash: c9dd770ce0a5
  queries: [GetSubscriptions]
  variants:
    - {args: {after: true, limited: true}, sql: 8a810b7cf02a}

- function: getSubscriptionsByEvent
  file: plans.js
  lines: 1894-1902
  hash: f4deb6bcebc0
  queries: [GetSubscriptionsByEvent]
  variants:
    - {args: {after: true, limited: true}, sql: 285d4b1a096c}

- function: subscribe
  file: plans.js
  lines: 1864-1873
  hash: e95eac4e34fe
  queries: [Subscribe]
  variants:
    - {sql: 354f1eee5102}

- function: unsubscribe
  file: plans.js
  lines: 1874-1879
  hash: 39f8ad155759
  queries: [Unsubscribe]
  variants:
    - {sql: 885be26c5ef0}
