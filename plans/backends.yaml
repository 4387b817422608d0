- function: clearBlocking
  file: plans.js
  lines: 3659-3666
  hash: 1bb2c5dcae2c
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: completeJobsDistributed
  file: plans.js
  lines: 3567-3572
  hash: 60d092ca44a5
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: completeJobsWithOutputsDistributed
  file: plans.js
  lines: 2790-2805
  hash: 56a812cb4f88
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: decrementDependents
  file: plans.js
  lines: 3577-3589
  hash: dc99ba1bb524
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: deleteJobsByIds
  file: plans.js
  lines: 3559-3564
  hash: 3afe86d92783
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: deleteJobsToFail
  file: plans.js
  lines: 3527-3532
  hash: 5ff4c36204d6
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: failRedriveConflicts
  file: plans.js
  lines: 3869-3879
  hash: f4077e4e9c24
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: inlineIntoCreateTable
  file: plans.js
  lines: 123-145
  hash: 6050324452b7
  excuse: Another backend. It moves indexes into CREATE TABLE.

- function: insertDeadLetterJob
  file: plans.js
  lines: 3686-3696
  hash: e2a6e9e60f39
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: insertRedrivenJobs
  file: plans.js
  lines: 3856-3867
  hash: d9f27a09c651
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: insertRetryJob
  file: plans.js
  lines: 3669-3685
  hash: 7405701225fe
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: queueClaimSkipLocked
  file: plans.js
  lines: 1591-1593
  hash: 30750f8bd7dd
  excuse: Another backend. It decides whether claims may use SKIP LOCKED.

- function: selectBlockingParents
  file: plans.js
  lines: 3642-3656
  hash: 3383242034c6
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: selectJobsToFailByHeartbeat
  file: plans.js
  lines: 3547-3555
  hash: 6beb56da3e89
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: selectJobsToFailById
  file: plans.js
  lines: 3520-3526
  hash: 932267f6dbb8
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: selectJobsToFailByTimeout
  file: plans.js
  lines: 3538-3546
  hash: 1ffaaa397ceb
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.

- function: selectRedriveCandidates
  file: plans.js
  lines: 3843-3853
  hash: 8d1bc9c0f368
  excuse: Another backend. It is the form for databases without writable CTEs or SKIP LOCKED, and the Postgres form is ported.
