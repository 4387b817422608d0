- function: createTableSchedule
  file: plans.js
  does: Defines the table of schedules.
  lines: 408-425
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L408-425
  hash: 0da51b1128a1
  queries: [liteboss_schedule, pgboss.schedule]
  variants:
    - {sql: e3a911bf10e9}

- function: getSchedules
  file: plans.js
  does: Lists a page of all schedules, by queue and key.
  lines: 1774-1781
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1774-1781
  hash: f4f1d6fa5020
  queries: [GetSchedules]
  variants:
    - {args: {after: true, limited: true}, sql: 7480f5436604}

- function: getSchedulesByQueue
  file: plans.js
  does: Lists a page of one queue's schedules, by key.
  lines: 1782-1790
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1782-1790
  hash: b0ced7c52fce
  queries: [GetSchedulesByQueue]
  variants:
    - {args: {after: true, limited: true}, sql: 10d16d6fb494}

- function: getSchedulesByQueueAndKey
  file: plans.js
  does: Reads one schedule.
  lines: 1791-1793
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1791-1793
  hash: 01f5939f4028
  queries: [GetSchedule]
  variants:
    - {sql: 3f00924fe114}

- function: schedule
  file: plans.js
  does: Stores or replaces a schedule, and moves its cursor to now if its times have changed.
  lines: 1837-1856
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1837-1856
  hash: 9fe00d07bb24
  queries: [PutSchedule]
  variants:
    - {sql: 6e8968c129ba}

- function: sendScheduledJobs
  file: plans.js
  does: Moves each due schedule's cursor, and stores a job for each occurrence that the move passed.
  lines: 3073-3147
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L3073-3147
  hash: 57b612b90cc9
  go:
    - internal/run/timekeeper/deliver.go Timekeeper.write
    - internal/run/timekeeper/deliver.go claimOccurrence
  queries: [GetCursor, MoveCursor, InsertBridge]
  variants:
    - {sql: 7d34d12c11e1}
    - {args: {nextSlot: true}, sql: ef2275a2402f}

- function: setScheduleKinds
  file: plans.js
  does: Corrects whether schedules are labelled cron or rrule.
  lines: 1825-1833
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1825-1833
  hash: 51caf1e1a376
  queries: [SetScheduleKind]
  variants:
    - {sql: 07544f3cd2fe}

- function: setScheduleLastJobIds
  file: plans.js
  does: Records the last job that each schedule sent.
  lines: 1804-1812
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1804-1812
  hash: 3dc3f8a98090
  queries: [SetLastJobID]
  variants:
    - {sql: 17d196fcc3b2}

- function: trySetCronTime
  file: plans.js
  does: Claims the pass over schedules if its interval has gone by, and tells when the last one ran.
  lines: 1513-1524
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1513-1524
  hash: 8cf2a30cd26b
  queries: [GetCronTime, ClaimCron]
  variants:
    - {sql: 2a1c2f2821d7}

- function: unschedule
  file: plans.js
  does: Deletes a schedule.
  lines: 1857-1863
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1857-1863
  hash: 02c3d5173474
  queries: [DeleteSchedule]
  variants:
    - {sql: ee0f13ed51c7}
