- function: deleteAllJobs
  file: plans.js
  does: Deletes a batch of a queue's jobs in any state.
  lines: 3917-3919
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3917-3919
  hash: 4eef3869fd79
  queries: [JobBatchEdge, DeleteAllJobs, GetRetainedOn, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778}, sql: 7bc3d8e10e7f}

- function: deleteQueuedJobs
  file: plans.js
  does: Deletes a batch of a queue's created and retrying jobs.
  lines: 3911-3913
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3911-3913
  hash: 7f0c355c8644
  queries: [JobBatchEdge, DeleteQueuedJobs, GetRetainedOn, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778}, sql: 2d41413a8661}

- function: deleteStoredJobs
  file: plans.js
  does: Deletes a batch of a queue's completed, cancelled and failed jobs.
  lines: 3914-3916
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3914-3916
  hash: e5d008400216
  queries: [JobBatchEdge, DeleteStoredJobs, GetRetainedOn, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778}, sql: 817f282d58f2}

- function: deletion
  file: plans.js
  does: Deletes a batch of the jobs that are past their retention, and counts the finished ones that stay.
  lines: 3902-3909
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3902-3909
  hash: f10c54ccf9a2
  queries: [JobBatchEdge, DeleteLapsedJobs, GetRetainedOn, CountRetainedJobs, DeleteJobBatch]
  variants:
    - {args: {after: ':after', batchSize: 7778, retainedBefore: 7777}, sql: 4397a761bc98}

- function: truncateTable
  file: plans.js
  does: Empties a job table.
  lines: 1719-1721
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1719-1721
  hash: 4ee779cbc1ef
  queries: [DeleteAllJobs, ZeroCounts]
  variants:
    - {sql: ef963bd33ab1}
