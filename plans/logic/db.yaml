- function: DEFAULT_LISTEN_HEARTBEAT_INTERVAL_MS
  file: db.js
  lines: 9-9
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L9-9
  hash: d79b9cf637e6
  with: listen

- function: DEFAULT_LISTEN_HEARTBEAT_TIMEOUT_MS
  file: db.js
  lines: 10-10
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L10-10
  hash: 7ed29c2ca90c
  excuse: 'Its option is left out: ListenHeartbeat is the listener''s one setting.'

- function: DEFAULT_LISTEN_KEEP_ALIVE_INITIAL_DELAY_MS
  file: db.js
  lines: 11-11
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L11-11
  hash: e05a536d78d1
  excuse: 'Its option is left out: ListenHeartbeat is the listener''s one setting.'

- function: Db
  file: db.js
  lines: 16-399
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L16-399
  hash: a70b0575f289
  with: constructor

- function: TRANSACTION_ROLLBACK_TIMEOUT_MS
  file: db.js
  lines: 15-15
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L15-15
  hash: ff18f4b88387
  go:
    - internal/run/worker/transaction.go rollBack

- function: beginTransaction
  file: db.js
  lines: 307-386
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L307-386
  hash: fc66b6dcdce3
  go:
    - internal/engine/postgres/conn/caller.go DB.BeginTx
    - internal/engine/postgres/conn/caller.go open.beginTx
    - queue/boss.go Boss.BeginTx

- function: close
  file: db.js
  lines: 57-62
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L57-62
  hash: 3fcbc1967aef
  go:
    - internal/engine/postgres/conn/db.go DB.Close
    - internal/engine/postgres/conn/db.go open.close

- function: constructor
  file: db.js
  lines: 26-35
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L26-35
  hash: fb4c7b98cdf8
  excuse: The default application_name is liteboss.
  go:
    - internal/engine/postgres/conn/db.go New
    - queue/postgres/postgres.go

- function: executeSql
  file: db.js
  lines: 113-159
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L113-159
  hash: 0c361881f8c3
  go:
    - internal/engine/postgres/conn/db.go DB.Run

- function: listen
  file: db.js
  lines: 165-297
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L165-297
  hash: 7cfd4a201f15
  go:
    - internal/engine/postgres/conn/listen.go
    - internal/engine/postgres/conn/listen.go open.listen

- function: open
  file: db.js
  lines: 39-56
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L39-56
  hash: 38d710ddfad8
  go:
    - internal/engine/postgres/conn/db.go DB.Open
    - internal/engine/postgres/conn/pool.go OpenPools
    - internal/engine/postgres/conn/pool.go openPool
    - queue/postgres/postgres.go

- function: poolCounts
  file: db.js
  lines: 64-73
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L64-73
  hash: 75086130807e
  go:
    - internal/engine/postgres/conn/tx.go Tx.PoolStats

- function: setSessionStatements
  file: db.js
  lines: 74-103
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L74-103
  hash: fa47f738f06a
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: top-level
  file: db.js
  lines: 1-400
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L1-400
  hash: 84c42df176d1
  excuse: It holds only imports and exports.

- function: withTransaction
  file: db.js
  lines: 387-398
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/db.js#L387-398
  hash: 69c40795268e
  go:
    - internal/engine/postgres/conn/db.go DB.Transact
