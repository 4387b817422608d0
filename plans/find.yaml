- function: findJobs
  file: plans.js
  lines: 4836-4869
  hash: 28401390fc52
  queries: [FindJobs, FindQueuedJobsByKey, FindJobByID]
  variants:
    - {args: {after: true}, sql: 8e95ad8bba43}
    - {args: {after: true, byKey: true, queued: true}, sql: ef44ebe82285}
    - {args: {after: true, byData: true, byId: true, byKey: true, queued: true}, sql: d32f5e133ad6}

- function: findJobsAnchor
  file: plans.js
  lines: 4958-4960
  hash: ca1a59531035
  queries: [GetJob]
  variants:
    - {sql: 7e8c724195c1}

- function: getBlockedKeys
  file: plans.js
  lines: 4962-4973
  hash: 41b1ffb2b2a7
  queries: [GetBlockedKeys]
  variants:
    - {args: {after: true}, sql: 2d745e849e6e}

- function: getJobById
  file: plans.js
  lines: 4870-4877
  hash: eaf78fd688d6
  queries: [GetJob]
  variants:
    - {sql: 84a67ede1a78}
