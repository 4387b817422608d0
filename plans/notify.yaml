- function: notifyQueue
  file: plans.js
  does: Tells the listeners in every process that a queue may have a job.
  lines: 1199-1201
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1199-1201
  hash: 33c814aaefa0
  go:
    - internal/engine/sqlite/conn/watch.go Tx.Notify
  queries: [NotifyQueue]
  variants:
    - {sql: cd8c2ed4b54e}
