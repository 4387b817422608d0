- function: createQueue
  file: plans.js
  lines: 1175-1178
  hash: ebcefd80c6ec
  queries: [CreateQueue]
  variants:
    - {sql: dfa15407f716}

- function: createQueueFunction
  file: plans.js
  lines: 994-1141
  hash: 130439f01b8d
  queries: [CreateQueue, pgboss.create_queue]
  variants:
    - {sql: 7ad94feb5c96}

- function: deleteQueue
  file: plans.js
  lines: 1221-1247
  hash: e64ab212bb85
  queries: [DeleteQueueJobs, DeleteQueue]
  variants:
    - {sql: 790d7cb6d62b}

- function: deleteQueueFunction
  file: plans.js
  lines: 1142-1174
  hash: 5d5504959bbb
  queries: [DeleteQueueJobs, DeleteQueue, pgboss.delete_queue]
  variants:
    - {args: {noPartitioning: true}, sql: 5af93a36585c}

- function: getDeadLetterReferrer
  file: plans.js
  lines: 1206-1213
  hash: c9c7d0c8f127
  queries: [GetReferringQueue, GetReferringJob]
  variants:
    - {sql: 6c991c102cbe}

- function: getQueues
  file: plans.js
  lines: 1640-1695
  hash: 9d09f0af0375
  queries: [GetQueues, GetNamedQueues]
  variants:
    - {args: {after: ':after', limit: 7777}, sql: 826f8f7a6f26}
    - {args: {after: ':after', limit: 7777, names: [':name']}, sql: 1c6c257de38a}

- function: pauseQueue
  file: plans.js
  lines: 1621-1627
  hash: d424250e83ab
  queries: [PauseQueue]
  variants:
    - {sql: bc4a537c1fc8}

- function: resumeQueue
  file: plans.js
  lines: 1628-1634
  hash: 6fa1114ea653
  queries: [ResumeQueue]
  variants:
    - {sql: d00b43f8a28e}

- function: updateQueue
  file: plans.js
  lines: 1594-1619
  hash: e59c6cfc0f1b
  queries: [UpdateQueue]
  variants:
    - {sql: 6374483e7ac4}
