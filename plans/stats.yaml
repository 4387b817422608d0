- function: createIndexQueueStats
  file: plans.js
  does: Indexes a queue's snapshots, newest first.
  lines: 1982-1993
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1982-1993
  hash: 190106f5ba0e
  queries: [liteboss_queue_stats_captured, queue_stats_i1]
  variants:
    - {sql: 688f0f88371a}

- function: createTableQueueStats
  file: plans.js
  does: Defines the table of snapshots of queues' counts.
  lines: 1957-1980
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1957-1980
  hash: 328301ba2c36
  queries: [liteboss_queue_stats, pgboss.queue_stats]
  variants:
    - {args: {noPartitioning: true}, sql: 66af1aeafee0}

- function: deleteOldQueueStats
  file: plans.js
  does: Deletes a batch of the snapshots that are past their retention.
  lines: 2077-2100
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2077-2100
  hash: 6ec63a3cfbe5
  queries: [DeleteOldSnapshots, GetHistoryPartitions]
  variants:
    - {args: {batchSize: 7777}, sql: 69bf779420b2}

- function: getQueueStatsCache
  file: plans.js
  does: Reads a queue's cached counts and their age.
  lines: 2127-2152
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2127-2152
  hash: 5be33cca5905
  queries: [GetCachedCounts]
  variants:
    - {sql: a1aae649cfb6}

- function: getQueueStatsHistory
  file: plans.js
  does: Lists a queue's snapshots in a range of time, newest first.
  lines: 2153-2179
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2153-2179
  hash: 83f9570d0bc8
  queries: [GetSnapshots]
  variants:
    - {sql: c08f4ff4c031}

- function: getQueueStatsHistoryBucketed
  file: plans.js
  does: Folds a queue's snapshots into buckets of time, newest first.
  lines: 2229-2359
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2229-2359
  hash: ee437c6e9b40
  go:
    - internal/run/stats/buckets.go
    - internal/run/stats/buckets.go bucketing.read
  queries: [GetHistoryExtent, GetGauges, GetThroughputs]
  variants:
    - {args: {aggregate: max, mode: auto}, sql: e09373ab1f80}
    - {args: {aggregate: avg}, sql: e6d79f16dcf6}

- function: insertQueueStats
  file: plans.js
  does: Copies queues' cached counts into their history.
  lines: 2101-2114
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2101-2114
  hash: b0393922fb09
  queries: [InsertSnapshot]
  variants:
    - {sql: cb7ec51abc7e}

- function: trueUpQueueStats
  file: plans.js
  does: Counts recent snapshots' windows again, and raises their throughput for jobs that committed late.
  lines: 4289-4350
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4289-4350
  hash: "150415425e08"
  go:
    - internal/run/stats/trueup.go trueUp
  queries: [CountMovedJobs, GetRecentDeltas, RaiseDeltas]
  variants:
    - {args: {noAdvisoryLocks: true}, sql: e178d6d5dbe5}
