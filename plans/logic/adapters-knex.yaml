- function: fromKnex
  file: adapters/knex.js
  lines: 8-24
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/knex.js#L8-24
  hash: c985f40b0add
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: top-level
  file: adapters/knex.js
  lines: 1-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/knex.js#L1-2
  hash: b82ba59831f0
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
