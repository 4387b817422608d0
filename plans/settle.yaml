- function: cancelJobs
  file: plans.js
  does: Marks queued or active jobs cancelled.
  lines: 2806-2820
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2806-2820
  hash: 6aaa641ee585
  queries: [CancelJobs]
  variants:
    - {sql: d32b28c37a16}
    - {args: {fenced: true}, sql: fd57d2772e38}

- function: completeJobs
  file: plans.js
  does: Marks active jobs completed with one output, and queued ones too if asked.
  lines: 2756-2764
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2756-2764
  hash: c631852af3d8
  go:
    - queue/postgres/settle.go tables.CompleteJobs
  queries: [CompleteJob, CompleteJobs, CompleteQueuedJobs]
  variants:
    - {sql: a99d5aa078ed}
    - {args: {fenced: true}, sql: b55eb3745876}
    - {args: {includeQueued: true}, sql: 9811c27889c4}
    - {args: {fenced: true, includeQueued: true}, sql: 6ab32618c728}

- function: completeJobsWithOutputs
  file: plans.js
  does: Marks attempts completed, each with its own output.
  lines: 2768-2786
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2768-2786
  hash: 07cbd4b9b2a4
  go:
    - queue/postgres/settle.go tables.CompleteJobs
  queries: [CompleteJob, CompleteJobs]
  variants:
    - {sql: a60248b8826e}

- function: deleteJobsById
  file: plans.js
  does: Deletes jobs by id, and counts those that the queue's retained count includes.
  lines: 1699-1713
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1699-1713
  hash: 86029e638a53
  go:
    - queue/postgres/settle.go released
    - queue/postgres/settle.go tables.release
  queries: [RetainedJobs, DeleteJobs]
  variants:
    - {sql: e287052491f6}
    - {args: {fenced: true}, sql: 5ab6661e2c31}

- function: resumeJobs
  file: plans.js
  does: Queues cancelled jobs again, with their retention counted from their new start.
  lines: 2832-2857
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2832-2857
  hash: 100fd35d30d5
  go:
    - queue/postgres/settle.go released
    - queue/postgres/settle.go tables.release
  queries: [RetainedJobs, ResumeJobs]
  variants:
    - {sql: ca6f6cf3fe19}

- function: retryJobs
  file: plans.js
  does: Gives failed jobs one more attempt.
  lines: 4024-4040
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4024-4040
  hash: f12290b7c43d
  queries: [RetryJobs]
  variants:
    - {sql: 54639e627373}

- function: touchJobs
  file: plans.js
  does: Renews the heartbeat of active jobs.
  lines: 3205-3218
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3205-3218
  hash: 7c2dae0de526
  queries: [TouchJobs]
  variants:
    - {sql: 41845bd233dd}
    - {args: {fenced: true}, sql: 383dd60d768e}
