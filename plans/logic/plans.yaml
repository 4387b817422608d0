- function: BAM_LIVENESS_GRACE_SECONDS
  file: plans.js
  lines: 34-34
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L34-34
  hash: 3d4f2c086a0f
  excuse: 'Left out: liteboss runs no background migrations.'

- function: BAM_STALE_SECONDS
  file: plans.js
  lines: 28-28
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L28-28
  hash: e5683b6ab90e
  excuse: 'Left out: liteboss runs no background migrations.'

- function: BASE_JOB_INDEXES
  file: plans.js
  lines: 5292-5292
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5292-5292
  hash: b4c280f81a5c
  with: expectedManagedIndexes

- function: BASE_JOB_TABLE
  file: plans.js
  lines: 115-115
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L115-115
  hash: 328114b8d09d
  with: manager.js deleteAllJobs

- function: CACHED_LIVE_COUNT
  file: plans.js
  lines: 3989-3989
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3989-3989
  hash: ee2614f28aa1
  with: setRetainedCount

- function: CANONICAL_UUID
  file: plans.js
  lines: 2687-2687
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2687-2687
  hash: eb1f420a6560
  with: canonicalUuid

- function: CLOCK_FUNCTION_BODY
  file: plans.js
  lines: 243-243
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L243-243
  hash: b20d26c11449
  with: createClockFunction

- function: CLOCK_OVERRIDE_SETTING
  file: plans.js
  lines: 246-246
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L246-246
  hash: bf88568ba5b3
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: COMMON_JOB_TABLE
  file: plans.js
  lines: 116-116
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L116-116
  hash: 25cb8dbc4845
  go:
    - internal/store/queue.go CommonTable

- function: CREATE_RACE_MESSAGE
  file: plans.js
  lines: 14-14
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L14-14
  hash: d8c3d7ac048a
  excuse: It tells that another process installed the schema first. liteboss looks again once it holds the lock.

- function: DEFAULT_SCHEMA
  file: plans.js
  lines: 12-12
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L12-12
  hash: bf376cc27666
  with: attorney.js applySchemaConfig

- function: DELETION_BATCH_SIZE
  file: plans.js
  lines: 3897-3897
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3897-3897
  hash: 869b6ccd9ce9
  excuse: On SQLite a batch is a tenth of this, to keep the one writer's turn short.
  go:
    - queue/internal/sqlitestore/delete.go sweepBatch
    - queue/postgres/delete.go sweepBatch

- function: DELTA_LAG
  file: plans.js
  lines: 4156-4156
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4156-4156
  hash: 7fdb5666b76a
  with: deltaWindowEnd

- function: DELTA_LAG_SECONDS
  file: plans.js
  lines: 4155-4155
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4155-4155
  hash: 1e3dbf35b996
  go:
    - internal/store/upkeep.go CountLag

- function: DELTA_RESET_MAX
  file: plans.js
  lines: 4158-4158
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4158-4158
  hash: 5bb3a1782664
  with: deltaResetMax

- function: DELTA_RESET_MAX_SECONDS
  file: plans.js
  lines: 4157-4157
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4157-4157
  hash: b8d82259bf82
  with: deltaResetMax

- function: DELTA_TRUE_UP_MAX
  file: plans.js
  lines: 4159-4159
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4159-4159
  hash: faf74991cb66
  with: trueUpQueueStats

- function: DEPENDENCY_CLEANUP_BATCH_SIZE
  file: plans.js
  lines: 4916-4916
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4916-4916
  hash: 815d0f8e560d
  excuse: On SQLite a batch is a tenth of this, to keep the one writer's turn short.
  go:
    - queue/internal/sqlitestore/delete.go sweepBatch
    - queue/postgres/delete.go sweepBatch

- function: EMPTY_BINS
  file: plans.js
  lines: 4365-4365
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4365-4365
  hash: e844a4af8bea
  with: throughputAssignments

- function: EXPECTED_JOB_STATES
  file: plans.js
  lines: 5331-5331
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5331-5331
  hash: d64a96818934
  with: contractor.js detectDrift

- function: EXPECTED_PAGES
  file: plans.js
  lines: 5493-5493
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5493-5493
  hash: e20047e16f31
  excuse: 'Left out: liteboss does no reindexing.'

- function: EXPIRY_BATCH_SIZE
  file: plans.js
  lines: 3168-3168
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3168-3168
  hash: 86d7550b4433
  go:
    - internal/run/supervisor/monitor.go expiryBatch

- function: FIFTEEN_MINUTES
  file: plans.js
  lines: 16-16
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L16-16
  hash: ee5c0a23b581
  with: QUEUE_DEFAULTS

- function: FIXED_MANAGED_TABLES
  file: plans.js
  lines: 5294-5294
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5294-5294
  hash: 0ea1b0e87885
  with: expectedManagedColumns

- function: FLOW_BATCH_SIZE
  file: plans.js
  lines: 3593-3593
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3593-3593
  hash: 7c4e2999cfce
  go:
    - internal/run/supervisor/navigator.go flowBatch

- function: FORTEEN_DAYS
  file: plans.js
  lines: 17-17
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L17-17
  hash: f64aeeced35a
  with: QUEUE_DEFAULTS

- function: INDEX_STAT_COLUMNS
  file: plans.js
  lines: 5494-5496
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5494-5496
  hash: 42c9aa395cb2
  excuse: 'Left out: liteboss does no reindexing.'

- function: INDEX_WIDTH_JOIN
  file: plans.js
  lines: 5485-5492
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5485-5492
  hash: cac9fbbf93f1
  excuse: 'Left out: liteboss does no reindexing.'

- function: INSTANCE_BEAT
  file: plans.js
  lines: 621-627
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L621-627
  hash: 8e01ae5c2fb8
  with: registerInstance

- function: INSTANCE_COLUMNS
  file: plans.js
  lines: 616-618
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L616-618
  hash: 8ed55fa0e3b7
  with: registerInstance

- function: INSTANCE_DEAD_KEPT
  file: plans.js
  lines: 499-499
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L499-499
  hash: 0dd1116c505a
  go:
    - internal/run/registrar/registrar.go retentionDays

- function: INSTANCE_DEAD_KEPT_PER_NAME
  file: plans.js
  lines: 498-498
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L498-498
  hash: a872430598ba
  go:
    - internal/run/registrar/registrar.go retentionDays

- function: INSTANCE_QUIET_BEATS
  file: plans.js
  lines: 491-491
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L491-491
  hash: 3bc56539d40b
  with: getInstances

- function: INSTANCE_RETENTION_DAYS
  file: plans.js
  lines: 492-492
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L492-492
  hash: 220762c97910
  go:
    - internal/run/registrar/registrar.go retentionDays

- function: INSTANCE_VALUES
  file: plans.js
  lines: 619-620
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L619-620
  hash: 9a9495285373
  with: registerInstance

- function: JOB_COLUMNS_ALL
  file: plans.js
  lines: 912-940
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L912-940
  hash: e080e2dd6c78
  go:
    - internal/front/wire/job.go jobWithMetadataOf
    - queue/job.go

- function: JOB_COLUMNS_MIN
  file: plans.js
  lines: 911-911
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L911-911
  hash: dd06836266d5
  go:
    - internal/front/wire/job.go jobOf

- function: JOB_INSERT_COLUMNS
  file: plans.js
  lines: 2902-2926
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2902-2926
  hash: a4b0b6a92c23
  with: insertJobs

- function: JOB_STATES
  file: plans.js
  lines: 35-42
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L35-42
  hash: 03f2d9ef7ca9
  go:
    - internal/store/job.go State
    - internal/store/job.go State.Final

- function: LATENCY_BINS
  file: plans.js
  lines: 4361-4361
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4361-4361
  hash: d58fdc7162ec
  with: LATENCY_SLOTS

- function: LATENCY_MIN_SECONDS
  file: plans.js
  lines: 4363-4363
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4363-4363
  hash: dfa8729d8e6e
  with: latencyBin

- function: LATENCY_PACK
  file: plans.js
  lines: 4369-4369
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4369-4369
  hash: dae17a67063e
  excuse: It packs two slots into a number, to count them in one pass of SQL. Go counts each job's two slots itself.

- function: LATENCY_SLOTS
  file: plans.js
  lines: 4362-4362
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4362-4362
  hash: f4c518988428
  with: latencyBin

- function: LIVE_STATES
  file: plans.js
  lines: 108-108
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L108-108
  hash: e8b8feab4ac5
  with: getQueueStats

- function: MAX_UUID
  file: plans.js
  lines: 3898-3898
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3898-3898
  hash: 2030388f9f51
  with: cleanupDependencies

- function: MIGRATE_RACE_MESSAGE
  file: plans.js
  lines: 13-13
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L13-13
  hash: 133a275155e8
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: MONITOR_BACKOFF_CAP_SECONDS
  file: plans.js
  lines: 1416-1416
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1416-1416
  hash: 1389e7c16fc5
  excuse: 'Left out: liteboss does not watch vacuuming. It heeds a backoff that pg-boss has set.'

- function: MONITOR_BACKOFF_MAX_SECONDS
  file: plans.js
  lines: 1414-1414
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1414-1414
  hash: 90cb5f7ce0fc
  excuse: 'Left out: liteboss does not watch vacuuming. It heeds a backoff that pg-boss has set.'

- function: MONITOR_PIN_BUDGET_RATIO
  file: plans.js
  lines: 1411-1411
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1411-1411
  hash: 8a415da92ee7
  excuse: 'Left out: liteboss does not watch vacuuming. It heeds a backoff that pg-boss has set.'

- function: PG_ERROR
  file: plans.js
  lines: 5-11
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5-11
  hash: 14f71f9e1708
  with: 'manager.js #rethrowInsertError'

- function: PIN_SECONDS_SQL
  file: plans.js
  lines: 4595-4595
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4595-4595
  hash: 80f5b393296c
  excuse: It has the server time the count. Go times the call.

- function: POLICY_JOB_INDEXES
  file: plans.js
  lines: 5280-5287
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5280-5287
  hash: 9e43af348a93
  with: expectedManagedIndexes

- function: QUEUE_DEFAULTS
  file: plans.js
  lines: 96-105
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L96-105
  hash: 8e0769002bb6
  with: createQueueFunction
  go:
    - internal/run/declare/queues.go withDefaults

- function: QUEUE_POLICIES
  file: plans.js
  lines: 43-50
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L43-50
  hash: 5868a28cf358
  go:
    - internal/store/queue.go Policy

- function: READY_HISTORY_SIZE
  file: plans.js
  lines: 4593-4593
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4593-4593
  hash: f4957db14f1d
  with: cacheQueueStats

- function: REBOUND_TIMESTAMPS_AS_TEXT
  file: plans.js
  lines: 3514-3519
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3514-3519
  hash: c7540934a874
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: REDRIVE_INSERT_COLUMNS
  file: plans.js
  lines: 3730-3732
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3730-3732
  hash: ed3afa3614c4
  with: redriveJobs

- function: REINDEX_DEFAULTS
  file: plans.js
  lines: 5453-5474
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5453-5474
  hash: 5f17ccc215fa
  excuse: 'Left out: liteboss does no reindexing.'

- function: RETAINED_STATES
  file: plans.js
  lines: 110-110
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L110-110
  hash: b42abcb94b16
  with: getQueueStats

- function: SCHEDULE_COLUMNS
  file: plans.js
  lines: 1759-1770
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1759-1770
  hash: 335cdfe7c098
  go:
    - queue/schedule.go toSchedule

- function: SCHEDULE_KINDS
  file: plans.js
  lines: 59-62
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L59-62
  hash: bf994e76dc50
  with: timekeeper.js schedule

- function: SCHEDULE_MISSED_POLICIES
  file: plans.js
  lines: 81-84
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L81-84
  hash: 2db0d2c70d48
  with: timekeeper.js missedPolicy

- function: SCHEDULE_PRECISIONS
  file: plans.js
  lines: 92-95
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L92-95
  hash: 1c1d9ae92191
  with: timekeeper.js schedule

- function: SERVER_VERSION
  file: plans.js
  lines: 122-122
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L122-122
  hash: e53deb2df301
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: SEVEN_DAYS
  file: plans.js
  lines: 18-18
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L18-18
  hash: 156e288fae8f
  with: QUEUE_DEFAULTS

- function: SINGLE_QUOTE_REGEX
  file: plans.js
  lines: 15-15
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L15-15
  hash: 0c6110ed1325
  excuse: It quotes a value into SQL, and our queries bind theirs.

- function: STATS_AGG
  file: plans.js
  lines: 2184-2188
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2184-2188
  hash: c58430309647
  with: getQueueStatsHistoryBucketed

- function: SUBSCRIPTION_COLUMNS
  file: plans.js
  lines: 1880-1885
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1880-1885
  hash: 7ea5d610101e
  with: getSubscriptions

- function: XMIN_HORIZON_QUERY_SOURCES
  file: plans.js
  lines: 5669-5669
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5669-5669
  hash: bba530b50431
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: XMIN_HORIZON_SOURCES
  file: plans.js
  lines: 5647-5668
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5647-5668
  hash: c6cc7b4bf8b5
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: advisoryLock
  file: plans.js
  lines: 4787-4789
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4787-4789
  hash: 1823a451951c
  go:
    - internal/engine/postgres/conn/tx.go Tx.Lock

- function: applyManifestSchema
  file: plans.js
  lines: 5300-5302
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5300-5302
  hash: 527df40636fd
  excuse: It puts the schema's name into schema.json's definitions. liteboss has the server print its own declaration.

- function: attemptFence
  file: plans.js
  lines: 2679-2682
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2679-2682
  hash: dd8f4362a5e9
  with: deleteJobsById

- function: buildFetchParams
  file: plans.js
  lines: 2390-2433
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2390-2433
  hash: 47cdaead0a3a
  with: fetchNextJob

- function: canonicalUuid
  file: plans.js
  lines: 2695-2702
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2695-2702
  hash: ab7f25e393c2
  go:
    - internal/attorney/names.go UUID
    - internal/attorney/names.go isCanonicalUUID

- function: completeJobsUpdate
  file: plans.js
  lines: 2710-2723
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2710-2723
  hash: c0bfb6f3e37a
  with: completeJobs

- function: crashDead
  file: plans.js
  lines: 565-568
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L565-568
  hash: 85339ff7afa3
  go:
    - internal/run/registrar/crashes.go countCrashes

- function: crashSlot
  file: plans.js
  lines: 544-564
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L544-564
  hash: 707a9dd6fdb2
  go:
    - internal/run/registrar/crashes.go streak

- function: createEnumJobState
  file: plans.js
  does: Defines the states of a job, in the order that comparisons rest on.
  lines: 218-231
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L218-231
  hash: 70b54e72ac09
  excuse: On SQLite a state is a number.
  with: create

- function: createIndexJobSourceRoot
  file: plans.js
  does: Indexes dead letters and redriven jobs by the first job of their chain.
  lines: 1336-1338
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1336-1338
  hash: 88577e740582
  excuse: No query reads it, so SQLite leaves it out.
  with: createTableJobCommon

- function: createIndexQueueStatsRetention
  file: plans.js
  lines: 1997-1999
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1997-1999
  hash: 2ef2fa49a158
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: createInline
  file: plans.js
  lines: 192-214
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L192-214
  hash: 82c54e10ec19
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: createQueueForeignKeyJob
  file: plans.js
  does: Requires a job's queue to exist.
  lines: 1251-1254
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1251-1254
  hash: ffe61aa00195
  excuse: On SQLite, Go checks that the queue exists.
  with: createTableJobCommon

- function: createQueueForeignKeyJobDeadLetter
  file: plans.js
  does: Requires a job's dead letter queue to exist.
  lines: 1255-1258
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1255-1258
  hash: c4a4951a415c
  excuse: On SQLite, Go checks that the queue exists.
  with: createTableJobCommon

- function: createSchema
  file: plans.js
  does: Creates the schema if it is missing.
  lines: 215-217
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L215-217
  hash: 6a9d13fd7eca
  excuse: SQLite has no schemas, partitions or migrations.
  with: create

- function: createTableBam
  file: plans.js
  does: Defines the table of commands that migrations leave to run in the background.
  lines: 444-460
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L444-460
  hash: 5e8fdd2cc6d6
  excuse: SQLite has no schemas, partitions or migrations.
  with: create

- function: createTableJobCommon
  file: plans.js
  does: Defines the partition that queues share, with its keys and indexes.
  lines: 942-969
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L942-969
  hash: da4cb1d0955d
  excuse: SQLite has no schemas, partitions or migrations.
  with: create

- function: createTableJobIndexes
  file: plans.js
  lines: 971-993
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L971-993
  hash: a03ac372aa65
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: deleteJobsBatch
  file: plans.js
  lines: 3955-3987
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3955-3987
  hash: a11e9604e2e0
  go:
    - internal/store/engines.go BatchEdge
    - queue/internal/sqlitestore/delete.go

- function: deltaWindowEnd
  file: plans.js
  lines: 4164-4166
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4164-4166
  hash: 78d841a6e820
  go:
    - queue/internal/sqlitestore/counts.go windowEnd

- function: deltaWindowStart
  file: plans.js
  lines: 4167-4169
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4167-4169
  hash: 1823ee6b1b9b
  go:
    - internal/run/stats/record.go measure

- function: expireJobs
  file: plans.js
  lines: 3196-3204
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3196-3204
  hash: 632a23a9b3d8
  go:
    - queue/postgres/fail.go

- function: failJobs
  file: plans.js
  lines: 3219-3224
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3219-3224
  hash: 67fc93e0600a
  go:
    - queue/internal/sqlitestore/fail.go
    - queue/postgres/fail.go

- function: failJobsBody
  file: plans.js
  lines: 3256-3478
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3256-3478
  hash: 048e39f741b5
  go:
    - internal/store/job.go Job.RootID
    - queue/internal/sqlitestore/fail.go
    - queue/internal/sqlitestore/letters.go

- function: functionArgTypes
  file: plans.js
  lines: 5305-5312
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5305-5312
  hash: 758e81efbe90
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: heartbeatLost
  file: plans.js
  lines: 3174-3179
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3174-3179
  hash: b49ac2f2b20c
  with: failJobsByHeartbeat

- function: instanceDead
  file: plans.js
  lines: 501-503
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L501-503
  hash: 943ddd823a40
  with: pruneDeadInstances

- function: isDateTimeString
  file: plans.js
  lines: 2896-2898
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2896-2898
  hash: 28042a413411
  go:
    - internal/pgcompat/starttime/start.go Parse

- function: jobInsertValues
  file: plans.js
  lines: 2927-2956
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2927-2956
  hash: 98fb8d66f9f8
  go:
    - queue/internal/sqlitestore/send.go singletonOn

- function: jobRecordsetColumns
  file: plans.js
  lines: 2963-2987
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2963-2987
  hash: 55283dd993ca
  go:
    - queue/postgres/send.go

- function: jobStartAfter
  file: plans.js
  lines: 2957-2962
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2957-2962
  hash: 031520ffc173
  go:
    - internal/pgcompat/starttime/start.go Parse
    - internal/pgcompat/starttime/start.go Start.Resolve
    - queue/internal/sqlitestore/send.go resolve
    - queue/postgres/send.go resolve

- function: jobTableRunAsyncFunction
  file: plans.js
  does: Defines the stored function that leaves a command for each partition to the background.
  lines: 808-853
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L808-853
  hash: 002a74a29ee4
  excuse: SQLite has no schemas, partitions or migrations.
  with: create

- function: jobTableRunFunction
  file: plans.js
  does: Defines the stored function that runs a command on one partition or on all.
  lines: 780-807
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L780-807
  hash: b465d6b4cdf8
  excuse: SQLite has no schemas, partitions or migrations.
  with: create

- function: jobTableScope
  file: plans.js
  lines: 5514-5518
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5514-5518
  hash: cc12cc03d298
  excuse: 'Left out: liteboss does no reindexing.'

- function: latencyBin
  file: plans.js
  lines: 4378-4383
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4378-4383
  hash: 63419dda7993
  go:
    - internal/run/stats/histogram.go edges
    - internal/run/stats/histogram.go slotOf

- function: latencyCounts
  file: plans.js
  lines: 4387-4392
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4387-4392
  hash: 99c9b8ee8278
  excuse: It packs two slots into a number, to count them in one pass of SQL. Go counts each job's two slots itself.

- function: latencyHistogram
  file: plans.js
  lines: 4400-4405
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4400-4405
  hash: bccf27c2e23a
  go:
    - internal/run/stats/record.go measure
    - queue/internal/sqlitestore/stats.go sparseList

- function: latencySlotOf
  file: plans.js
  lines: 4397-4399
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4397-4399
  hash: 39191484d0ee
  excuse: It packs two slots into a number, to count them in one pass of SQL. Go counts each job's two slots itself.

- function: lockedChildrenCte
  file: plans.js
  lines: 2727-2737
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2727-2737
  hash: cf41e9059740
  with: resolveFlowJobs

- function: manifestSection
  file: plans.js
  lines: 5297-5299
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5297-5299
  hash: 3d160dfb77fe
  with: expectedManagedTables

- function: numericThreshold
  file: plans.js
  lines: 5497-5502
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5497-5502
  hash: bc8c509fc135
  excuse: 'Left out: liteboss does no reindexing.'

- function: pruneDeadInstances
  file: plans.js
  lines: 509-525
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L509-525
  hash: c7a469625523
  with: pruneInstanceLives

- function: queueRowLock
  file: plans.js
  lines: 1585-1587
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1585-1587
  hash: 4ec750e3d4e4
  with: trySetQueueMonitorTime

- function: quoteIdentifier
  file: plans.js
  lines: 5634-5636
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5634-5636
  hash: d9a1dce1a226
  excuse: 'Left out: liteboss does no reindexing.'

- function: recordsetAttemptFence
  file: plans.js
  lines: 2704-2707
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2704-2707
  hash: 363bd28a5054
  with: completeJobsWithOutputs

- function: redriveConflictFailable
  file: plans.js
  lines: 3756-3763
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3756-3763
  hash: bed18a36b8ac
  with: redriveJobs

- function: redriveConflictSet
  file: plans.js
  lines: 3764-3778
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3764-3778
  hash: 5ee7f4b68752
  with: redriveJobs

- function: redriveInsertValues
  file: plans.js
  lines: 3733-3739
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3733-3739
  hash: cbddfe5bc37a
  with: redriveJobs

- function: redriveWhere
  file: plans.js
  lines: 3706-3721
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3706-3721
  hash: 254c61cf9b73
  go:
    - queue/internal/sqlitestore/redrive.go
    - queue/postgres/redrive.go selection

- function: retainedAssignments
  file: plans.js
  lines: 4576-4588
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4576-4588
  hash: adeaf985e41c
  with: cacheQueueStats

- function: retainedOn
  file: plans.js
  lines: 1716-1718
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1716-1718
  hash: fba7c438ffab
  with: deleteJobsById

- function: retentionWindow
  file: plans.js
  lines: 3235-3237
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3235-3237
  hash: df9c20e3648b
  with: resumeJobs

- function: runSeconds
  file: plans.js
  lines: 4374-4374
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4374-4374
  hash: 75eccb97d9f1
  with: getQueueStats

- function: settledCountAndIds
  file: plans.js
  lines: 3229-3231
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3229-3231
  hash: ff51d5db6948
  with: completeJobs

- function: throughputAssignments
  file: plans.js
  lines: 4174-4188
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4174-4188
  hash: 8107e065e0b9
  go:
    - internal/run/stats/record.go
    - internal/run/stats/record.go Record

- function: timedOut
  file: plans.js
  lines: 3169-3173
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3169-3173
  hash: bacf7ea0861c
  with: failJobsByTimeout

- function: top-level
  file: plans.js
  lines: 1-4
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1-4
  hash: f2839d32a01b
  excuse: It holds only imports and exports.

- function: trueUpAnchor
  file: plans.js
  lines: 4214-4216
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4214-4216
  hash: 02b17076bdfd
  go:
    - internal/run/stats/trueup.go revisable

- function: trueUpAnchorAt
  file: plans.js
  lines: 4224-4226
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4224-4226
  hash: 604873d41f97
  go:
    - internal/run/stats/trueup.go revisable

- function: trueUpReach
  file: plans.js
  lines: 4227-4229
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4227-4229
  hash: 2a3cec29a71d
  go:
    - internal/run/stats/trueup.go revisable

- function: trueUpRetentionFloor
  file: plans.js
  lines: 4218-4221
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4218-4221
  hash: 64af6de334ad
  go:
    - internal/run/stats/trueup.go revisable

- function: trueUpSettled
  file: plans.js
  lines: 4254-4274
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4254-4274
  hash: 9aa9770c6df4
  go:
    - internal/run/stats/trueup.go addDeltas
    - internal/run/stats/trueup.go hasLateJobs

- function: trueUpWindows
  file: plans.js
  lines: 4233-4249
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4233-4249
  hash: 65dc9d48a0b5
  go:
    - internal/run/stats/trueup.go revisable

- function: tryAdvisoryLock
  file: plans.js
  lines: 4814-4822
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4814-4822
  hash: 0aef0f1c1298
  go:
    - internal/engine/postgres/conn/tx.go Tx.LockIfFree

- function: trySetQueueTimestamp
  file: plans.js
  lines: 1558-1576
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1558-1576
  hash: c063db20ea08
  with: trySetQueueDeletionTime

- function: trySetTimestamp
  file: plans.js
  lines: 1548-1555
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1548-1555
  hash: 66aa68006b14
  with: trySetFlowTime

- function: unblockChildrenUpdate
  file: plans.js
  lines: 2741-2751
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2741-2751
  hash: edc7eb06b588
  with: resolveFlowJobs

- function: utcIsoText
  file: plans.js
  lines: 2067-2069
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2067-2069
  hash: d495f1fa9124
  excuse: It prints a time as text, since a JavaScript Date would lose the microseconds. Go's time keeps them.

- function: waitSeconds
  file: plans.js
  lines: 4373-4373
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4373-4373
  hash: 8470bcb8a1b5
  with: getQueueStats

- function: walkBatchBound
  file: plans.js
  lines: 3925-3929
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3925-3929
  hash: c4c4fc54034c
  with: deleteJobsBatch
