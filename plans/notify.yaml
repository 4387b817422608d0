- function: notifyQueue
  file: plans.js
  lines: 1199-1201
  hash: 46ed9eba85cd
  queries: [NotifyQueue]
  variants:
    - {sql: cd8c2ed4b54e}
