- function: '#enter'
  file: clock.js
  lines: 123-128
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L123-128
  hash: c7318c44cb2c
  excuse: It refuses a tick while another runs. In Go the second waits its turn.

- function: '#insert'
  file: clock.js
  lines: 182-193
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L182-193
  hash: cd03c7132879
  go:
    - internal/clock/manual.go Manual.AfterFunc

- function: '#push'
  file: clock.js
  lines: 194-197
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L194-197
  hash: da1adef11805
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: '#schedule'
  file: clock.js
  lines: 175-179
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L175-179
  hash: 6fc70885f2e2
  go:
    - internal/clock/manual.go Manual.AfterFunc

- function: '#settle'
  file: clock.js
  lines: 200-207
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L200-207
  hash: 4db32f2914b2
  go:
    - internal/clock/manual.go Manual.Settle

- function: TestClock
  file: clock.js
  lines: 25-208
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L25-208
  hash: 99205d9488ab
  go:
    - internal/clock/manual.go
    - internal/clock/manual.go Manual
    - queue/queuetest/clock.go

- function: attach
  file: clock.js
  lines: 129-174
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L129-174
  hash: 02b6e0a33acd
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: clearInterval
  file: clock.js
  lines: 54-56
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L54-56
  hash: 92f7a80015e7
  go:
    - internal/clock/manual.go manualTimer.Stop

- function: clearTimeout
  file: clock.js
  lines: 49-53
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L49-53
  hash: 94745d3b7b72
  go:
    - internal/clock/manual.go manualTimer.Stop

- function: constructor
  file: clock.js
  lines: 37-39
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L37-39
  hash: a58d902e8301
  go:
    - internal/clock/manual.go NewManual

- function: isAttachable
  file: clock.js
  lines: 10-12
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L10-12
  hash: f0fcf05e18fa
  excuse: Queries take a test clock's time as a parameter, so nothing in the database is replaced.

- function: now
  file: clock.js
  lines: 40-42
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L40-42
  hash: a982cb601c1e
  go:
    - internal/clock/manual.go Manual.Now

- function: setInterval
  file: clock.js
  lines: 46-48
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L46-48
  hash: a4597d7b9f3d
  go:
    - internal/clock/loop.go Every

- function: setTime
  file: clock.js
  lines: 64-81
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L64-81
  hash: d43793560113
  go:
    - internal/clock/manual.go Manual.SetTime
    - internal/front/wire/clock.go clockMoves

- function: setTimeout
  file: clock.js
  lines: 43-45
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L43-45
  hash: e635660f066a
  go:
    - internal/clock/manual.go Manual.AfterFunc

- function: systemClock
  file: clock.js
  lines: 3-9
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L3-9
  hash: 109d2d19525a
  go:
    - internal/clock/clock.go

- function: tick
  file: clock.js
  lines: 88-122
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L88-122
  hash: 2b09d46229c6
  go:
    - internal/clock/manual.go Manual.Tick
    - internal/clock/manual.go Manual.step
    - internal/front/wire/clock.go clockMoves

- function: toMillis
  file: clock.js
  lines: 13-19
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L13-19
  hash: 7410801eb6b2
  excuse: It reads a time from a string, a number or a Date. Go takes a time.Time.

- function: top-level
  file: clock.js
  lines: 1-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/clock.js#L1-2
  hash: 591665972c5a
  excuse: It holds only imports and exports.
