- function: previewRedrive
  file: plans.js
  lines: 3886-3896
  hash: 23de9ed10619
  queries: [RedriveCandidates, PreviewRedrive]
  variants:
    - {sql: f17c1830faa3}

- function: redriveJobs
  file: plans.js
  lines: 3794-3835
  hash: 6fc20b26e65e
  queries: [RedriveCandidates, InsertRedrivenJobs, DeleteRedrivenJobs, FailRedriveConflict, FailRedriveConflicts]
  variants:
    - {sql: 09430cfebefa}
