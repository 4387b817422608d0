- function: insertFlowJobs
  file: plans.js
  does: Stores a flow's jobs for one queue, and fails unless all of them are stored.
  lines: 3153-3162
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3153-3162
  hash: 0898a9de1622
  queries: [InsertJobs]
  variants:
    - {args: {jobs: [{}]}, sql: 73e12de370a4}

- function: insertJobs
  file: plans.js
  does: Stores new jobs with their queue's defaults, and skips those that an id, a slot or a policy refuses.
  lines: 2996-3044
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2996-3044
  hash: 4bdaeb9ee1df
  go:
    - queue/internal/sqlitestore/send.go bySingletonKey
    - queue/internal/sqlitestore/send.go insertKey.insert
    - queue/internal/sqlitestore/send.go tables.InsertJobs
    - queue/postgres/send.go
  queries: [InsertJobs, InsertFreshJobs]
  variants:
    - {sql: e8fe5bec5b62}
    - {args: {notify: true, slots: true, upsertByKey: true}, sql: baa1211f9325}
