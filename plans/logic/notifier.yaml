- function: Notifier
  file: notifier.js
  lines: 13-87
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L13-87
  hash: dfb8285c2e1b
  excuse: It only holds the listener's state. In Go the engine owns the listening connection.

- function: WARNING_TYPE
  file: notifier.js
  lines: 8-8
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L8-8
  hash: 09fb754edd76
  with: start

- function: available
  file: notifier.js
  lines: 29-31
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L29-31
  hash: 20ee19db12da
  go:
    - internal/engine/postgres/conn/listen.go DB.Deaf

- function: constructor
  file: notifier.js
  lines: 20-25
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L20-25
  hash: 58f9bc6c7b5b
  excuse: It only holds the listener's state. In Go the engine owns the listening connection.

- function: events
  file: notifier.js
  lines: 4-7
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L4-7
  hash: c0e3280fb1be
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.

- function: start
  file: notifier.js
  lines: 32-72
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L32-72
  hash: cfe3d897d722
  go:
    - internal/engine/postgres/conn/listen.go open.listen
    - internal/engine/postgres/conn/listen.go open.warnNotListening

- function: stop
  file: notifier.js
  lines: 73-86
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L73-86
  hash: 59f22c92ea96
  go:
    - internal/engine/postgres/conn/listen.go open.listen

- function: top-level
  file: notifier.js
  lines: 1-88
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/notifier.js#L1-88
  hash: cc0666f025e2
  excuse: It holds only imports and exports.
