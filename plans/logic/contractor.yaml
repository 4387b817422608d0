- function: BARE_LOWER_IDENTIFIER_REGEX
  file: contractor.js
  lines: 9-9
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L9-9
  hash: c57ea51600ed
  with: assertNoSchemaCaseVariant

- function: Contractor
  file: contractor.js
  lines: 31-291
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L31-291
  hash: 1cf0845476c1
  excuse: It holds the configuration and the migrations. In Go each engine installs its own schema.

- function: Contractor.schemaVersion
  file: contractor.js
  lines: 75-78
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L75-78
  hash: fcdd89c0a487
  go:
    - queue/boss.go Boss.SchemaVersion
    - queue/internal/sqlitestore/schema.go database.StoredVersion
    - queue/postgres/database.go database.StoredVersion

- function: assertNoSchemaCaseVariant
  file: contractor.js
  lines: 103-128
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L103-128
  hash: e784bb07f9ba
  go:
    - internal/engine/postgres/conn/schema.go Spell
    - internal/engine/postgres/schema/install.go CheckCase

- function: check
  file: contractor.js
  lines: 255-264
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L255-264
  hash: 1844fc5fc386
  go:
    - internal/engine/postgres/schema/install.go CheckVersion
    - internal/store/store.go NotInstalled
    - queue/internal/sqlitestore/schema.go database.Open

- function: constructionPlans
  file: contractor.js
  lines: 32-43
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L32-43
  hash: e585f3d2bcd1
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: constructor
  file: contractor.js
  lines: 62-74
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L62-74
  hash: f24850666731
  excuse: It holds the configuration and the migrations. In Go each engine installs its own schema.

- function: create
  file: contractor.js
  lines: 265-273
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L265-273
  hash: 0a8350509608
  go:
    - internal/engine/postgres/schema/install.go Install

- function: detectClockOverride
  file: contractor.js
  lines: 243-251
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L243-251
  hash: 9b4c0f2568ce
  excuse: Only pg-boss's command calls it, to undo a test clock that was left in the database. liteboss leaves none.

- function: detectDrift
  file: contractor.js
  lines: 132-232
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L132-232
  hash: 5a84b3b6b3eb
  go:
    - internal/engine/postgres/schema/catalog.go
    - internal/engine/postgres/schema/drift.go DetectDrift
    - queue/internal/sqlitestore/schema.go database.DetectDrift
    - queue/postgres/database.go database.DetectDrift

- function: installConfig
  file: contractor.js
  lines: 24-30
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L24-30
  hash: 703d6e36203a
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: isInstalled
  file: contractor.js
  lines: 79-82
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L79-82
  hash: ca24587f2397
  go:
    - internal/engine/postgres/schema/install.go IsInstalled
    - queue/boss.go Boss.IsInstalled
    - queue/internal/sqlitestore/schema.go database.IsInstalled
    - queue/postgres/database.go database.IsInstalled

- function: migrate
  file: contractor.js
  lines: 274-282
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L274-282
  hash: 1a236fbd864f
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: migrationPlans
  file: contractor.js
  lines: 44-50
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L44-50
  hash: d2b477aa30d6
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: next
  file: contractor.js
  lines: 283-286
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L283-286
  hash: 089fb27ea956
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: planConfig
  file: contractor.js
  lines: 15-19
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L15-19
  hash: 30701e539a3c
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: restoreClockFunction
  file: contractor.js
  lines: 252-254
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L252-254
  hash: 5ced1f843a79
  excuse: Only pg-boss's command calls it, to undo a test clock that was left in the database. liteboss leaves none.

- function: rollback
  file: contractor.js
  lines: 287-290
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L287-290
  hash: 150dc13f7118
  excuse: 'Left out: liteboss does not migrate. On Postgres pg-boss''s command does, and SQLite''s tables are rebuilt to a declaration.'

- function: rollbackPlans
  file: contractor.js
  lines: 55-58
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L55-58
  hash: 3f66463a0554
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: schemaVersion
  file: contractor.js
  lines: 7-7
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L7-7
  hash: f7bfc22748ea
  with: check

- function: start
  file: contractor.js
  lines: 83-95
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L83-95
  hash: 42d0e5f97505
  excuse: It refuses an earlier schema on Postgres, where pg-boss migrates it.
  go:
    - queue/internal/sqlitestore/schema.go database.Open
    - queue/postgres/database.go database.Open
    - queue/postgres/database.go database.install

- function: top-level
  file: contractor.js
  lines: 1-292
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L1-292
  hash: 53894bd6780e
  excuse: It holds only imports and exports.

- function: uninstallPlans
  file: contractor.js
  lines: 51-54
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/contractor.js#L51-54
  hash: a8f215f47b52
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'
