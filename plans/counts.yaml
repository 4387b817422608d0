- function: cacheQueueStats
  file: plans.js
  lines: 4597-4693
  hash: 090736a00e75
  queries: [CountJobs, CacheCounts, RecordReadyCount, CountMovedJobs, GetJobTimings, GetOldestReadyAge, CacheThroughput, GetRecentDeltas, GetOldestReady]
  variants:
    - {args: {noAdvisoryLocks: true}, sql: bd72479438e1}
    - {args: {noAdvisoryLocks: true, throughput: true}, sql: 13acc4dc2c0b}

- function: getQueueStats
  file: plans.js
  lines: 4431-4563
  hash: d78a206ee900
  queries: [CountJobs, CountMovedJobs, GetJobTimings, GetOldestReadyAge, GetRecentDeltas, GetOldestReady]
  variants:
    - {sql: 940b46b9bfbb}
    - {args: {throughput: true}, sql: 55e9f6736836}

- function: reduceRetainedCount
  file: plans.js
  lines: 4015-4022
  hash: e1de4cd313d5
  queries: [ReduceRetainedCount]
  variants:
    - {sql: 0a0b9e9dad21}

- function: refreshQueueStats
  file: plans.js
  lines: 4720-4757
  hash: bcb4ffb20fa8
  queries: [CountJobs, CacheCounts]
  variants:
    - {args: {noAdvisoryLocks: true}, sql: 538a90e4ec22}

- function: setRetainedCount
  file: plans.js
  lines: 3995-4010
  hash: 0875834446bf
  queries: [SetRetainedCount]
  variants:
    - {sql: a7b6c60d9194}

- function: zeroQueueStats
  file: plans.js
  lines: 1729-1750
  hash: 6476bf85a605
  queries: [ZeroCounts]
  variants:
    - {args: {one: true}, sql: 422ef2e462ac}
