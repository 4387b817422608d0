- function: '#onPoll'
  file: navigator.js
  lines: 66-92
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L66-92
  hash: 7b6ff6b6309f
  go:
    - internal/run/supervisor/navigator.go Navigator.Start
    - internal/run/supervisor/navigator.go Navigator.claim

- function: '#resolve'
  file: navigator.js
  lines: 111-146
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L111-146
  hash: 043460f51989
  go:
    - internal/run/supervisor/navigator.go Navigator.pass
    - internal/run/supervisor/navigator.go Navigator.resolve

- function: '#resolveStandard'
  file: navigator.js
  lines: 147-152
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L147-152
  hash: 4140be8108dc
  go:
    - internal/run/supervisor/navigator.go Navigator.resolve

- function: MAX_BATCHES_PER_PASS
  file: navigator.js
  lines: 12-12
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L12-12
  hash: f64257b5da1f
  with: '#resolve'

- function: Navigator
  file: navigator.js
  lines: 19-153
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L19-153
  hash: 7615b6bc879b
  go:
    - internal/run/supervisor/navigator.go Navigator

- function: constructor
  file: navigator.js
  lines: 28-36
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L28-36
  hash: 0bf95dbbeec8
  go:
    - internal/run/supervisor/navigator.go NewNavigator

- function: events
  file: navigator.js
  lines: 6-9
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L6-9
  hash: 82487671b576
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.

- function: resolveNow
  file: navigator.js
  lines: 97-110
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L97-110
  hash: dacbefdffe31
  go:
    - internal/run/supervisor/navigator.go Navigator.Resolve

- function: start
  file: navigator.js
  lines: 42-52
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L42-52
  hash: da346d37d856
  go:
    - internal/run/supervisor/navigator.go Navigator.Start

- function: stop
  file: navigator.js
  lines: 53-65
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L53-65
  hash: 66dcff1a8ba4
  go:
    - internal/run/supervisor/runner.go runner.Stop

- function: top-level
  file: navigator.js
  lines: 1-154
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L1-154
  hash: 3b256d829349
  excuse: It holds only imports and exports.

- function: working
  file: navigator.js
  lines: 37-39
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/navigator.js#L37-39
  hash: 3854fdb5ad23
  go:
    - internal/run/supervisor/runner.go runner.Busy
