- function: countCrashRestarts
  file: plans.js
  does: Numbers the earlier lives of an instance that ended without a stop, and then the instance itself.
  lines: 573-601
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L573-601
  hash: 0073904bf67d
  go:
    - internal/run/registrar/crashes.go countCrashes
  queries: [GetEarlierLives, SetCrashRestarts]
  variants:
    - {sql: 1012b3cc8234}

- function: crashRecountAt
  file: plans.js
  does: Finds when the last earlier life that still looks alive would count as crashed.
  lines: 604-611
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L604-611
  hash: 14f103a7fd61
  go:
    - internal/run/registrar/crashes.go countCrashes
  queries: [GetEarlierLives]
  variants:
    - {sql: f01c117d0a26}

- function: createTableInstance
  file: plans.js
  does: Defines the registry of the processes that share the database.
  lines: 727-757
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L727-757
  hash: 90bb30db773d
  queries: [liteboss_instance, pgboss.instance]
  variants:
    - {sql: e75307996214}

- function: deleteOldInstances
  file: plans.js
  does: Deletes the instances whose last heartbeat is some days old.
  lines: 667-672
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L667-672
  hash: c2d6d507ffef
  queries: [DeleteOldInstances]
  variants:
    - {sql: 187c81732bb7}

- function: getInstances
  file: plans.js
  does: Lists a page of the registered instances, oldest first, and says which are live.
  lines: 675-709
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L675-709
  hash: f4ff5e9084b3
  queries: [GetInstances]
  variants:
    - {args: {after: true}, sql: 1135405af1f7}

- function: heartbeatInstance
  file: plans.js
  does: Renews an instance's row with its workers and vitals, and restores the row if it was pruned.
  lines: 654-661
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L654-661
  hash: 0ec75ee23b4e
  queries: [HeartbeatInstance]
  variants:
    - {sql: 8c8ea36e0ea1}

- function: instanceExists
  file: plans.js
  does: Tells whether an instance is registered.
  lines: 710-712
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L710-712
  hash: 694c390875fb
  queries: [InstanceExists]
  variants:
    - {sql: eb175a8e1428}

- function: pruneInstanceLives
  file: plans.js
  does: Keeps only the newest dead instances with one name, or with none on one host.
  lines: 527-529
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L527-529
  hash: 9e2219296765
  queries: [PruneInstanceLives]
  variants:
    - {sql: 1008c462421e}

- function: registerInstance
  file: plans.js
  does: Adds a process to the registry, or starts its row afresh.
  lines: 628-653
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L628-653
  hash: b029295b6da4
  queries: [RegisterInstance]
  variants:
    - {sql: 1d90bff9af0f}

- function: stopInstance
  file: plans.js
  does: Marks an instance stopped.
  lines: 662-664
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L662-664
  hash: c72355671022
  queries: [StopInstance]
  variants:
    - {sql: 68653b941652}

- function: trimDeadInstances
  file: plans.js
  does: Keeps only the newest dead instances.
  lines: 530-532
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L530-532
  hash: b3741c809641
  queries: [TrimDeadInstances]
  variants:
    - {sql: a5ad6d119917}
