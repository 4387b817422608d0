- function: assertMigration
  file: plans.js
  lines: 4823-4826
  hash: ad01031b4439
  excuse: Postgres only. It serves versioned migrations, and SQLite's schema is a declaration that Start repairs.

- function: bamCommandIndexName
  file: plans.js
  lines: 5272-5275
  hash: bb602dc3095a
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: bamCommandTag
  file: plans.js
  lines: 5199-5201
  hash: fb36185d5c68
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: bamEntryExists
  file: plans.js
  lines: 5248-5250
  hash: e4af33467088
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: bamHealDrop
  file: plans.js
  lines: 5128-5133
  hash: 031066be2cff
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: bamHealProbe
  file: plans.js
  lines: 5142-5153
  hash: a0e225bbe3bb
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: buildReindexCommands
  file: plans.js
  lines: 5811-5818
  hash: f1d4a27c2ac6
  excuse: Postgres only. It finds or rebuilds bloated indexes.

- function: cancelBamCommand
  file: plans.js
  lines: 5209-5218
  hash: f8eb65749947
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: claimBamCommand
  file: plans.js
  lines: 4979-4982
  hash: 374a7d638920
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: clockFunctionIsOverridden
  file: plans.js
  lines: 280-282
  hash: a649a4ac5a1d
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: clockOverrideBody
  file: plans.js
  lines: 254-256
  hash: 061c2632f57f
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: clockTable
  file: plans.js
  lines: 249-251
  hash: f158ed0c3614
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: createClockFunction
  file: plans.js
  lines: 291-301
  hash: f00291f62612
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: currentDatabase
  file: plans.js
  lines: 1635-1637
  hash: 07dab6ddd1c6
  excuse: Postgres only. It names the database of a connection.

- function: disableClockOverride
  file: plans.js
  lines: 260-262
  hash: 904fd3e3c6f3
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: dropIndexConcurrently
  file: plans.js
  lines: 5798-5800
  hash: e197d8f44116
  excuse: Postgres only. It finds or rebuilds bloated indexes.

- function: dropOldQueueStatsPartitions
  file: plans.js
  lines: 2035-2063
  hash: 35e86a25a49b
  excuse: Postgres only. It manages table partitions.

- function: enableClockOverride
  file: plans.js
  lines: 257-259
  hash: a4126de790cd
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: ensureQueueStatsPartitions
  file: plans.js
  lines: 2007-2034
  hash: 57851896cdce
  excuse: Postgres only. It manages table partitions.

- function: expectedManagedColumns
  file: plans.js
  lines: 5347-5374
  hash: b86551f45702
  excuse: Postgres only. It describes Postgres's catalog, to detect drift.

- function: expectedManagedConstraints
  file: plans.js
  lines: 5379-5389
  hash: 134fca9605b0
  excuse: Postgres only. It describes Postgres's catalog, to detect drift.

- function: expectedManagedFunctions
  file: plans.js
  lines: 5395-5407
  hash: 74e01cb2123f
  excuse: Postgres only. It describes Postgres's catalog, to detect drift.

- function: expectedManagedIndexes
  file: plans.js
  lines: 5414-5441
  hash: e07feba288f7
  excuse: Postgres only. It describes Postgres's catalog, to detect drift.

- function: expectedManagedTables
  file: plans.js
  lines: 5334-5340
  hash: 6511306770ab
  excuse: Postgres only. It describes Postgres's catalog, to detect drift.

- function: getBamEntries
  file: plans.js
  lines: 5237-5247
  hash: 93cb6c55957d
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: getBamStatus
  file: plans.js
  lines: 5227-5234
  hash: c41c84ac3561
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: getBloatedIndexes
  file: plans.js
  lines: 5535-5568
  hash: 3b6b248c2b11
  excuse: Postgres only. It finds or rebuilds bloated indexes.

- function: getClockFunctionSource
  file: plans.js
  lines: 267-275
  hash: 68d5ba19ccf0
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: getIncompleteBamCommands
  file: plans.js
  lines: 5267-5269
  hash: 924a4e52ad94
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: getJobIndexes
  file: plans.js
  lines: 5573-5591
  hash: cd21f8cfd978
  excuse: Postgres only. It finds or rebuilds bloated indexes.

- function: getJobTableGarbage
  file: plans.js
  lines: 5771-5793
  hash: 67c72c91b5b2
  excuse: Postgres only. It watches or makes room for autovacuum.

- function: getManagedQueuePartitions
  file: plans.js
  lines: 5262-5264
  hash: 94698aa84271
  excuse: Postgres only. It manages table partitions.

- function: getNextBamCommand
  file: plans.js
  lines: 4983-5121
  hash: 1a4d839c5de3
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: getPartitionedQueueTables
  file: plans.js
  lines: 2384-2386
  hash: 2ada69245cb9
  excuse: Postgres only. It manages table partitions.

- function: getReindexLeftovers
  file: plans.js
  lines: 5598-5630
  hash: 66336a909d14
  excuse: Postgres only. It finds or rebuilds bloated indexes.

- function: getSchemaCaseVariants
  file: plans.js
  lines: 2374-2383
  hash: ae990f2be7c8
  excuse: Postgres only. It serves versioned migrations, and SQLite's schema is a declaration that Start repairs.

- function: getTime
  file: plans.js
  lines: 1909-1911
  hash: 94cdf6a7b3ef
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: getVersion
  file: plans.js
  lines: 2360-2362
  hash: e36b8cef0967
  excuse: Postgres only. It serves versioned migrations, and SQLite's schema is a declaration that Start repairs.

- function: getXminHorizon
  file: plans.js
  lines: 5682-5746
  hash: 02793a399886
  excuse: Postgres only. It watches or makes room for autovacuum.

- function: isConcurrentIndexCommand
  file: plans.js
  lines: 5194-5196
  hash: a23b41c60b39
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: jobCommonExists
  file: plans.js
  lines: 5258-5260
  hash: 31240a0b92b9
  excuse: Postgres only. It manages table partitions.

- function: jobTableFormatFunction
  file: plans.js
  lines: 764-779
  hash: ac2f56cfeda5
  excuse: Postgres only. It manages table partitions.

- function: reindexIndex
  file: plans.js
  lines: 5795-5797
  hash: 6cdc48032c51
  excuse: Postgres only. It finds or rebuilds bloated indexes.

- function: releaseBamCommand
  file: plans.js
  lines: 5160-5179
  hash: f6e4fb8fdd14
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: restoreClockFunction
  file: plans.js
  lines: 285-290
  hash: 2ae2e6fd04d6
  excuse: Postgres only. It serves the database's clock, and SQLite's queries take the time as a parameter.

- function: setBamCompleted
  file: plans.js
  lines: 5180-5189
  hash: 5e9505e90714
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: setBamFailed
  file: plans.js
  lines: 5219-5226
  hash: 4a886dcf8261
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: setMonitorBackoff
  file: plans.js
  lines: 1445-1473
  hash: 81c18f396b34
  excuse: Postgres only. It watches or makes room for autovacuum.

- function: setVersion
  file: plans.js
  lines: 2363-2365
  hash: 82fe02bb6ea2
  excuse: Postgres only. It serves versioned migrations, and SQLite's schema is a declaration that Start repairs.

- function: trySetBamTime
  file: plans.js
  lines: 1525-1527
  hash: c93afddb4063
  excuse: Postgres only. It serves the index builds that migrations run in the background.

- function: trySetReindexTime
  file: plans.js
  lines: 1531-1533
  hash: 81b92f179761
  excuse: Postgres only. It finds or rebuilds bloated indexes.

- function: uninstall
  file: plans.js
  lines: 5318-5328
  hash: 0e765df8477a
  excuse: Postgres only. It serves versioned migrations, and SQLite's schema is a declaration that Start repairs.

- function: versionTableExists
  file: plans.js
  lines: 2366-2368
  hash: e0ee12fedc5f
  excuse: Postgres only. It serves versioned migrations, and SQLite's schema is a declaration that Start repairs.
