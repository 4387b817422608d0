- function: createIndexQueueStats
  file: plans.js
  lines: 1982-1993
  hash: 9e0ba5ddffe2
  queries: [liteboss_queue_stats_captured, queue_stats_i1]
  variants:
    - {sql: 688f0f88371a}

- function: createTableQueueStats
  file: plans.js
  lines: 1957-1980
  hash: 5204e1ceef0f
  queries: [liteboss_queue_stats, pgboss.queue_stats]
  variants:
    - {args: {noPartitioning: true}, sql: 66af1aeafee0}

- function: deleteOldQueueStats
  file: plans.js
  lines: 2077-2100
  hash: 52172be4ab25
  queries: [DeleteOldSnapshots, GetHistoryPartitions]
  variants:
    - {args: {batchSize: 7777}, sql: 69bf779420b2}

- function: getQueueStatsCache
  file: plans.js
  lines: 2127-2152
  hash: c03ed36e51c5
  queries: [GetCachedCounts]
  variants:
    - {sql: a1aae649cfb6}

- function: getQueueStatsHistory
  file: plans.js
  lines: 2153-2179
  hash: 476724c7a58f
  queries: [GetSnapshots]
  variants:
    - {sql: c08f4ff4c031}

- function: getQueueStatsHistoryBucketed
  file: plans.js
  lines: 2229-2359
  hash: 537aa311b19e
  queries: [GetHistoryExtent, GetGauges, GetThroughputs]
  variants:
    - {args: {aggregate: max, mode: auto}, sql: e09373ab1f80}
    - {args: {aggregate: avg}, sql: e6d79f16dcf6}

- function: insertQueueStats
  file: plans.js
  lines: 2101-2114
  hash: 30243e611731
  queries: [InsertSnapshot]
  variants:
    - {sql: cb7ec51abc7e}

- function: trueUpQueueStats
  file: plans.js
  lines: 4289-4350
  hash: 379797eeca0d
  queries: [CountMovedJobs, GetRecentDeltas, RaiseDeltas]
  variants:
    - {args: {noAdvisoryLocks: true}, sql: e178d6d5dbe5}
