- function: fromKysely
  file: adapters/kysely.js
  lines: 8-20
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/kysely.js#L8-20
  hash: 443038f89b96
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
