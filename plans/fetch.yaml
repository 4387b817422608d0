- function: fetchNextJob
  file: plans.js
  lines: 2450-2660
  hash: fdde22ee5e0d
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
  lines: 2869-2878
  hash: 2b452c81345c
  queries: [ActiveGroupCounts]
  variants:
    - {sql: 7b26e9f0a03c}

- function: restoreJobs
  file: plans.js
  lines: 2858-2868
  hash: 8cf36844ad1d
  queries: [RestoreJobs]
  variants:
    - {sql: 5c5ead18448f}
