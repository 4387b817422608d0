- function: fromPrisma
  file: adapters/prisma.js
  lines: 8-16
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/adapters/prisma.js#L8-16
  hash: 32647f7d3a35
  excuse: It adapts a JavaScript database library. Go's share *sql.Tx.
