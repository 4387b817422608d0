- function: insertVersion
  file: plans.js
  lines: 2387-2389
  hash: 742c2ea63fff
  queries: [SeedUpkeep, InsertVersion]
  variants:
    - {sql: a8bcf9afc628}

- function: releaseQueueDeletionTime
  file: plans.js
  lines: 1481-1497
  hash: e304f098bafb
  queries: [ReleaseMaintenance]
  variants:
    - {args: {skipLocked: true}, sql: c7fbf7be25ef}

- function: trySetFlowTime
  file: plans.js
  lines: 1528-1530
  hash: 861bbf08d046
  queries: [ClaimFlow]
  variants:
    - {sql: 3cf4342c9fff}

- function: trySetQueueDeletionTime
  file: plans.js
  lines: 1474-1476
  hash: cfb371b7433a
  queries: [ClaimMaintenance]
  variants:
    - {args: {skipLocked: true}, sql: 8fe38bc11654}

- function: trySetQueueMonitorTime
  file: plans.js
  lines: 1384-1405
  hash: a894cd40d40b
  queries: [ClaimMonitoring, IsMonitoringBackedOff]
  variants:
    - {args: {skipLocked: true}, sql: c7a6935eade4}
