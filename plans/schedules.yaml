- function: createTableSchedule
  file: plans.js
  lines: 408-425
  hash: abe52a9cd773
  queries: [liteboss_schedule, pgboss.schedule]
  variants:
    - {sql: e3a911bf10e9}

- function: getSchedules
  file: plans.js
  lines: 1774-1781
  hash: a55de7d3f27d
  queries: [GetSchedules]
  variants:
    - {args: {after: true, limited: true}, sql: 7480f5436604}

- function: getSchedulesByQueue
  file: plans.js
  lines: 1782-1790
  hash: cc9244a3cd03
  queries: [GetSchedulesByQueue]
  variants:
    - {args: {after: true, limited: true}, sql: 10d16d6fb494}

- function: getSchedulesByQueueAndKey
  file: plans.js
  lines: 1791-1793
  hash: c84dedbe9cf2
  queries: [GetSchedule]
  variants:
    - {sql: 3f00924fe114}

- function: schedule
  file: plans.js
  lines: 1837-1856
  hash: 171de4b98004
  queries: [PutSchedule]
  variants:
    - {sql: 6e8968c129ba}

- function: sendScheduledJobs
  file: plans.js
  lines: 3073-3147
  hash: 25288197e646
  queries: [GetCursor, MoveCursor, InsertBridge]
  variants:
    - {sql: 7d34d12c11e1}
    - {args: {nextSlot: true}, sql: ef2275a2402f}

- function: setScheduleKinds
  file: plans.js
  lines: 1825-1833
  hash: 6addcece6e02
  queries: [SetScheduleKind]
  variants:
    - {sql: 07544f3cd2fe}

- function: setScheduleLastJobIds
  file: plans.js
  lines: 1804-1812
  hash: 09f2a711557d
  queries: [SetLastJobID]
  variants:
    - {sql: 17d196fcc3b2}

- function: trySetCronTime
  file: plans.js
  lines: 1513-1524
  hash: 38335784395a
  queries: [GetCronTime, ClaimCron]
  variants:
    - {sql: 2a1c2f2821d7}

- function: unschedule
  file: plans.js
  lines: 1857-1863
  hash: 4fdda2c6a793
  queries: [DeleteSchedule]
  variants:
    - {sql: ee0f13ed51c7}
