- function: insertVersion
  file: plans.js
  does: Creates the row that holds the schema's version.
  lines: 2387-2389
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L2387-2389
  hash: 885447925ae4
  queries: [SeedUpkeep, InsertVersion]
  variants:
    - {sql: a8bcf9afc628}

- function: releaseQueueDeletionTime
  file: plans.js
  does: Hands back the claims on maintenance that a pass did not finish.
  lines: 1481-1497
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1481-1497
  hash: 39dabebff826
  queries: [ReleaseMaintenance]
  variants:
    - {args: {skipLocked: true}, sql: c7fbf7be25ef}

- function: trySetFlowTime
  file: plans.js
  does: Claims the pass over flows, if its interval has gone by.
  lines: 1528-1530
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1528-1530
  hash: 92e6c1b9ff64
  queries: [ClaimFlow]
  variants:
    - {sql: 3cf4342c9fff}

- function: trySetQueueDeletionTime
  file: plans.js
  does: Claims the queues that are due for maintenance.
  lines: 1474-1476
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1474-1476
  hash: 5304ab75fcc9
  queries: [ClaimMaintenance]
  variants:
    - {args: {skipLocked: true}, sql: 8fe38bc11654}

- function: trySetQueueMonitorTime
  file: plans.js
  does: Claims the queues that are due for monitoring, and tells whether counting is put off.
  lines: 1384-1405
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1384-1405
  hash: 15ffd1b50db3
  queries: [ClaimMonitoring, IsMonitoringBackedOff]
  variants:
    - {args: {skipLocked: true}, sql: c7a6935eade4}
