- function: bin
  file: package.json
  lines: 8-10
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L8-10
  hash: 9b5e7c024b3a
  excuse: It tells npm and Node how to install and load the package.

- function: dependencies
  file: package.json
  lines: 14-19
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L14-19
  hash: 28b5c0cd5280
  excuse: pgx stands in for pg. The Go follows cron-parser, rrule-temporal and serialize-error.
  go:
    - internal/core/payload.go Failure
    - internal/pgcompat/recurrence/crontab/parse.go
    - internal/pgcompat/recurrence/ical/parse.go

- function: engines
  file: package.json
  lines: 11-13
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L11-13
  hash: 707aeec4b0d3
  excuse: It tells npm and Node how to install and load the package.

- function: files
  file: package.json
  lines: 106-111
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L106-111
  hash: 40730298541c
  excuse: It tells npm and Node how to install and load the package.

- function: main
  file: package.json
  lines: 6-6
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L6-6
  hash: 61934003e5e5
  excuse: It tells npm and Node how to install and load the package.

- function: name
  file: package.json
  lines: 2-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L2-2
  hash: e03decdd1a08
  excuse: It tells npm and Node how to install and load the package.

- function: peerDependencies
  file: package.json
  lines: 20-22
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L20-22
  hash: a2a74ba01aaa
  excuse: It names OpenTelemetry's API for JavaScript, and liteboss uses Go's.

- function: pgboss
  file: package.json
  lines: 87-89
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L87-89
  hash: 2015ded4f2d5
  go:
    - internal/store/store.go SchemaVersion

- function: type
  file: package.json
  lines: 5-5
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L5-5
  hash: 32342997b44e
  excuse: It tells npm and Node how to install and load the package.

- function: types
  file: package.json
  lines: 7-7
  link: https://app.unpkg.com/pg-boss@12.40.0/files/package.json#L7-7
  hash: 7e216444a8e8
  excuse: It tells npm and Node how to install and load the package.
