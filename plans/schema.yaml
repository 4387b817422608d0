- function: createCheckConstraintKeyStrictFifo
  file: plans.js
  lines: 1319-1321
  hash: e5f996d21aeb
  queries: [liteboss_job, pgboss.job_common]
  variants:
    - {sql: 97efe1f14df1}

- function: createIndexJobBlocking
  file: plans.js
  lines: 1329-1331
  hash: df7373ae7723
  queries: [liteboss_job_blocking, job_common_i9]
  variants:
    - {sql: "372277136566"}

- function: createIndexJobCompleted
  file: plans.js
  lines: 1361-1363
  hash: c96c9c58e306
  queries: [liteboss_job_finished, job_common_i16]
  variants:
    - {sql: 40d516eddd43}

- function: createIndexJobCreated
  file: plans.js
  lines: 1355-1357
  hash: 05e25c40ae24
  queries: [liteboss_job_created, job_common_i15]
  variants:
    - {sql: 90f0bd771f41}

- function: createIndexJobDependencyParent
  file: plans.js
  lines: 713-715
  hash: 4bb8a038b018
  queries: [liteboss_job_dependency_parent, job_dep_parent_idx]
  variants:
    - {sql: 16965bbfb3fd}

- function: createIndexJobFetch
  file: plans.js
  lines: 1271-1297
  hash: cdaae21c8aa8
  queries: [liteboss_job_queued, job_common_i11]
  variants:
    - {sql: 31d980d68bae}

- function: createIndexJobGroupConcurrency
  file: plans.js
  lines: 1322-1324
  hash: 2f58880fbab8
  queries: [liteboss_job_active, job_common_i7]
  variants:
    - {sql: 2d261b8ded92}

- function: createIndexJobLive
  file: plans.js
  lines: 1350-1352
  hash: 2eacef329b77
  queries: [liteboss_job_queued, liteboss_job_active, liteboss_job_finished, job_common_i14]
  variants:
    - {sql: d72da69dbdab}

- function: createIndexJobPolicyExclusive
  file: plans.js
  lines: 1298-1300
  hash: 441eaa58ad0b
  queries: [liteboss_job_i6, job_common_i6]
  variants:
    - {sql: 032fe3f3c0c6}

- function: createIndexJobPolicyKeyStrictFifo
  file: plans.js
  lines: 1301-1303
  hash: f3d76c99f49d
  queries: [liteboss_job_i8, job_common_i8]
  variants:
    - {sql: c137cc4ed646}

- function: createIndexJobPolicyKeyStrictFifoHeads
  file: plans.js
  lines: 1304-1318
  hash: 40f72093bd7c
  queries: [liteboss_job_fifo_heads, job_common_i10]
  variants:
    - {sql: 6c97d929ce45}

- function: createIndexJobPolicyShort
  file: plans.js
  lines: 1259-1261
  hash: 510f22f74f4d
  queries: [liteboss_job_i1, job_common_i1]
  variants:
    - {sql: 12ccc4ce0c5d}

- function: createIndexJobPolicySingleton
  file: plans.js
  lines: 1262-1264
  hash: c41b3fa538c7
  queries: [liteboss_job_i2, job_common_i2]
  variants:
    - {sql: 557b26653562}

- function: createIndexJobPolicyStately
  file: plans.js
  lines: 1265-1267
  hash: f0288e207591
  queries: [liteboss_job_i3, job_common_i3]
  variants:
    - {sql: 3cfdb8fa282f}

- function: createIndexJobQueuedKey
  file: plans.js
  lines: 1367-1369
  hash: 285d78205b32
  queries: [liteboss_job_queued_key, job_common_i17]
  variants:
    - {sql: 3a838d72e486}

- function: createIndexJobThrottle
  file: plans.js
  lines: 1268-1270
  hash: 0bd4fa5d0a99
  queries: [liteboss_job_i4, job_common_i4]
  variants:
    - {sql: 11d066b2c03f}

- function: createIndexJobUpsert
  file: plans.js
  lines: 1344-1346
  hash: 2a16329da5b6
  queries: [liteboss_job_i13, job_common_i13]
  variants:
    - {sql: 6d93f47f6a85}

- function: createIndexWarning
  file: plans.js
  lines: 474-476
  hash: 2ff6ca49052c
  queries: [liteboss_warning_created, warning_i1]
  variants:
    - {sql: 5b8206b753c7}

- function: createPrimaryKeyJob
  file: plans.js
  lines: 1248-1250
  hash: ae834ed91caa
  queries: [liteboss_job_id, pgboss.job]
  variants:
    - {sql: 183497d473b1}

- function: createTableJob
  file: plans.js
  lines: 855-909
  hash: 0524155eac7d
  queries: [liteboss_job, pgboss.job]
  variants:
    - {sql: f9ed8b74dfee}

- function: createTableJobDependency
  file: plans.js
  lines: 478-488
  hash: 9942ca68e8c8
  queries: [liteboss_job_dependency, pgboss.job_dependency]
  variants:
    - {sql: 42d6bfe8c7ee}

- function: createTableQueue
  file: plans.js
  lines: 347-393
  hash: cbaa7ec713f2
  queries: [liteboss_queue, pgboss.queue]
  variants:
    - {sql: b35d88a08661}

- function: createTableSubscription
  file: plans.js
  lines: 428-438
  hash: dea1c968648f
  queries: [liteboss_subscription, pgboss.subscription]
  variants:
    - {sql: c39e802ea3ab}

- function: createTableVersion
  file: plans.js
  lines: 311-322
  hash: a1ff11d25392
  queries: [liteboss_upkeep, pgboss.version]
  variants:
    - {sql: dafc9c75120c}

- function: createTableWarning
  file: plans.js
  lines: 463-473
  hash: b119875db94c
  queries: [liteboss_warning, pgboss.warning]
  variants:
    - {sql: 910e04604620}
