- function: insertFlowJobs
  file: plans.js
  lines: 3153-3162
  hash: 8b417b39cc46
  queries: [InsertJobs]
  variants:
    - {args: {jobs: [{}]}, sql: 73e12de370a4}

- function: insertJobs
  file: plans.js
  lines: 2996-3044
  hash: 08d7fcc41f24
  queries: [InsertJobs, InsertFreshJobs]
  variants:
    - {sql: e8fe5bec5b62}
    - {args: {notify: true, slots: true, upsertByKey: true}, sql: baa1211f9325}
