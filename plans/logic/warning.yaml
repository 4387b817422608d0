- function: emitAndPersistWarning
  file: warning.js
  lines: 7-12
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/warning.js#L7-12
  hash: 13656c7b1f05
  go:
    - internal/core/events.go Core.Warn
    - internal/core/events.go NewWarning

- function: persistWarning
  file: warning.js
  lines: 17-32
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/warning.js#L17-32
  hash: 3711a7c40cbc
  go:
    - internal/core/events.go Core.Warn

- function: top-level
  file: warning.js
  lines: 1-1
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/warning.js#L1-1
  hash: 9cb1fe24f839
  excuse: It holds only imports and exports.
