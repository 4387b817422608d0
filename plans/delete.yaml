- function: deleteAllJobs
  file: plans.js
  lines: 3917-3919
  hash: 57d1b895e86a
  queries: [JobBatchEdge, DeleteAllJobs, GetRetainedOn, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778}, sql: 7bc3d8e10e7f}

- function: deleteQueuedJobs
  file: plans.js
  lines: 3911-3913
  hash: 9e484a5d1d7a
  queries: [JobBatchEdge, DeleteQueuedJobs, GetRetainedOn, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778}, sql: 2d41413a8661}

- function: deleteStoredJobs
  file: plans.js
  lines: 3914-3916
  hash: d71ff6f141ed
  queries: [JobBatchEdge, DeleteStoredJobs, GetRetainedOn, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778}, sql: 817f282d58f2}

- function: deletion
  file: plans.js
  lines: 3902-3909
  hash: 85aed536d277
  queries: [JobBatchEdge, DeleteLapsedJobs, GetRetainedOn, CountRetainedJobs, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778, retainedBefore: 7777}, sql: 4397a761bc98}

- function: truncateTable
  file: plans.js
  lines: 1719-1721
  hash: 197b5b59185b
  queries: [DeleteAllJobs, ZeroCounts]
  variants:
    - {sql: ef963bd33ab1}
