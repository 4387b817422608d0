- function: '#beat'
  file: registrar.js
  lines: 141-161
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L141-161
  hash: ac418a67b945
  go:
    - internal/run/registrar/registrar.go Registrar.beat

- function: '#countCrashRestarts'
  file: registrar.js
  lines: 119-132
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L119-132
  hash: 193ddd3c69c0
  go:
    - internal/run/registrar/registrar.go Registrar.recountAfter

- function: '#recordedConfig'
  file: registrar.js
  lines: 189-199
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L189-199
  hash: 1e16efccb6ce
  go:
    - internal/run/registrar/describe.go describe

- function: '#register'
  file: registrar.js
  lines: 133-140
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L133-140
  hash: afbb5a75f682
  go:
    - internal/run/registrar/registrar.go Registrar.register

- function: '#values'
  file: registrar.js
  lines: 163-187
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L163-187
  hash: 6fe9f75aa16f
  go:
    - internal/run/registrar/describe.go
    - internal/run/registrar/describe.go describe

- function: '#workers'
  file: registrar.js
  lines: 204-241
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L204-241
  hash: 49600679cefe
  go:
    - internal/run/registrar/describe.go
    - internal/run/registrar/describe.go describeWorkers

- function: RECORDED_OPTIONS
  file: registrar.js
  lines: 15-23
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L15-23
  hash: e1f0e1114941
  with: '#recordedConfig'

- function: RECORDED_WORK_OPTIONS
  file: registrar.js
  lines: 26-30
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L26-30
  hash: e108c152c307
  with: '#workers'

- function: Registrar
  file: registrar.js
  lines: 37-242
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L37-242
  hash: da286a43511f
  with: constructor

- function: constructor
  file: registrar.js
  lines: 50-56
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L50-56
  hash: c7a86ee9b7e1
  go:
    - internal/run/registrar/registrar.go Registrar

- function: events
  file: registrar.js
  lines: 8-10
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L8-10
  hash: 8c7295a18b75
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.

- function: getInstances
  file: registrar.js
  lines: 92-116
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L92-116
  hash: 2f4a8d9e1e3a
  go:
    - queue/instances.go
    - queue/instances.go Boss.GetInstances

- function: start
  file: registrar.js
  lines: 58-71
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L58-71
  hash: ea0fb7c382a1
  go:
    - internal/run/registrar/registrar.go Start

- function: stop
  file: registrar.js
  lines: 72-91
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L72-91
  hash: 92698cbe8409
  go:
    - internal/run/registrar/registrar.go Registrar.Stop

- function: top-level
  file: registrar.js
  lines: 1-243
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/registrar.js#L1-243
  hash: cbae5b080f4b
  excuse: It holds only imports and exports.
