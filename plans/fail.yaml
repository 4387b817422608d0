- function: deadLetterJobsByIdWithOutputs
  file: plans.js
  lines: 3495-3505
  hash: c90783a2b99f
  queries: [PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {sql: 22c9aa74c055}

- function: failJobsByHeartbeat
  file: plans.js
  lines: 3184-3187
  hash: a93d1da181f7
  queries: [SilentJobs, PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {args: {limit: 7777}, sql: 6c4d2678c721}

- function: failJobsById
  file: plans.js
  lines: 3163-3167
  hash: 055bba6cc3dc
  queries: [PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {sql: 54cf55bd6ba4}
    - {args: {fenced: true}, sql: ff8a44f172f3}

- function: failJobsByIdWithOutputs
  file: plans.js
  lines: 3479-3492
  hash: 5ce538b7ac6b
  queries: [PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {sql: b1c256db5f85}

- function: failJobsByTimeout
  file: plans.js
  lines: 3180-3183
  hash: 0dc86a8856a0
  queries: [TimedOutJobs, PlanRetries, RetryOrFailJob, RetryOrFailJobs, FailJobs, InsertDeadLetters]
  variants:
    - {args: {limit: 7777}, sql: 8fc42574e591}
