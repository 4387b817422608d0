- function: CONNECTION_ERROR_CODES
  file: tools.js
  lines: 124-134
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L124-134
  hash: 126a95abdbf2
  with: isConnectionError

- function: CONNECTION_ERROR_MESSAGE
  file: tools.js
  lines: 136-136
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L136-136
  hash: 593a64b30c55
  with: isConnectionError

- function: CONNECTION_SQLSTATES
  file: tools.js
  lines: 122-122
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L122-122
  hash: dcaeb10b87bb
  with: isConnectionError

- function: REDUNDANTLY_QUOTED_SCHEMA_REGEX
  file: tools.js
  lines: 83-83
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L83-83
  hash: 31c2038f2883
  with: normalizeSchemaName

- function: clockDelay
  file: tools.js
  lines: 39-68
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L39-68
  hash: 8412161918f9
  go:
    - internal/run/worker/worker.go worker.rest

- function: delay
  file: tools.js
  lines: 21-34
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L21-34
  hash: ef688870a696
  excuse: It is a sleep that can be cut short, which in Go is a select.

- function: isConnectionError
  file: tools.js
  lines: 139-152
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L139-152
  hash: 06bce7182da7
  go:
    - internal/engine/postgres/conn/errors.go Lost
    - internal/errs/fault.go Transient

- function: isQuoted
  file: tools.js
  lines: 84-84
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L84-84
  hash: 249622a3b61e
  go:
    - internal/engine/postgres/conn/schema.go Schema.unquoted

- function: normalizeSchemaName
  file: tools.js
  lines: 117-119
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L117-119
  hash: 7846528e6544
  go:
    - internal/engine/postgres/conn/schema.go Schema.hashed

- function: resolveSchemaName
  file: tools.js
  lines: 99-101
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L99-101
  hash: 5a75d6d5cf56
  go:
    - internal/engine/postgres/conn/schema.go Schema.Name

- function: resolveWithinSeconds
  file: tools.js
  lines: 69-80
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L69-80
  hash: 8774c3594d78
  go:
    - internal/run/worker/batch.go batch.runHandler

- function: top-level
  file: tools.js
  lines: 1-153
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L1-153
  hash: c65042ea5a17
  excuse: It holds only imports and exports.

- function: unwrapSQLResult
  file: tools.js
  lines: 11-20
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/tools.js#L11-20
  hash: 209cc9877a46
  excuse: It evens out the results of JavaScript's drivers. sqlc's results have types.
