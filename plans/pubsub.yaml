- function: getQueuesForEvent
  file: plans.js
  does: Lists the queues that subscribe to an event.
  lines: 1903-1908
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1903-1908
  hash: 9034dad01c8d
  queries: [GetSubscriptionsByEvent]
  variants:
    - {sql: e2fec4001b4a}

- function: getSubscriptions
  file: plans.js
  does: Lists a page of all subscriptions, by event and queue.
  lines: 1886-1893
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1886-1893
  hash: 9c63e577b2af
  queries: [GetSubscriptions]
  variants:
    - {args: {after: true, limited: true}, sql: 8a810b7cf02a}

- function: getSubscriptionsByEvent
  file: plans.js
  does: Lists a page of one event's subscriptions, by queue.
  lines: 1894-1902
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1894-1902
  hash: 7dac53fcf227
  queries: [GetSubscriptionsByEvent]
  variants:
    - {args: {after: true, limited: true}, sql: 285d4b1a096c}

- function: subscribe
  file: plans.js
  does: Has a queue hear an event.
  lines: 1864-1873
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1864-1873
  hash: 38801b62d096
  queries: [Subscribe]
  variants:
    - {sql: 354f1eee5102}

- function: unsubscribe
  file: plans.js
  does: Ends a queue's subscription to an event.
  lines: 1874-1879
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1874-1879
  hash: 7e4199250296
  queries: [Unsubscribe]
  variants:
    - {sql: 885be26c5ef0}
