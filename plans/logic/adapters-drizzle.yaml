- function: buildQuery
  file: adapters/drizzle.js
  lines: 45-70
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/drizzle.js#L45-70
  hash: c0ac8ee058cf
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: fromDrizzle
  file: adapters/drizzle.js
  lines: 20-28
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/drizzle.js#L20-28
  hash: 2a587e8c5c0d
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: top-level
  file: adapters/drizzle.js
  lines: 1-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/drizzle.js#L1-2
  hash: 1a728d66488d
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
