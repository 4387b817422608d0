- function: BUN_SERVER_ERROR
  file: adapters/bun.js
  lines: 12-12
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/bun.js#L12-12
  hash: ccdaae0850b9
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: STARTS_TRANSACTION
  file: adapters/bun.js
  lines: 6-6
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/bun.js#L6-6
  hash: 51f665cc4cd7
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: fromBunSql
  file: adapters/bun.js
  lines: 31-60
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/bun.js#L31-60
  hash: bd7a89b00836
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: runReserved
  file: adapters/bun.js
  lines: 61-69
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/bun.js#L61-69
  hash: 48bee0e9edb5
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: top-level
  file: adapters/bun.js
  lines: 1-1
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/bun.js#L1-1
  hash: 2241ad479581
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: unwrapBunResult
  file: adapters/bun.js
  lines: 74-79
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/bun.js#L74-79
  hash: 28e02afe0b4d
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: withSqlState
  file: adapters/bun.js
  lines: 80-86
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/bun.js#L80-86
  hash: 3f85eed50db2
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
