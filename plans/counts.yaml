- function: cacheQueueStats
  file: plans.js
  does: Counts queues' jobs in a monitoring pass, and stores the counts and the throughput on their rows.
  lines: 4597-4693
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4597-4693
  hash: 73484cf0b437
  go:
    - queue/postgres/counts.go tables.CacheCounts
  queries: [CountJobs, CacheCounts, RecordReadyCount, CountMovedJobs, GetJobTimings, GetOldestReadyAge, CacheThroughput, GetRecentDeltas, GetOldestReady]
  variants:
    - {args: {noAdvisoryLocks: true}, sql: bd72479438e1}
    - {args: {noAdvisoryLocks: true, throughput: true}, sql: 13acc4dc2c0b}

- function: getQueueStats
  file: plans.js
  does: Counts queues' jobs by state and, if asked, measures their throughput and latency.
  lines: 4431-4563
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4431-4563
  hash: 4d6dc09e7118
  queries: [CountJobs, CountMovedJobs, GetJobTimings, GetOldestReadyAge, GetRecentDeltas, GetOldestReady]
  variants:
    - {sql: 940b46b9bfbb}
    - {args: {throughput: true}, sql: 55e9f6736836}

- function: reduceRetainedCount
  file: plans.js
  does: Takes deleted or resumed jobs out of a queue's cached counts.
  lines: 4015-4022
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4015-4022
  hash: b5abc147ebd4
  queries: [ReduceRetainedCount]
  variants:
    - {sql: 0a0b9e9dad21}

- function: refreshQueueStats
  file: plans.js
  does: Counts one queue's jobs on demand, and stores the counts on its row.
  lines: 4720-4757
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4720-4757
  hash: c26814c96ce9
  go:
    - queue/postgres/counts.go tables.CacheCounts
  queries: [CountJobs, CacheCounts]
  variants:
    - {args: {noAdvisoryLocks: true}, sql: 538a90e4ec22}

- function: setRetainedCount
  file: plans.js
  does: Stores how many finished jobs a maintenance pass kept, and corrects the queue's total.
  lines: 3995-4010
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3995-4010
  hash: 5fb35d19bc9d
  queries: [SetRetainedCount]
  variants:
    - {sql: a7b6c60d9194}

- function: zeroQueueStats
  file: plans.js
  does: Resets the cached counts of one queue, or of all, after a truncation.
  lines: 1729-1750
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1729-1750
  hash: 60b6986d0bd6
  queries: [ZeroCounts]
  variants:
    - {args: {one: true}, sql: 422ef2e462ac}
