- function: findJobs
  file: plans.js
  does: Lists a page of a queue's jobs by id, key, data or state, oldest first.
  lines: 4836-4869
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4836-4869
  hash: f0a17678e940
  go:
    - internal/store/engines.go FilterInGo
    - queue/internal/sqlitestore/find.go
  queries: [FindJobs, FindQueuedJobsByKey, FindJobByID]
  variants:
    - {args: {after: true}, sql: 8e95ad8bba43}
    - {args: {after: true, byKey: true, queued: true}, sql: ef44ebe82285}
    - {args: {after: true, byData: true, byId: true, byKey: true, queued: true}, sql: d32f5e133ad6}

- function: findJobsAnchor
  file: plans.js
  does: Reads when the job that a page starts after was sent.
  lines: 4958-4960
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4958-4960
  hash: c621dfcab1fc
  queries: [GetJob]
  variants:
    - {sql: 7e8c724195c1}

- function: getBlockedKeys
  file: plans.js
  does: Lists the keys of a key_strict_fifo queue that a failed job holds up.
  lines: 4962-4973
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4962-4973
  hash: 99af1cf33425
  queries: [GetBlockedKeys]
  variants:
    - {args: {after: true}, sql: 2d745e849e6e}

- function: getJobById
  file: plans.js
  does: Reads one job with all its metadata.
  lines: 4870-4877
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4870-4877
  hash: 08fce005eee5
  queries: [GetJob]
  variants:
    - {sql: 84a67ede1a78}
