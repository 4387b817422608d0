- function: advisoryLockKey
  file: plans.js
  does: Derives an advisory lock's key from the database, the schema and a task's name.
  lines: 4784-4786
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4784-4786
  hash: 65044aafa07b
  excuse: SQLite's one write lock does the work of every advisory lock.
  go:
    - internal/engine/postgres/conn/schema.go Schema.LockKey

- function: attemptPairs
  file: plans.js
  does: Pairs each job's id with its retry count, for the fence by attempt.
  lines: 2684-2686
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2684-2686
  hash: 88f424fd3544
  go:
    - queue/postgres/settle.go attemptsOf

- function: create
  file: plans.js
  does: Joins the statements that install the whole schema, in one locked transaction.
  lines: 146-189
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L146-189
  hash: 8680ea0391e0
  go:
    - internal/engine/postgres/schema/install.go declaration
    - internal/engine/postgres/schema/install.go read

- function: deltaResetMax
  file: plans.js
  does: Gives the gap after which the counting of throughput starts afresh.
  lines: 4161-4163
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4161-4163
  hash: 219846d94de9
  go:
    - internal/run/stats/record.go Record

- function: locked
  file: plans.js
  does: Wraps statements in a transaction that first takes an advisory lock.
  lines: 4777-4780
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4777-4780
  hash: 4cf592887342
  excuse: SQLite's one write lock does the work of every advisory lock.
  go:
    - internal/engine/postgres/conn/tx.go Tx.Lock
    - queue/postgres/database.go lockTables

- function: notifyChannelSql
  file: plans.js
  does: Derives the channel of a schema's notifications.
  lines: 1194-1196
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1194-1196
  hash: 3f48b33ba0ba
  go:
    - internal/engine/postgres/conn/schema.go Schema.Channel

- function: serializeArrayParam
  file: plans.js
  does: Writes strings as an SQL array.
  lines: 4759-4762
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4759-4762
  hash: ff8ec6708f1b
  excuse: It quotes a value into SQL, and our queries bind theirs.

- function: serializeJsonParam
  file: plans.js
  does: Writes a value as an SQL string of JSON.
  lines: 4764-4766
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4764-4766
  hash: 71d22bb73e38
  excuse: It quotes a value into SQL, and our queries bind theirs.

- function: transaction
  file: plans.js
  does: Wraps statements in a transaction with limits on lock waits and on idling.
  lines: 4767-4776
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L4767-4776
  hash: 2c947ea7fbd8
  go:
    - internal/engine/postgres/conn/run.go guard.perform
