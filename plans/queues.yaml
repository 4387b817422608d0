- function: createQueue
  file: plans.js
  does: Calls the stored function that creates a queue, under an advisory lock.
  lines: 1175-1178
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1175-1178
  hash: 9b0eb2e9926b
  queries: [CreateQueue]
  variants:
    - {sql: dfa15407f716}

- function: createQueueFunction
  file: plans.js
  does: Defines the stored function that adds a queue with its defaults and, if asked, its own partition.
  lines: 994-1141
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L994-1141
  hash: ecac549b93fa
  go:
    - internal/store/queue.go TableOf
  queries: [CreateQueue, pgboss.create_queue]
  variants:
    - {sql: 7ad94feb5c96}

- function: deleteQueue
  file: plans.js
  does: Calls the stored function that deletes a queue, after locking its partition if it has one.
  lines: 1221-1247
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1221-1247
  hash: c25d677a3889
  go:
    - queue/postgres/queues.go prepareToDrop
  queries: [DeleteQueueJobs, DeleteQueue]
  variants:
    - {sql: 790d7cb6d62b}

- function: deleteQueueFunction
  file: plans.js
  does: Defines the stored function that deletes a queue with its jobs or its partition.
  lines: 1142-1174
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1142-1174
  hash: be3b1968c8cc
  queries: [DeleteQueueJobs, DeleteQueue, pgboss.delete_queue]
  variants:
    - {args: {noPartitioning: true}, sql: 5af93a36585c}

- function: getDeadLetterReferrer
  file: plans.js
  does: Finds a queue, or a job in another queue, that names a queue for its dead letters.
  lines: 1206-1213
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1206-1213
  hash: 95d1ee1bce27
  go:
    - internal/store/engines.go FindReferrer
  queries: [GetReferringQueue, GetReferringJob]
  variants:
    - {sql: 6c991c102cbe}

- function: getQueues
  file: plans.js
  does: Lists a page of queues by name, with their settings and cached counts.
  lines: 1640-1695
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1640-1695
  hash: 8a7dd742ed52
  go:
    - internal/front/wire/queues.go queueOf
  queries: [GetQueues, GetNamedQueues]
  variants:
    - {args: {after: ':after', limit: 7777}, sql: 826f8f7a6f26}
    - {args: {after: ':after', limit: 7777, names: [':name']}, sql: 1c6c257de38a}

- function: pauseQueue
  file: plans.js
  does: Pauses a queue, and keeps the time of a pause that has already begun.
  lines: 1621-1627
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1621-1627
  hash: b6ba01dacd4f
  queries: [PauseQueue]
  variants:
    - {sql: bc4a537c1fc8}

- function: resumeQueue
  file: plans.js
  does: Ends a queue's pause.
  lines: 1628-1634
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1628-1634
  hash: 19e02d625d5d
  queries: [ResumeQueue]
  variants:
    - {sql: d00b43f8a28e}

- function: updateQueue
  file: plans.js
  does: Changes the settings of a queue that the options name.
  lines: 1594-1619
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1594-1619
  hash: 16d918e3e881
  queries: [UpdateQueue]
  variants:
    - {sql: 6374483e7ac4}
