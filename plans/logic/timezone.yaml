- function: assertTimezone
  file: timezone.js
  lines: 18-34
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timezone.js#L18-34
  hash: 0debb6931c83
  go:
    - internal/pgcompat/recurrence/rule.go findZone

- function: top-level
  file: timezone.js
  lines: 1-1
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timezone.js#L1-1
  hash: 93d7ae89e7e4
  excuse: It holds only imports and exports.
