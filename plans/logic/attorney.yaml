- function: BACKEND_PROFILES
  file: attorney.js
  lines: 29-87
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L29-87
  hash: 8df3fb0dd8b8
  excuse: It picks among variants of Postgres. The engine is New's first argument, and follows the plain postgres profile.

- function: CLOCK_METHODS
  file: attorney.js
  lines: 434-434
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L434-434
  hash: f3db6b1129c3
  excuse: It checks at run time what Go's types guarantee.

- function: COMPATIBILITY_FLAGS
  file: attorney.js
  lines: 13-27
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L13-27
  hash: 88d886a5112a
  excuse: It picks among variants of Postgres. The engine is New's first argument, and follows the plain postgres profile.

- function: ISO_DATE
  file: attorney.js
  lines: 109-109
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L109-109
  hash: 4f99f7019ce8
  with: pinZonelessDateTime

- function: JOB_MATCH_STRATEGIES
  file: attorney.js
  lines: 156-156
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L156-156
  hash: bcc52770a4b1
  with: checkUpdateArgs

- function: LIST_LIMIT_DEFAULT
  file: attorney.js
  lines: 579-579
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L579-579
  hash: 9461a4ccd527
  with: assertListLimit

- function: LIST_LIMIT_MAX
  file: attorney.js
  lines: 580-580
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L580-580
  hash: fbcaddb45e00
  with: assertListLimit

- function: MAX_TRANSACTION_TIMEOUT_SECONDS
  file: attorney.js
  lines: 390-390
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L390-390
  hash: 16f637b48275
  with: validateTransactionalConfig

- function: POLICY
  file: attorney.js
  lines: 4-9
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L4-9
  hash: 61f313d272af
  with: applyOpsConfig

- function: UUID_INPUT
  file: attorney.js
  lines: 590-590
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L590-590
  hash: 17406e17ddd4
  with: isUuid

- function: ZONELESS_TIME
  file: attorney.js
  lines: 115-115
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L115-115
  hash: e75cdbe5327e
  with: pinZonelessDateTime

- function: applyBamConfig
  file: attorney.js
  lines: 722-726
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L722-726
  hash: b69cf4975f11
  excuse: 'Left out: liteboss runs no background migrations.'

- function: applyClockConfig
  file: attorney.js
  lines: 435-443
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L435-443
  hash: 51f553e87d39
  go:
    - internal/clock/clock.go Unwrap

- function: applyFlowConfig
  file: attorney.js
  lines: 727-731
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L727-731
  hash: b5543d586f36
  go:
    - internal/attorney/config.go Config.Resolve

- function: applyInstanceConfig
  file: attorney.js
  lines: 450-456
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L450-456
  hash: 6eb6864a5c2f
  go:
    - internal/attorney/config.go Config.Resolve

- function: applyOpsConfig
  file: attorney.js
  lines: 663-683
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L663-683
  hash: 87abc0f19880
  go:
    - internal/attorney/config.go
    - internal/attorney/config.go Config.Resolve

- function: applyPollingInterval
  file: attorney.js
  lines: 640-662
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L640-662
  hash: 102a03762578
  go:
    - internal/attorney/work.go WorkOptions.Interval
    - internal/attorney/work.go WorkOptions.checkPolling

- function: applyScheduleConfig
  file: attorney.js
  lines: 708-719
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L708-719
  hash: c910e573e4c0
  go:
    - internal/attorney/config.go Config.Resolve

- function: applySchemaConfig
  file: attorney.js
  lines: 444-449
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L444-449
  hash: 421af6daa796
  go:
    - queue/postgres/postgres.go engine

- function: assertKey
  file: attorney.js
  lines: 611-616
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L611-616
  hash: da7d9cd2bcb7
  go:
    - internal/attorney/schedule.go ScheduleOptions.Check

- function: assertListAfter
  file: attorney.js
  lines: 595-598
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L595-598
  hash: 29be28a042fd
  go:
    - internal/attorney/names.go AfterID
    - internal/front/wire/arguments.go arguments.nonEmpty

- function: assertListAfterRow
  file: attorney.js
  lines: 601-605
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L601-605
  hash: 53a7289241c8
  go:
    - internal/attorney/names.go AfterID
    - internal/front/wire/arguments.go arguments.afterRow

- function: assertListLimit
  file: attorney.js
  lines: 583-586
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L583-586
  hash: 85f0966e8fad
  go:
    - internal/attorney/names.go ListLimit

- function: assertObjectName
  file: attorney.js
  lines: 88-90
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L88-90
  hash: 01c6b6852b7e
  go:
    - internal/attorney/names.go ObjectName

- function: assertPostgresObjectName
  file: attorney.js
  lines: 550-578
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L550-578
  hash: 094bcb7f2ced
  go:
    - internal/engine/postgres/conn/schema.go Schema.Check

- function: assertQueueName
  file: attorney.js
  lines: 606-610
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L606-610
  hash: d8cb8ff8b08d
  go:
    - internal/attorney/names.go QueueName

- function: checkFetchArgs
  file: attorney.js
  lines: 403-410
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L403-410
  hash: 81ec8ab1a0ff
  go:
    - internal/attorney/fetch.go
    - internal/attorney/fetch.go FetchOptions.Check

- function: checkSendArgs
  file: attorney.js
  lines: 119-155
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L119-155
  hash: 7bcd21dc8667
  go:
    - internal/attorney/job.go
    - internal/attorney/job.go JobOptions.CheckSend
    - internal/attorney/job.go StartAfter.NoDelay
    - internal/front/wire/methods.go Method.Bind
    - internal/pgcompat/starttime/start.go Parse
    - queue/startafter.go

- function: checkUpdateArgs
  file: attorney.js
  lines: 160-209
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L160-209
  hash: 6721f0b3b072
  go:
    - internal/attorney/job.go
    - internal/attorney/job.go JobOptions.CheckUpdate
    - internal/front/wire/methods.go Method.Bind

- function: checkWorkArgs
  file: attorney.js
  lines: 359-385
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L359-385
  hash: 510e105f73cf
  go:
    - internal/attorney/work.go WorkOptions.Check

- function: cronWorkerIntervalWarned
  file: attorney.js
  lines: 721-721
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L721-721
  hash: efc405930d48
  excuse: It warns of an option that does nothing, and that liteboss does not take.

- function: findDependencyCycle
  file: attorney.js
  lines: 277-307
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L277-307
  hash: 14d1833efda6
  go:
    - internal/attorney/flow.go findCycle

- function: getConfig
  file: attorney.js
  lines: 411-433
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L411-433
  hash: 9b78f5e98149
  excuse: The options backend, createSchema and reindex are left out.
  go:
    - internal/attorney/config.go Config.Resolve
    - queue/config.go Config.core

- function: isUuid
  file: attorney.js
  lines: 591-593
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L591-593
  hash: d6a3a044defe
  go:
    - internal/attorney/names.go UUID

- function: pinZonelessDateTime
  file: attorney.js
  lines: 116-118
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L116-118
  hash: 3d1bb2a55250
  go:
    - internal/pgcompat/starttime/start.go Parse

- function: quotedNameProblem
  file: attorney.js
  lines: 521-549
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L521-549
  hash: f3769b9c8134
  go:
    - internal/engine/postgres/conn/schema.go quotingProblem

- function: resolveBackend
  file: attorney.js
  lines: 479-517
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L479-517
  hash: 092d60e6187a
  excuse: It picks among variants of Postgres. The engine is New's first argument, and follows the plain postgres profile.

- function: top-level
  file: attorney.js
  lines: 1-732
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L1-732
  hash: 554b3b0d4f12
  excuse: It holds only imports and exports.

- function: validateDeletionConfig
  file: attorney.js
  lines: 705-707
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L705-707
  hash: a6a9ce8c6d69
  go:
    - internal/attorney/settings.go Settings.checkTimes

- function: validateExpirationConfig
  file: attorney.js
  lines: 620-624
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L620-624
  hash: bc3c4c7fdf64
  go:
    - internal/attorney/settings.go Settings.checkTimes

- function: validateFlowJobs
  file: attorney.js
  lines: 218-276
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L218-276
  hash: 31de421597a2
  go:
    - internal/attorney/flow.go CheckFlow
    - internal/attorney/flow.go checkNode

- function: validateGroupConcurrencyConfig
  file: attorney.js
  lines: 334-344
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L334-344
  hash: ba7ad89add7c
  go:
    - internal/attorney/work.go WorkOptions.checkGroups

- function: validateGroupConcurrencyValue
  file: attorney.js
  lines: 308-322
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L308-322
  hash: 376d0c357f81
  go:
    - internal/attorney/fetch.go
    - internal/attorney/fetch.go GroupConcurrency.check

- function: validateGroupConfig
  file: attorney.js
  lines: 210-217
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L210-217
  hash: 3abd4a66adf4
  go:
    - internal/attorney/job.go JobOptions.CheckGroup

- function: validateHeartbeatConfig
  file: attorney.js
  lines: 632-634
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L632-634
  hash: b5ae88a9dcbc
  go:
    - internal/attorney/settings.go Settings.checkHeartbeat

- function: validateHeartbeatRefreshConfig
  file: attorney.js
  lines: 635-639
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L635-639
  hash: 0905da077d51
  go:
    - internal/attorney/work.go WorkOptions.Check

- function: validateLocalGroupConcurrencyLimit
  file: attorney.js
  lines: 345-358
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L345-358
  hash: 32aba4c3d375
  go:
    - internal/attorney/work.go WorkOptions.checkGroups

- function: validateOpenTelemetryConfig
  file: attorney.js
  lines: 457-468
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L457-468
  hash: 1aced2eae89a
  excuse: It checks at run time what Go's types guarantee.

- function: validatePriorityRangeConfig
  file: attorney.js
  lines: 323-333
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L323-333
  hash: 758ae9fa4bfb
  go:
    - internal/attorney/fetch.go FetchOptions.checkPriorities

- function: validateQueueArgs
  file: attorney.js
  lines: 91-102
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L91-102
  hash: "126769639383"
  go:
    - internal/attorney/settings.go QueueOptions.check

- function: validateReindexConfig
  file: attorney.js
  lines: 684-699
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L684-699
  hash: 239be764e8e0
  excuse: 'Left out: liteboss does no reindexing.'

- function: validateRetentionConfig
  file: attorney.js
  lines: 617-619
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L617-619
  hash: ff3b4ee0f811
  go:
    - internal/attorney/settings.go Settings.checkTimes

- function: validateRetryConfig
  file: attorney.js
  lines: 625-631
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L625-631
  hash: 96feaaf0d6ce
  go:
    - internal/attorney/settings.go Settings.checkTimes

- function: validateTransactionalConfig
  file: attorney.js
  lines: 391-402
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L391-402
  hash: 54aeef5f8e2e
  go:
    - internal/attorney/work.go WorkOptions.Check

- function: validateVacuumMonitorConfig
  file: attorney.js
  lines: 700-704
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L700-704
  hash: aee0c743e55a
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: validateWarningConfig
  file: attorney.js
  lines: 469-475
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/attorney.js#L469-475
  hash: aed1ca3f4404
  go:
    - internal/attorney/config.go
    - internal/attorney/config.go Config.Resolve
