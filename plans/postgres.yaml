- function: assertMigration
  file: plans.js
  does: Fails a migration's transaction if the schema is already at the target version.
  lines: 4823-4826
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4823-4826
  hash: 4afa1b3f8f1c
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: bamCommandIndexName
  file: plans.js
  does: Reads an index's name out of the command that builds it.
  lines: 5272-5275
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5272-5275
  hash: 9886242faa77
  excuse: SQLite has no background index builds.
  go:
    - internal/engine/postgres/schema/drift.go comparison.readExpectations

- function: bamCommandTag
  file: plans.js
  does: Labels a background command with its id, so that it can be found and cancelled.
  lines: 5199-5201
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5199-5201
  hash: 7ba03b8222a3
  excuse: 'Left out: liteboss runs no background migrations.'

- function: bamEntryExists
  file: plans.js
  does: Tells whether a background command exists.
  lines: 5248-5250
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5248-5250
  hash: 0caf24a16508
  excuse: 'Left out: liteboss runs no background migrations.'

- function: bamHealDrop
  file: plans.js
  does: Drops the invalid index that an interrupted build left.
  lines: 5128-5133
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5128-5133
  hash: 65378e48be4b
  excuse: 'Left out: liteboss runs no background migrations.'

- function: bamHealProbe
  file: plans.js
  does: Tells whether a build's index exists, and whether it is valid.
  lines: 5142-5153
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5142-5153
  hash: 7586d959758f
  excuse: 'Left out: liteboss runs no background migrations.'

- function: buildReindexCommands
  file: plans.js
  does: Lists the commands that drop leftovers and rebuild some indexes.
  lines: 5811-5818
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5811-5818
  hash: e070208be2a2
  excuse: 'Left out: liteboss does no reindexing.'

- function: cancelBamCommand
  file: plans.js
  does: Cancels the server process that is running a background command.
  lines: 5209-5218
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5209-5218
  hash: 60d43c57c549
  excuse: 'Left out: liteboss runs no background migrations.'

- function: claimBamCommand
  file: plans.js
  does: Claims the next background command, under an advisory lock.
  lines: 4979-4982
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4979-4982
  hash: d1dd220147c5
  excuse: 'Left out: liteboss runs no background migrations.'

- function: clockFunctionIsOverridden
  file: plans.js
  does: Tells whether job_now's source is the one that a test clock installs.
  lines: 280-282
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L280-282
  hash: 0e9d084ed9e0
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: clockOverrideBody
  file: plans.js
  does: Gives the body of a job_now that reads a test clock.
  lines: 254-256
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L254-256
  hash: 951c6958902a
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: clockTable
  file: plans.js
  does: Names the table that holds a test clock's time.
  lines: 249-251
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L249-251
  hash: 05522decdc95
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: createClockFunction
  file: plans.js
  does: Defines job_now, the clock that every statement reads.
  lines: 291-301
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L291-301
  hash: 7edce435231d
  excuse: SQLite's queries take the time as a parameter.
  with: create

- function: currentDatabase
  file: plans.js
  does: Reads the name of the connection's database.
  lines: 1635-1637
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1635-1637
  hash: 325b5700bd21
  excuse: SQLite has no server, and so no databases or schemas to name.
  go:
    - internal/engine/postgres/conn/db.go DB.Namespace

- function: disableClockOverride
  file: plans.js
  does: Has a session read the real clock again.
  lines: 260-262
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L260-262
  hash: 8b4ad96956b8
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: dropIndexConcurrently
  file: plans.js
  does: Drops an index without blocking writes.
  lines: 5798-5800
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5798-5800
  hash: c3ec22f671fc
  excuse: 'Left out: liteboss does no reindexing.'

- function: dropOldQueueStatsPartitions
  file: plans.js
  does: Drops the daily partitions of snapshots that are past their retention.
  lines: 2035-2063
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2035-2063
  hash: 9a17eeaa5e33
  excuse: SQLite has no partitions.
  go:
    - internal/engine/postgres/schema/install.go DropHistoryDays

- function: enableClockOverride
  file: plans.js
  does: Has a session read the test clock.
  lines: 257-259
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L257-259
  hash: 25452c252642
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: ensureQueueStatsPartitions
  file: plans.js
  does: Creates today's and tomorrow's partitions for snapshots, if they are missing.
  lines: 2007-2034
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2007-2034
  hash: 28399e058a0b
  excuse: SQLite has no partitions.
  go:
    - internal/engine/postgres/schema/install.go AddHistoryDays

- function: expectedManagedColumns
  file: plans.js
  does: Lists the columns that the drift check expects.
  lines: 5347-5374
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5347-5374
  hash: 02f431112329
  go:
    - internal/engine/postgres/schema/declared.go

- function: expectedManagedConstraints
  file: plans.js
  does: Lists the constraints that the drift check expects.
  lines: 5379-5389
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5379-5389
  hash: ff7bfc24c499
  go:
    - internal/engine/postgres/schema/declared.go

- function: expectedManagedFunctions
  file: plans.js
  does: Lists the stored functions that the drift check expects.
  lines: 5395-5407
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5395-5407
  hash: d0f4571c70f4
  go:
    - internal/engine/postgres/schema/declared.go

- function: expectedManagedIndexes
  file: plans.js
  does: Lists the indexes that the drift check expects, those of each queue's partition too.
  lines: 5414-5441
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5414-5441
  hash: 78faaadffdd6
  go:
    - internal/engine/postgres/schema/catalog.go table.partitionFor

- function: expectedManagedTables
  file: plans.js
  does: Lists the tables that the drift check expects.
  lines: 5334-5340
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5334-5340
  hash: 02636d166e7e
  go:
    - internal/engine/postgres/schema/declared.go

- function: getBamEntries
  file: plans.js
  does: Lists a page of the background commands.
  lines: 5237-5247
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5237-5247
  hash: a9fd05595a0b
  excuse: 'Left out: liteboss runs no background migrations.'

- function: getBamStatus
  file: plans.js
  does: Counts the background commands by status.
  lines: 5227-5234
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5227-5234
  hash: eb51769b4d97
  excuse: SQLite has no background index builds.
  go:
    - internal/engine/postgres/schema/builds.go BamStatus

- function: getBloatedIndexes
  file: plans.js
  does: Lists the job indexes that are far larger than their entries need.
  lines: 5535-5568
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5535-5568
  hash: db3148270372
  excuse: 'Left out: liteboss does no reindexing.'

- function: getClockFunctionSource
  file: plans.js
  does: Reads job_now's source from the catalog.
  lines: 267-275
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L267-275
  hash: 5a8b74de2116
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: getIncompleteBamCommands
  file: plans.js
  does: Lists the background commands that have not completed.
  lines: 5267-5269
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5267-5269
  hash: cef175e391a3
  excuse: SQLite has no background index builds.
  go:
    - internal/engine/postgres/schema/drift.go comparison.readExpectations

- function: getJobIndexes
  file: plans.js
  does: Lists the valid indexes of the job tables, with their sizes.
  lines: 5573-5591
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5573-5591
  hash: c15d4cc7848b
  excuse: 'Left out: liteboss does no reindexing.'

- function: getJobTableGarbage
  file: plans.js
  does: Reads each job table's dead rows and autovacuum settings.
  lines: 5771-5793
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5771-5793
  hash: 90715454f87b
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: getManagedQueuePartitions
  file: plans.js
  does: Lists the table and the policy of each partitioned queue, for the drift check.
  lines: 5262-5264
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5262-5264
  hash: 25a418689d66
  excuse: SQLite has no partitions.
  go:
    - internal/engine/postgres/schema/drift.go comparison.readExpectations

- function: getNextBamCommand
  file: plans.js
  does: Marks the next background command that may run as in progress, and returns it.
  lines: 4983-5121
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4983-5121
  hash: ba054883d621
  excuse: 'Left out: liteboss runs no background migrations.'

- function: getPartitionedQueueTables
  file: plans.js
  does: Lists the table and the policy of each partitioned queue, for a migration.
  lines: 2384-2386
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2384-2386
  hash: f6e6a43ef989
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: getReindexLeftovers
  file: plans.js
  does: Lists the invalid indexes that an interrupted reindex left.
  lines: 5598-5630
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5598-5630
  hash: 5fa30df0b0f5
  excuse: 'Left out: liteboss does no reindexing.'

- function: getSchemaCaseVariants
  file: plans.js
  does: Finds installations in schemas whose names differ from this one's only in case.
  lines: 2374-2383
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2374-2383
  hash: 619f2b04cafe
  excuse: SQLite has no server, and so no databases or schemas to name.
  go:
    - internal/engine/postgres/schema/install.go CheckCase

- function: getTime
  file: plans.js
  does: Reads the database's clock.
  lines: 1909-1911
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1909-1911
  hash: 715f8c164e41
  excuse: On SQLite the time is the process's.
  go:
    - internal/engine/postgres/conn/tx.go Tx.Time
    - queue/internal/sqlitestore/claims.go tables.Now
    - queue/postgres/claims.go tables.Now

- function: getVersion
  file: plans.js
  does: Reads the installed schema's version.
  lines: 2360-2362
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2360-2362
  hash: 4fd831dd7849
  excuse: 'SQLite''s tables have no version: they are rebuilt to a declaration.'
  go:
    - internal/engine/postgres/schema/install.go CheckVersion

- function: getXminHorizon
  file: plans.js
  does: Finds what keeps a vacuum from removing dead rows.
  lines: 5682-5746
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5682-5746
  hash: 8d12e1b53eae
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: isConcurrentIndexCommand
  file: plans.js
  does: Tells whether a command builds or drops an index concurrently.
  lines: 5194-5196
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5194-5196
  hash: dafbdf99c91c
  excuse: 'Left out: liteboss runs no background migrations.'

- function: jobCommonExists
  file: plans.js
  does: Tells whether the partition that queues share exists.
  lines: 5258-5260
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5258-5260
  hash: f15a38bf1ee3
  excuse: It tells a partitioned schema from CockroachDB's. On Postgres ours is always partitioned.

- function: jobTableFormatFunction
  file: plans.js
  does: Defines the stored function that aims a command on the job table at one partition.
  lines: 764-779
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L764-779
  hash: b951c16b867d
  excuse: SQLite has no schemas, partitions or migrations.
  with: create

- function: reindexIndex
  file: plans.js
  does: Rebuilds an index without blocking writes.
  lines: 5795-5797
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5795-5797
  hash: 50202a3a3a45
  excuse: 'Left out: liteboss does no reindexing.'

- function: releaseBamCommand
  file: plans.js
  does: Hands back the claim on a background command that never ran.
  lines: 5160-5179
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5160-5179
  hash: 396a38c55fd4
  excuse: 'Left out: liteboss runs no background migrations.'

- function: restoreClockFunction
  file: plans.js
  does: Puts back the real job_now, and drops the test clock's table.
  lines: 285-290
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L285-290
  hash: 6e4d85a3db85
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: setBamCompleted
  file: plans.js
  does: Marks a background command completed.
  lines: 5180-5189
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5180-5189
  hash: aca56d519452
  excuse: 'Left out: liteboss runs no background migrations.'

- function: setBamFailed
  file: plans.js
  does: Marks a background command failed, with its error.
  lines: 5219-5226
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5219-5226
  hash: 0420d457aa18
  excuse: 'Left out: liteboss runs no background migrations.'

- function: setMonitorBackoff
  file: plans.js
  does: Puts off the next count of jobs after a slow one, to make room for autovacuum.
  lines: 1445-1473
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1445-1473
  hash: fcb8e3100af6
  excuse: 'Left out: liteboss does not watch vacuuming. It heeds a backoff that pg-boss has set.'

- function: setVersion
  file: plans.js
  does: Records the schema's version after a migration.
  lines: 2363-2365
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2363-2365
  hash: ea615987d511
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: trySetBamTime
  file: plans.js
  does: Claims the pass over background commands, if its interval has gone by.
  lines: 1525-1527
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1525-1527
  hash: 0898e722477d
  excuse: 'Left out: liteboss runs no background migrations.'

- function: trySetReindexTime
  file: plans.js
  does: Claims the pass over bloated indexes, if its interval has gone by.
  lines: 1531-1533
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1531-1533
  hash: 0feb3f8e6f50
  excuse: 'Left out: liteboss does no reindexing.'

- function: uninstall
  file: plans.js
  does: Drops the schema's functions, tables and type.
  lines: 5318-5328
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L5318-5328
  hash: 206e13afbaa5
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: versionTableExists
  file: plans.js
  does: Tells whether the schema holds an installation.
  lines: 2366-2368
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2366-2368
  hash: 7c972b15b5d0
  excuse: 'SQLite''s tables have no version: they are rebuilt to a declaration.'
  go:
    - internal/engine/postgres/schema/install.go IsInstalled
