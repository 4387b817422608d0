- function: previewRedrive
  file: plans.js
  does: Lists where each dead letter that a redrive selects would go, if anywhere.
  lines: 3886-3896
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3886-3896
  hash: ebf1f01a9f6f
  go:
    - queue/internal/sqlitestore/redrive.go
  queries: [RedriveCandidates, PreviewRedrive]
  variants:
    - {sql: f17c1830faa3}

- function: redriveJobs
  file: plans.js
  does: Moves dead letters back as new jobs, and fails those that their destination refuses.
  lines: 3794-3835
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3794-3835
  hash: 7a53f43bdf29
  go:
    - queue/internal/sqlitestore/letters.go
  queries: [RedriveCandidates, InsertRedrivenJobs, DeleteRedrivenJobs, FailRedriveConflict, FailRedriveConflicts]
  variants:
    - {sql: 09430cfebefa}
