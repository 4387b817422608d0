- function: '#arm'
  file: claimTimer.js
  lines: 72-78
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L72-78
  hash: 60548522fcaa
  go:
    - internal/clock/loop.go Loop.arm

- function: '#disarm'
  file: claimTimer.js
  lines: 95-100
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L95-100
  hash: 35149ee88b31
  go:
    - internal/clock/loop.go Loop.arm

- function: '#run'
  file: claimTimer.js
  lines: 101-118
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L101-118
  hash: 081671d9ff81
  go:
    - internal/clock/loop.go Loop.fire

- function: '#wait'
  file: claimTimer.js
  lines: 84-94
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L84-94
  hash: 17757526871d
  go:
    - internal/clock/loop.go Loop.arm

- function: ClaimTimer
  file: claimTimer.js
  lines: 32-119
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L32-119
  hash: e34dc51523e9
  go:
    - internal/clock/loop.go
    - internal/clock/loop.go Loop

- function: anchor
  file: claimTimer.js
  lines: 66-71
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L66-71
  hash: e77a4f72b873
  go:
    - internal/clock/loop.go Loop.Anchor

- function: constructor
  file: claimTimer.js
  lines: 40-44
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L40-44
  hash: e8deedccfdd7
  go:
    - internal/clock/loop.go StartLoop

- function: start
  file: claimTimer.js
  lines: 45-50
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L45-50
  hash: 9b4cdf3df568
  go:
    - internal/clock/loop.go StartLoop

- function: stop
  file: claimTimer.js
  lines: 51-54
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/claimTimer.js#L51-54
  hash: 2f232f77ce3d
  go:
    - internal/clock/loop.go Loop.Stop
