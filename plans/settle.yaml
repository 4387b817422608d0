- function: cancelJobs
  file: plans.js
  lines: 2806-2820
  hash: 7209ef991cc8
  queries: [CancelJobs]
  variants:
    - {sql: d32b28c37a16}
    - {args: {fenced: true}, sql: fd57d2772e38}

- function: completeJobs
  file: plans.js
  lines: 2756-2764
  hash: 0b72104781fb
  queries: [CompleteJob, CompleteJobs, CompleteQueuedJobs]
  variants:
    - {sql: a99d5aa078ed}
    - {args: {fenced: true}, sql: b55eb3745876}
    - {args: {includeQueued: true}, sql: 9811c27889c4}
    - {args: {fenced: true, includeQueued: true}, sql: 6ab32618c728}

- function: completeJobsWithOutputs
  file: plans.js
  lines: 2768-2786
  hash: 12574751c142
  queries: [CompleteJob, CompleteJobs]
  variants:
    - {sql: a60248b8826e}

- function: deleteJobsById
  file: plans.js
  lines: 1699-1713
  hash: 3249d899bdde
  queries: [RetainedJobs, DeleteJobs]
  variants:
    - {sql: e287052491f6}
    - {args: {fenced: true}, sql: 5ab6661e2c31}

- function: resumeJobs
  file: plans.js
  lines: 2832-2857
  hash: "105686869230"
  queries: [RetainedJobs, ResumeJobs]
  variants:
    - {sql: ca6f6cf3fe19}

- function: retryJobs
  file: plans.js
  lines: 4024-4040
  hash: c2aa83f39d1b
  queries: [RetryJobs]
  variants:
    - {sql: 54639e627373}

- function: touchJobs
  file: plans.js
  lines: 3205-3218
  hash: 4cfca1df7924
  queries: [TouchJobs]
  variants:
    - {sql: 41845bd233dd}
    - {args: {fenced: true}, sql: 383dd60d768e}
