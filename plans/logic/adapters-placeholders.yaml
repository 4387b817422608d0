- function: ARRAY_CAST
  file: adapters/placeholders.js
  lines: 29-29
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/placeholders.js#L29-29
  hash: ae91a904808d
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: expandArrayParams
  file: adapters/placeholders.js
  lines: 40-52
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/placeholders.js#L40-52
  hash: fc71142ff350
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.

- function: parsePlaceholders
  file: adapters/placeholders.js
  lines: 10-24
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/placeholders.js#L10-24
  hash: 28aea12a1262
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
