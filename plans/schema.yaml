- function: createCheckConstraintKeyStrictFifo
  file: plans.js
  does: Requires a singleton key of every job in a key_strict_fifo queue.
  lines: 1319-1321
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1319-1321
  hash: b71607885ee8
  queries: [liteboss_job, pgboss.job_common]
  variants:
    - {sql: 97efe1f14df1}

- function: createIndexJobBlocking
  file: plans.js
  does: Indexes the completed jobs whose children have yet to be told.
  lines: 1329-1331
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1329-1331
  hash: 5de829a61f28
  queries: [liteboss_job_blocking, job_common_i9]
  variants:
    - {sql: "372277136566"}

- function: createIndexJobCompleted
  file: plans.js
  does: Indexes finished jobs by when they finished.
  lines: 1361-1363
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1361-1363
  hash: b15c6c8f078d
  queries: [liteboss_job_finished, job_common_i16]
  variants:
    - {sql: 40d516eddd43}

- function: createIndexJobCreated
  file: plans.js
  does: Indexes jobs by when they were sent.
  lines: 1355-1357
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1355-1357
  hash: 5b45d425622a
  queries: [liteboss_job_created, job_common_i15]
  variants:
    - {sql: 90f0bd771f41}

- function: createIndexJobDependencyParent
  file: plans.js
  does: Indexes dependencies by their parent.
  lines: 713-715
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L713-715
  hash: 25e6b7588445
  queries: [liteboss_job_dependency_parent, job_dep_parent_idx]
  variants:
    - {sql: 16965bbfb3fd}

- function: createIndexJobFetch
  file: plans.js
  does: Indexes the queued jobs that are not blocked, in the order of a fetch.
  lines: 1271-1297
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1271-1297
  hash: 232cd5101026
  queries: [liteboss_job_queued, job_common_i11]
  variants:
    - {sql: 31d980d68bae}

- function: createIndexJobGroupConcurrency
  file: plans.js
  does: Indexes active jobs by group.
  lines: 1322-1324
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1322-1324
  hash: 7c2d5e1e972f
  queries: [liteboss_job_active, job_common_i7]
  variants:
    - {sql: 2d261b8ded92}

- function: createIndexJobLive
  file: plans.js
  does: Indexes the queued, active and failed jobs, for counting.
  lines: 1350-1352
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1350-1352
  hash: 83adc79377d8
  queries: [liteboss_job_queued, liteboss_job_active, liteboss_job_finished, job_common_i14]
  variants:
    - {sql: d72da69dbdab}

- function: createIndexJobPolicyExclusive
  file: plans.js
  does: Allows an exclusive queue one queued or active job for each key.
  lines: 1298-1300
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1298-1300
  hash: 13d6cf68e1a7
  queries: [liteboss_job_i6, job_common_i6]
  variants:
    - {sql: 032fe3f3c0c6}

- function: createIndexJobPolicyKeyStrictFifo
  file: plans.js
  does: Allows a key_strict_fifo queue one active, retrying or failed job for each key.
  lines: 1301-1303
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1301-1303
  hash: 64028ded5594
  queries: [liteboss_job_i8, job_common_i8]
  variants:
    - {sql: c137cc4ed646}

- function: createIndexJobPolicyKeyStrictFifoHeads
  file: plans.js
  does: Indexes a key_strict_fifo queue so that each key's next job comes first.
  lines: 1304-1318
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1304-1318
  hash: 9948e8b4be09
  queries: [liteboss_job_fifo_heads, job_common_i10]
  variants:
    - {sql: 6c97d929ce45}

- function: createIndexJobPolicyShort
  file: plans.js
  does: Allows a short queue one created job for each key.
  lines: 1259-1261
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1259-1261
  hash: fd1b14f08565
  queries: [liteboss_job_i1, job_common_i1]
  variants:
    - {sql: 12ccc4ce0c5d}

- function: createIndexJobPolicySingleton
  file: plans.js
  does: Allows a singleton queue one active job for each key.
  lines: 1262-1264
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1262-1264
  hash: bf38a91d50e4
  queries: [liteboss_job_i2, job_common_i2]
  variants:
    - {sql: 557b26653562}

- function: createIndexJobPolicyStately
  file: plans.js
  does: Allows a stately queue one job in each unfinished state for each key.
  lines: 1265-1267
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1265-1267
  hash: f261cc24e018
  queries: [liteboss_job_i3, job_common_i3]
  variants:
    - {sql: 3cfdb8fa282f}

- function: createIndexJobQueuedKey
  file: plans.js
  does: Indexes queued jobs by singleton key and age.
  lines: 1367-1369
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1367-1369
  hash: d213452b2665
  queries: [liteboss_job_queued_key, job_common_i17]
  variants:
    - {sql: 3a838d72e486}

- function: createIndexJobThrottle
  file: plans.js
  does: Allows one job that is not cancelled for each key in each slot of time.
  lines: 1268-1270
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1268-1270
  hash: 0c79fb645dc9
  queries: [liteboss_job_i4, job_common_i4]
  variants:
    - {sql: 11d066b2c03f}

- function: createIndexJobUpsert
  file: plans.js
  does: Keeps concurrent upserts of one key from both creating a job.
  lines: 1344-1346
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1344-1346
  hash: e405d441a6ba
  queries: [liteboss_job_i13, job_common_i13]
  variants:
    - {sql: 6d93f47f6a85}

- function: createIndexWarning
  file: plans.js
  does: Indexes warnings, newest first.
  lines: 474-476
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L474-476
  hash: 157e07c0bd28
  queries: [liteboss_warning_created, warning_i1]
  variants:
    - {sql: 5b8206b753c7}

- function: createPrimaryKeyJob
  file: plans.js
  does: Makes a job's id unique within its queue.
  lines: 1248-1250
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1248-1250
  hash: c7965ff4179f
  queries: [liteboss_job_id, pgboss.job]
  variants:
    - {sql: 183497d473b1}

- function: createTableJob
  file: plans.js
  does: Defines the table of jobs.
  lines: 855-909
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L855-909
  hash: e13772034311
  queries: [liteboss_job, pgboss.job]
  variants:
    - {sql: f9ed8b74dfee}

- function: createTableJobDependency
  file: plans.js
  does: Defines the table of which job waits for which.
  lines: 478-488
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L478-488
  hash: "420967111663"
  queries: [liteboss_job_dependency, pgboss.job_dependency]
  variants:
    - {sql: 42d6bfe8c7ee}

- function: createTableQueue
  file: plans.js
  does: Defines the table of queues, with their settings and cached counts.
  lines: 347-393
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L347-393
  hash: 167308b17618
  queries: [liteboss_queue, pgboss.queue]
  variants:
    - {sql: b35d88a08661}

- function: createTableSubscription
  file: plans.js
  does: Defines the table of which queue hears which event.
  lines: 428-438
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L428-438
  hash: 9fa67e6da647
  queries: [liteboss_subscription, pgboss.subscription]
  variants:
    - {sql: c39e802ea3ab}

- function: createTableVersion
  file: plans.js
  does: Defines the one row that holds the schema's version and when each pass last ran.
  lines: 311-322
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L311-322
  hash: 9b7a14bb93d4
  queries: [liteboss_upkeep, pgboss.version]
  variants:
    - {sql: dafc9c75120c}

- function: createTableWarning
  file: plans.js
  does: Defines the table of stored warnings.
  lines: 463-473
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L463-473
  hash: 184debfed830
  queries: [liteboss_warning, pgboss.warning]
  variants:
    - {sql: 910e04604620}
