- function: originals
  file: activity.js
  lines: 2-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/activity.js#L2-2
  hash: dc7dc5119842
  excuse: It undoes the proxy that counts a database's statements. Go counts holds on the clock, with no proxy.

- function: top-level
  file: activity.js
  lines: 1-1
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/activity.js#L1-1
  hash: 94ae6488da72
  excuse: It holds only imports and exports.

- function: trackActivity
  file: activity.js
  lines: 14-96
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/activity.js#L14-96
  hash: a3a291d566a1
  go:
    - internal/clock/manual.go Manual.Hold
    - internal/clock/manual.go Manual.Release

- function: untracked
  file: activity.js
  lines: 7-9
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/activity.js#L7-9
  hash: c6c5b17383f6
  excuse: It undoes the proxy that counts a database's statements. Go counts holds on the clock, with no proxy.
