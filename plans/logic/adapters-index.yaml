- function: top-level
  file: adapters/index.js
  lines: 1-6
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/index.js#L1-6
  hash: 62a4a1d537d4
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
