- function: WORKER_STATES
  file: worker.js
  lines: 2-7
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L2-7
  hash: cd0fdc2df2c3
  with: Worker

- function: Worker
  file: worker.js
  lines: 8-155
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L8-155
  hash: 322af2b80f48
  go:
    - internal/run/worker/worker.go worker

- function: abort
  file: worker.js
  lines: 130-137
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L130-137
  hash: 1e422b58b416
  go:
    - internal/run/worker/worker.go worker.abort

- function: constructor
  file: worker.js
  lines: 46-57
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L46-57
  hash: fc3a2492e972
  go:
    - internal/run/worker/worker.go newWorker

- function: notify
  file: worker.js
  lines: 107-112
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L107-112
  hash: 2f682194b993
  go:
    - internal/run/worker/worker.go worker.notify

- function: run
  file: worker.js
  lines: 61-106
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L61-106
  hash: fb715a6ec1c8
  go:
    - internal/run/worker/worker.go worker.report
    - internal/run/worker/worker.go worker.round
    - internal/run/worker/worker.go worker.run
    - internal/run/worker/worker.go worker.update
    - internal/run/worker/worker.go worker.wanted

- function: start
  file: worker.js
  lines: 58-60
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L58-60
  hash: 570fb2da1ba2
  go:
    - internal/run/worker/manager.go Manager.launch

- function: stop
  file: worker.js
  lines: 113-126
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L113-126
  hash: 2da50faa54df
  go:
    - internal/run/worker/worker.go worker.stop

- function: stopSignal
  file: worker.js
  lines: 127-129
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L127-129
  hash: 8e25dc0172aa
  go:
    - internal/run/worker/worker.go worker.stop

- function: toWipData
  file: worker.js
  lines: 138-154
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L138-154
  hash: b1d5f2d2b3dd
  go:
    - internal/front/wire/work.go wipOf
    - queue/work.go toWIPData

- function: top-level
  file: worker.js
  lines: 1-156
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/worker.js#L1-156
  hash: 9be9702f77c9
  excuse: It holds only imports and exports.
