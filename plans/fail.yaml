- function: deadLetterJobsByIdWithOutputs
  file: plans.js
  does: Fails attempts with no retry, each with its own output, and makes their dead letters.
  lines: 3495-3505
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3495-3505
  hash: e6f2c149bdfa
  queries: [PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {sql: 22c9aa74c055}

- function: failJobsByHeartbeat
  file: plans.js
  does: Ends a batch of the attempts whose heartbeat has lapsed, with a retry or a failure.
  lines: 3184-3187
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3184-3187
  hash: e69ae9fae89f
  queries: [SilentJobs, PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {args: {limit: 7777}, sql: 6c4d2678c721}

- function: failJobsById
  file: plans.js
  does: Ends jobs' attempts with one output, retries those with retries left, and fails and dead-letters the rest.
  lines: 3163-3167
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3163-3167
  hash: df827502ff8b
  queries: [PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {sql: 54cf55bd6ba4}
    - {args: {fenced: true}, sql: ff8a44f172f3}

- function: failJobsByIdWithOutputs
  file: plans.js
  does: Ends attempts with a retry or a failure, each with its own output.
  lines: 3479-3492
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3479-3492
  hash: 393e647aa425
  queries: [PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {sql: b1c256db5f85}

- function: failJobsByTimeout
  file: plans.js
  does: Ends a batch of the attempts that have run past their expiry, with a retry or a failure.
  lines: 3180-3183
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3180-3183
  hash: 88dd318cce32
  queries: [TimedOutJobs, PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {args: {limit: 7777}, sql: 8fc42574e591}
