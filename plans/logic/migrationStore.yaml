- function: assertPartitionMetadata
  file: migrationStore.js
  lines: 10-15
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L10-15
  hash: 6ac34080d703
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: createIndexQueueStatsFn
  file: migrationStore.js
  lines: 1426-1434
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1426-1434
  hash: 31ff8bc4c02d
  excuse: It keeps definitions as each migration had them. liteboss does not migrate, and ports the present ones from plans.js.

- function: createQueueFn
  file: migrationStore.js
  lines: 175-1296
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L175-1296
  hash: 1e1453ed702f
  excuse: It keeps definitions as each migration had them. liteboss does not migrate, and ports the present ones from plans.js.

- function: createQueueNoPartitionFn
  file: migrationStore.js
  lines: 1300-1389
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1300-1389
  hash: 4a0a2901dc37
  excuse: It keeps definitions as each migration had them. liteboss does not migrate, and ports the present ones from plans.js.

- function: createTableQueueStatsFn
  file: migrationStore.js
  lines: 1395-1425
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1395-1425
  hash: 20a2f6150690
  excuse: It keeps definitions as each migration had them. liteboss does not migrate, and ports the present ones from plans.js.

- function: ensureQueueStatsPartitionsFn
  file: migrationStore.js
  lines: 1439-1466
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1439-1466
  hash: 923e97f43c9e
  excuse: It keeps definitions as each migration had them. liteboss does not migrate, and ports the present ones from plans.js.

- function: flatten
  file: migrationStore.js
  lines: 95-99
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L95-99
  hash: 8cd169d43aa1
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: formatJobTable
  file: migrationStore.js
  lines: 18-26
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L18-26
  hash: 8775405b6fe9
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: getAll
  file: migrationStore.js
  lines: 1516-2358
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1516-2358
  hash: 1681b4699bae
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: getAllForConfig
  file: migrationStore.js
  lines: 1508-1510
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1508-1510
  hash: 2c264b7feda4
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: getMinVersion
  file: migrationStore.js
  lines: 1503-1505
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1503-1505
  hash: c1718d97eb98
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: inlineAsyncCommand
  file: migrationStore.js
  lines: 31-62
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L31-62
  hash: 9658edfca522
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: jobTableFormatFn
  file: migrationStore.js
  lines: 1471-1500
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1471-1500
  hash: 31cdd59b7a3e
  excuse: It keeps definitions as each migration had them. liteboss does not migrate, and ports the present ones from plans.js.

- function: migrate
  file: migrationStore.js
  lines: 171-174
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L171-174
  hash: e0be1882fef4
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: migrateCommands
  file: migrationStore.js
  lines: 128-167
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L128-167
  hash: 55168c99a0af
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: migration26
  file: migrationStore.js
  lines: 1518-1529
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1518-1529
  hash: 349947e321a5
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the exclusive policy's index.

- function: migration27
  file: migrationStore.js
  lines: 1530-1671
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1530-1671
  hash: f9afcfc67245
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is groups, the bam table and the functions that reach every partition.

- function: migration28
  file: migrationStore.js
  lines: 1672-1694
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1672-1694
  hash: fb06c3a7bb78
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the key_strict_fifo policy's index and check.

- function: migration29
  file: migrationStore.js
  lines: 1695-1713
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1695-1713
  hash: 56c5fd27df43
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the warning table.

- function: migration30
  file: migrationStore.js
  lines: 1714-1730
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1714-1730
  hash: c4a00ef02cfb
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the heartbeat columns.

- function: migration31
  file: migrationStore.js
  lines: 1731-1769
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1731-1769
  hash: c66af95e2213
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the columns and the table of flows.

- function: migration32
  file: migrationStore.js
  lines: 1770-1786
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1770-1786
  hash: e88320403a59
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is a queue's notify, failed_count and ready_count.

- function: migration33
  file: migrationStore.js
  lines: 1787-1842
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1787-1842
  hash: a935b16a0328
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is flow_on and the index of blocking jobs.

- function: migration34
  file: migrationStore.js
  lines: 1843-1861
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1843-1861
  hash: e67b1e7bb71a
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is a dead letter's source columns.

- function: migration35
  file: migrationStore.js
  lines: 1862-1889
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1862-1889
  hash: 098d63be6642
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the queue_stats table and ready_history.

- function: migration36
  file: migrationStore.js
  lines: 1890-1906
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1890-1906
  hash: a013b7b00e14
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the default of bam.created_on.

- function: migration37
  file: migrationStore.js
  lines: 1907-1920
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1907-1920
  hash: 72620e1e1378
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is a stricter job_table_format.

- function: migration38
  file: migrationStore.js
  lines: 1921-1953
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1921-1953
  hash: fde1e9847526
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the index of each FIFO key's first job.

- function: migration39
  file: migrationStore.js
  lines: 1954-1964
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1954-1964
  hash: 60fdb9844256
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is reindex_on.

- function: migration40
  file: migrationStore.js
  lines: 1965-2018
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L1965-2018
  hash: 6be7281452d0
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the monitor's claim and backoff columns, and the fetch's index.

- function: migration41
  file: migrationStore.js
  lines: 2019-2072
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2019-2072
  hash: fe41325fa0a1
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is a schedule's kind, last_job_id and default zone.

- function: migration42
  file: migrationStore.js
  lines: 2074-2097
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2074-2097
  hash: fcf21f891b23
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is job_now.

- function: migration43
  file: migrationStore.js
  lines: 2098-2166
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2098-2166
  hash: bb92a055c29e
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the throughput columns, source_output and source_root_id.

- function: migration44
  file: migrationStore.js
  lines: 2167-2233
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2167-2233
  hash: 676aa1a8f92c
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the instance table, the histograms, blocked_count and trace_context.

- function: migration45
  file: migrationStore.js
  lines: 2234-2269
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2234-2269
  hash: 1cffbc41dd90
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is upsert_by_key and its index.

- function: migration46
  file: migrationStore.js
  lines: 2270-2334
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2270-2334
  hash: 94d11327f427
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is the retained count and four indexes.

- function: migration47
  file: migrationStore.js
  lines: 2335-2345
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2335-2345
  hash: 80b64eec34b1
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is a schedule's sent_on.

- function: migration48
  file: migrationStore.js
  lines: 2346-2356
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2346-2356
  hash: 42ace7923a68
  excuse: liteboss does not migrate. queries/postgres/schema declares the outcome, which is a queue's paused_on.

- function: next
  file: migrationStore.js
  lines: 119-124
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L119-124
  hash: 0e3ff3095eaa
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: renderAsyncCommand
  file: migrationStore.js
  lines: 63-94
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L63-94
  hash: 9fe873ff7227
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: rollback
  file: migrationStore.js
  lines: 100-118
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L100-118
  hash: 56b2cb76432e
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: top-level
  file: migrationStore.js
  lines: 2-2359
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/migrationStore.js#L2-2359
  hash: 4dd09b5500cf
  excuse: It holds only imports and exports.
