- function: '#cloneJob'
  file: spy.js
  lines: 38-46
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L38-46
  hash: 58ffe9e53aac
  go:
    - queue/queuetest/spy.go dataOf
    - queue/queuetest/spy.go watcher.Saw

- function: '#getJobResultKey'
  file: spy.js
  lines: 35-37
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L35-37
  hash: d20138ddf04d
  with: addJob

- function: '#registerPromise'
  file: spy.js
  lines: 27-34
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L27-34
  hash: 521c9a22c6fa
  go:
    - queue/queuetest/spy.go Spy.wait

- function: JobSpy
  file: spy.js
  lines: 1-73
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L1-73
  hash: b15c4f395d2a
  go:
    - queue/queuetest/spy.go Spy

- function: addJob
  file: spy.js
  lines: 47-72
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L47-72
  hash: 51b75676f848
  go:
    - queue/queuetest/spy.go watcher.Saw

- function: clear
  file: spy.js
  lines: 4-7
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L4-7
  hash: a90269a1d1e3
  go:
    - queue/queuetest/spy.go Spy.Clear

- function: waitForJob
  file: spy.js
  lines: 11-26
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L11-26
  hash: 2ee9ce7300c6
  go:
    - queue/queuetest/spy.go Spy.WaitForJob
    - queue/queuetest/spy.go Spy.wait

- function: waitForJobWithId
  file: spy.js
  lines: 8-10
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/spy.js#L8-10
  hash: ef2ff7a7d59e
  go:
    - queue/queuetest/spy.go Spy.WaitForJobWithID
