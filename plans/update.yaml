- function: updateJob
  file: plans.js
  lines: 4060-4120
  hash: 344af36e2b0c
  queries: [QueuedJobByID, OldestQueuedJobsByKey, NewestQueuedJobByKey, UpdateJob, UpdateJobs]
  variants:
    - {args: {by: id, notify: true}, sql: a226a1093feb}
    - {args: {by: id}, sql: 67adb7852980}
    - {args: {by: singletonKey, match: newest}, sql: 666d7a11b9f9}
    - {args: {by: singletonKey, match: oldest}, sql: d139ddbcc580}
    - {args: {by: singletonKey, match: all}, sql: 277fe1d41b48}
