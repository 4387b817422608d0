- function: countCrashRestarts
  file: plans.js
  lines: 573-601
  hash: 62bc15279aa3
  queries: [GetEarlierLives, SetCrashRestarts]
  variants:
    - {sql: 1012b3cc8234}

- function: crashRecountAt
  file: plans.js
  lines: 604-611
  hash: c62ebd0e232d
  queries: [GetEarlierLives]
  variants:
    - {sql: f01c117d0a26}

- function: createTableInstance
  file: plans.js
  lines: 727-757
  hash: 934feb410d19
  queries: [liteboss_instance, pgboss.instance]
  variants:
    - {sql: e75307996214}

- function: deleteOldInstances
  file: plans.js
  lines: 667-672
  hash: ac6ab547ea47
  queries: [DeleteOldInstances]
  variants:
    - {sql: 187c81732bb7}

- function: getInstances
  file: plans.js
  lines: 675-709
  hash: cbb91c83b0cb
  queries: [GetInstances]
  variants:
    - {args: {after: true}, sql: 1135405af1f7}

- function: heartbeatInstance
  file: plans.js
  lines: 654-661
  hash: 690a5a1edd3e
  queries: [HeartbeatInstance]
  variants:
    - {sql: 8c8ea36e0ea1}

- function: instanceExists
  file: plans.js
  lines: 710-712
  hash: bf05c9c17413
  queries: [InstanceExists]
  variants:
    - {sql: eb175a8e1428}

- function: pruneInstanceLives
  file: plans.js
  lines: 527-529
  hash: d5d847259221
  queries: [PruneInstanceLives]
  variants:
    - {sql: 1008c462421e}

- function: registerInstance
  file: plans.js
  lines: 628-653
  hash: 5b6ed8c77733
  queries: [RegisterInstance]
  variants:
    - {sql: 1d90bff9af0f}

- function: stopInstance
  file: plans.js
  lines: 662-664
  hash: d9d4aa922ed7
  queries: [StopInstance]
  variants:
    - {sql: 68653b941652}

- function: trimDeadInstances
  file: plans.js
  lines: 530-532
  hash: 5f0933646a99
  queries: [TrimDeadInstances]
  variants:
    - {sql: a5ad6d119917}
