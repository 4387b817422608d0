- function: clearBlocking
  file: plans.js
  does: Notes that some parents hold up no child any more.
  lines: 3659-3666
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3659-3666
  hash: 984addf69c25
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: completeJobsDistributed
  file: plans.js
  does: Marks jobs completed with one output, without a writable CTE.
  lines: 3567-3572
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3567-3572
  hash: 67dca2bc26b0
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: completeJobsWithOutputsDistributed
  file: plans.js
  does: Marks attempts completed, each with its own output, without a writable CTE.
  lines: 2790-2805
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2790-2805
  hash: d766c2a57b79
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: decrementDependents
  file: plans.js
  does: Counts some parents off their children, and unblocks those that have none left.
  lines: 3577-3589
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3577-3589
  hash: e1de383f09c7
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: deleteJobsByIds
  file: plans.js
  does: Deletes jobs by pairs of queue and id.
  lines: 3559-3564
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3559-3564
  hash: ebea2ce4ea48
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: deleteJobsToFail
  file: plans.js
  does: Deletes jobs that are about to be stored again as failed or retrying.
  lines: 3527-3532
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3527-3532
  hash: b587b489c389
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: failRedriveConflicts
  file: plans.js
  does: Fails the dead letters that their destination refused.
  lines: 3869-3879
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3869-3879
  hash: bad83e58b837
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: inlineIntoCreateTable
  file: plans.js
  does: Moves keys and indexes into a table's definition.
  lines: 123-145
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L123-145
  hash: a3f48fafcbeb
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: insertDeadLetterJob
  file: plans.js
  does: Stores one failed job's dead letter.
  lines: 3686-3696
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3686-3696
  hash: c4a5aac70cb6
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: insertRedrivenJobs
  file: plans.js
  does: Stores copies of dead letters in their destinations.
  lines: 3856-3867
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3856-3867
  hash: 06ef216a3710
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: insertRetryJob
  file: plans.js
  does: Stores a job again, as retrying or failed, after its row was deleted.
  lines: 3669-3685
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3669-3685
  hash: c604f5babfbc
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: queueClaimSkipLocked
  file: plans.js
  does: Decides whether claims on queues may use SKIP LOCKED.
  lines: 1591-1593
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1591-1593
  hash: 53ce624b1eb6
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: selectBlockingParents
  file: plans.js
  does: Locks a batch of the completed parents whose children have yet to be told.
  lines: 3642-3656
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3642-3656
  hash: 66766068e8b3
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: selectJobsToFailByHeartbeat
  file: plans.js
  does: Reads a batch of the active jobs whose heartbeat has lapsed.
  lines: 3547-3555
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3547-3555
  hash: 8fdc48a6de1b
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: selectJobsToFailById
  file: plans.js
  does: Reads the unfinished jobs among some ids.
  lines: 3520-3526
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3520-3526
  hash: ef1feefb88a5
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: selectJobsToFailByTimeout
  file: plans.js
  does: Reads a batch of the active jobs that have run past their expiry.
  lines: 3538-3546
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3538-3546
  hash: 62e04bf3f8f7
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.

- function: selectRedriveCandidates
  file: plans.js
  does: Locks the dead letters that a redrive selects.
  lines: 3843-3853
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3843-3853
  hash: a9ce0f7e7212
  excuse: It is the form for CockroachDB, and the form for Postgres is ported.
