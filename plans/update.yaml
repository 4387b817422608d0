- function: updateJob
  file: plans.js
  does: Changes the queued job with an id, or the newest, the oldest or all of those with a key.
  lines: 4060-4120
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4060-4120
  hash: 3e347b5f3c04
  go:
    - queue/internal/sqlitestore/update.go tables.UpdateJobs
    - queue/postgres/update.go
  queries: [QueuedJobByID, OldestQueuedJobsByKey, NewestQueuedJobByKey, UpdateJob, UpdateJobs]
  variants:
    - {args: {by: id, notify: true}, sql: a226a1093feb}
    - {args: {by: id}, sql: 67adb7852980}
    - {args: {by: singletonKey, match: newest}, sql: 666d7a11b9f9}
    - {args: {by: singletonKey, match: oldest}, sql: d139ddbcc580}
    - {args: {by: singletonKey, match: all}, sql: 277fe1d41b48}
