- function: fetchNextJob
  file: plans.js
  does: Claims a queue's next jobs by priority and age, within its pause, policy and group limits.
  lines: 2450-2660
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2450-2660
  hash: 0ddc5fdf1a2f
  go:
    - internal/store/fetch.go FetchRequest.Restricted
    - internal/store/fetch.go Policy.LimitsKeys
    - queue/internal/sqlitestore/crowded.go database.searchPastTheBusy
    - queue/internal/sqlitestore/crowded.go searchByKey
    - queue/internal/sqlitestore/fetch.go
    - queue/internal/sqlitestore/places.go
    - queue/internal/sqlitestore/search.go
    - queue/internal/sqlitestore/walk.go
    - queue/postgres/fetch.go
  queries: [NextJobs, WalkJobs, CountActiveInGroup, NextSeqs, FirstJobOfEachKey, JobsWithinGroupLimits, ClaimJobs, ClaimLimitedJobs]
  variants:
    - {args: {includeMetadata: true, includeTraceContext: true, limit: 7777}, sql: 833f35e44329}
    - {args: {ignoreGroups: [':group'], limit: 7777, maxPriority: 7777, minPriority: 7777}, sql: c28b3f3d98bb}
    - {args: {limit: 7777, policy: singleton}, sql: e1c9f02bce4e}
    - {args: {limit: 7777, policy: stately}, sql: 261491e4a702}
    - {args: {limit: 7777, policy: key_strict_fifo}, sql: abe08943d385}
    - {args: {groupConcurrency: 1, limit: 7777}, sql: 20702977d9ae}
    - {args: {groupConcurrency: {default: 2, tiers: {gold: 5}}, limit: 7777}, sql: a56d7f0d02a2}

- function: getActiveGroupCounts
  file: plans.js
  does: Counts the active jobs of some groups.
  lines: 2869-2878
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2869-2878
  hash: 5feec3235baa
  queries: [ActiveGroupCounts]
  variants:
    - {sql: 7b26e9f0a03c}

- function: restoreJobs
  file: plans.js
  does: Returns claimed jobs to the queue as if they had never started.
  lines: 2858-2868
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2858-2868
  hash: 1276f1e33219
  queries: [RestoreJobs]
  variants:
    - {sql: 5c5ead18448f}
