- function: cmdCreate
  file: cli.js
  lines: 249-273
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L249-273
  hash: 27f967c97733
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: cmdDoctor
  file: cli.js
  lines: 379-575
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L379-575
  hash: 9baa5842fb17
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: cmdMigrate
  file: cli.js
  lines: 274-349
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L274-349
  hash: aa4c4ae5ccab
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: cmdPlans
  file: cli.js
  lines: 673-728
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L673-728
  hash: b61c99c07a96
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: cmdReindex
  file: cli.js
  lines: 579-672
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L579-672
  hash: c09950ee6412
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: cmdRollback
  file: cli.js
  lines: 350-378
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L350-378
  hash: cc0eb8c103eb
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: cmdVersion
  file: cli.js
  lines: 225-248
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L225-248
  hash: b04bf5aee1c8
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: createDb
  file: cli.js
  lines: 191-195
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L191-195
  hash: bbe35b62fdef
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: getConnectionConfig
  file: cli.js
  lines: 109-130
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L109-130
  hash: 87dc742a68a1
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: getPartitionTables
  file: cli.js
  lines: 208-216
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L208-216
  hash: 73fa0d803643
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: getSchemaVersion
  file: cli.js
  lines: 217-224
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L217-224
  hash: 6371cf519bbd
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: loadConfigFile
  file: cli.js
  lines: 78-101
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L78-101
  hash: fd42583f3507
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: main
  file: cli.js
  lines: 729-771
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L729-771
  hash: ce7830080bcd
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: parseCliArgs
  file: cli.js
  lines: 152-190
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L152-190
  hash: 1d5e7d13160a
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: printHelp
  file: cli.js
  lines: 12-77
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L12-77
  hash: 988e381e1939
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: resolveBackendConfig
  file: cli.js
  lines: 134-151
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L134-151
  hash: d71a80944d51
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: schemaVersion
  file: cli.js
  lines: 11-11
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L11-11
  hash: f7bfc22748ea
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: top-level
  file: cli.js
  lines: 2-772
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L2-772
  hash: abee282cbc59
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.

- function: tryGetConnectionConfig
  file: cli.js
  lines: 198-204
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/cli.js#L198-204
  hash: 7cfbaa4cf1e7
  excuse: It is pg-boss's command, which installs, migrates and reindexes a schema. The liteboss command is an addition.
