- function: LEADER_CHANGED_MESSAGE
  file: adapters/pglite.js
  lines: 4-4
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/pglite.js#L4-4
  hash: e400c9d1fbfa
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: fromPglite
  file: adapters/pglite.js
  lines: 16-155
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/pglite.js#L16-155
  hash: bed943f93cf8
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: isLeaderChange
  file: adapters/pglite.js
  lines: 5-7
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/pglite.js#L5-7
  hash: 8ca945caa1a4
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
