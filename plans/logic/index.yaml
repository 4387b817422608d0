- function: '#closeDb'
  file: index.js
  lines: 365-372
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L365-372
  hash: 18be47718bc9
  go:
    - queue/lifecycle.go services.stop

- function: '#doStart'
  file: index.js
  lines: 200-238
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L200-238
  hash: 95761aa76449
  go:
    - queue/lifecycle.go services.start

- function: '#doStop'
  file: index.js
  lines: 300-364
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L300-364
  hash: e91e0fddd3bf
  go:
    - queue/lifecycle.go services.stop
    - queue/lifecycle.go services.stopUpkeep

- function: '#promoteEvents'
  file: index.js
  lines: 129-133
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L129-133
  hash: b091e3c153f6
  go:
    - internal/core/events.go Core.Announce
    - internal/core/events.go Core.Raise
    - internal/core/events.go Core.Report
    - queue/events.go

- function: '#startAttempts'
  file: index.js
  lines: 167-199
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L167-199
  hash: f9c4bffb6eb9
  go:
    - queue/lifecycle.go services.startAttempts

- function: '#warnIfDistributedMisconfigured'
  file: index.js
  lines: 243-259
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L243-259
  hash: f2e682204eae
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: PgBoss
  file: index.js
  lines: 60-630
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L60-630
  hash: ce6ed5304286
  go:
    - queue/boss.go

- function: START_RETRY_MAX_SECONDS
  file: index.js
  lines: 59-59
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L59-59
  hash: 7777b0b63fae
  with: '#startAttempts'

- function: cancel
  file: index.js
  lines: 426-428
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L426-428
  hash: e218f0b5ad37
  with: manager.js cancel

- function: clearSpies
  file: index.js
  lines: 553-555
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L553-555
  hash: e54baa16d8aa
  with: manager.js clearSpies

- function: complete
  file: index.js
  lines: 453-455
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L453-455
  hash: 2d12dd94904f
  with: manager.js complete

- function: constructor
  file: index.js
  lines: 79-128
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L79-128
  hash: 3df9e331b4e8
  excuse: The default application_name is liteboss, and does not hold the instance's id.
  go:
    - queue/boss.go New

- function: createQueue
  file: index.js
  lines: 471-473
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L471-473
  hash: 5c7a9c25b8d0
  with: manager.js createQueue

- function: deleteAllJobs
  file: index.js
  lines: 450-452
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L450-452
  hash: 231c8ddf9dbe
  with: manager.js deleteAllJobs

- function: deleteJob
  file: index.js
  lines: 435-437
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L435-437
  hash: 45bac109c558
  with: manager.js deleteJob

- function: deleteQueue
  file: index.js
  lines: 486-488
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L486-488
  hash: d817c2137c1e
  with: manager.js deleteQueue

- function: deleteQueuedJobs
  file: index.js
  lines: 444-446
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L444-446
  hash: c91f327d569b
  with: manager.js deleteQueuedJobs

- function: deleteStoredJobs
  file: index.js
  lines: 447-449
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L447-449
  hash: 1b0507d8c036
  with: manager.js deleteStoredJobs

- function: detectSchemaDrift
  file: index.js
  lines: 562-564
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L562-564
  hash: 157a084a308b
  go:
    - queue/drift.go Boss.DetectSchemaDrift

- function: drain
  file: index.js
  lines: 409-411
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L409-411
  hash: 4e638e06d362
  with: manager.js drain

- function: events
  file: index.js
  lines: 25-32
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L25-32
  hash: 41e263a1a4c5
  go:
    - queue/events.go
    - queue/web/meta.go Handler.serveMeta

- function: fail
  file: index.js
  lines: 456-458
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L456-458
  hash: 25dac347ddc0
  with: manager.js fail

- function: fetch
  file: index.js
  lines: 397-399
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L397-399
  hash: 15ce1ce99453
  with: manager.js fetch

- function: findJobs
  file: index.js
  lines: 468-470
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L468-470
  hash: 270a3f5c7d02
  with: manager.js findJobs

- function: flow
  file: index.js
  lines: 394-396
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L394-396
  hash: f0619fbb11a5
  with: manager.js flow

- function: getBamEntries
  file: index.js
  lines: 591-602
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L591-602
  hash: 8ce6637fa37b
  excuse: 'Left out: liteboss runs no background migrations.'

- function: getBamStatus
  file: index.js
  lines: 586-590
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L586-590
  hash: 1cf06a5935b5
  go:
    - queue/bam.go Boss.GetBamStatus
    - queue/internal/sqlitestore/bam.go database.BamStatus
    - queue/postgres/database.go database.BamStatus

- function: getBlockedKeys
  file: index.js
  lines: 474-476
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L474-476
  hash: 74400ce6ae7e
  with: manager.js getBlockedKeys

- function: getConstructionPlans
  file: index.js
  lines: 33-35
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L33-35
  hash: bd2856f9d44b
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: getDb
  file: index.js
  lines: 621-629
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L621-629
  hash: f78b968a63f3
  excuse: 'The method is left out: Boss.BeginTx gives a transaction on the queue''s database.'
  go:
    - queue/postgres/postgres.go DB
    - queue/postgres/postgres.go Pool

- function: getDependencies
  file: index.js
  lines: 477-479
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L477-479
  hash: d0870ebcae80
  with: manager.js getDependencies

- function: getDependents
  file: index.js
  lines: 480-482
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L480-482
  hash: 286e84040082
  with: manager.js getDependents

- function: getIndexBloatPlans
  file: index.js
  lines: 44-46
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L44-46
  hash: 336b3afa73f7
  excuse: 'Left out: liteboss does no reindexing.'

- function: getInstances
  file: index.js
  lines: 506-510
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L506-510
  hash: a1a7025d27cf
  go:
    - queue/instances.go Boss.GetInstances

- function: getJobById
  file: index.js
  lines: 465-467
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L465-467
  hash: e0883870d0cc
  with: manager.js getJobById

- function: getMigrationPlans
  file: index.js
  lines: 36-38
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L36-38
  hash: 8bf7143e218f
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: getQueue
  file: index.js
  lines: 500-502
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L500-502
  hash: 394f3759507c
  with: manager.js getQueue

- function: getQueueStats
  file: index.js
  lines: 503-505
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L503-505
  hash: 7440ae86268a
  with: manager.js getQueueStats

- function: getQueues
  file: index.js
  lines: 495-499
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L495-499
  hash: 61bd12bf3239
  with: manager.js getQueues

- function: getReindexCommands
  file: index.js
  lines: 539-541
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L539-541
  hash: 9added0cc549
  excuse: 'Left out: liteboss does no reindexing.'

- function: getRollbackPlans
  file: index.js
  lines: 47-49
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L47-49
  hash: f75db2616bd7
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: getSchedule
  file: index.js
  lines: 580-582
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L580-582
  hash: ace380f0bf87
  with: timekeeper.js getSchedule

- function: getSchedules
  file: index.js
  lines: 575-579
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L575-579
  hash: 357989fcb8c7
  go:
    - internal/front/wire/schedule.go getSchedules

- function: getSpy
  file: index.js
  lines: 550-552
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L550-552
  hash: 4f1d028bb0ec
  with: manager.js getSpy

- function: getSubscriptions
  file: index.js
  lines: 418-422
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L418-422
  hash: bb02dac6e2d7
  with: manager.js getSubscriptions

- function: getUninstallPlans
  file: index.js
  lines: 55-57
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L55-57
  hash: f6d23c3a0fd8
  excuse: 'Left out: there are no SQL scripts to print, since Start installs the schema.'

- function: getWarnings
  file: index.js
  lines: 607-620
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L607-620
  hash: 0cbd948a1f3e
  go:
    - queue/warnings.go Boss.GetWarnings
    - queue/warnings.go toWarning

- function: getWipData
  file: index.js
  lines: 547-549
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L547-549
  hash: 4516094fb984
  with: manager.js getWipData

- function: insert
  file: index.js
  lines: 391-393
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L391-393
  hash: 01fdc0878c96
  with: manager.js insert

- function: isBamWorking
  file: index.js
  lines: 514-516
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L514-516
  hash: 13b97f894793
  excuse: 'Left out: liteboss runs no background migrations.'

- function: isCheckingSkew
  file: index.js
  lines: 520-522
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L520-522
  hash: aa83611c8aed
  go:
    - queue/schedule.go Boss.IsCheckingSkew

- function: isInstalled
  file: index.js
  lines: 556-558
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L556-558
  hash: 4a9150d61092
  with: contractor.js isInstalled

- function: isMaintaining
  file: index.js
  lines: 511-513
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L511-513
  hash: 0731597cd294
  go:
    - queue/supervise.go Boss.IsMaintaining

- function: isResolvingFlow
  file: index.js
  lines: 517-519
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L517-519
  hash: 4ef92b7115cf
  go:
    - queue/flow.go Boss.IsResolvingFlow

- function: isTimekeeping
  file: index.js
  lines: 523-525
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L523-525
  hash: 95b3deffcdb7
  go:
    - queue/schedule.go Boss.IsTimekeeping

- function: notifyWorker
  file: index.js
  lines: 406-408
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L406-408
  hash: fa540ff00249
  with: manager.js notifyWorker

- function: offWork
  file: index.js
  lines: 403-405
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L403-405
  hash: 7505c5b0cef0
  with: manager.js offWork

- function: pauseQueue
  file: index.js
  lines: 489-491
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L489-491
  hash: e52198bb28c2
  with: manager.js pauseQueue

- function: previewRedrive
  file: index.js
  lines: 441-443
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L441-443
  hash: bc3966fa5509
  with: manager.js previewRedrive

- function: previewSchedule
  file: index.js
  lines: 583-585
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L583-585
  hash: 8af76b152c50
  go:
    - queue/schedule.go Boss.PreviewSchedule

- function: publish
  file: index.js
  lines: 423-425
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L423-425
  hash: 9c17a9826c05
  with: manager.js publish

- function: redrive
  file: index.js
  lines: 438-440
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L438-440
  hash: 20f82fb83ef1
  with: manager.js redrive

- function: resolveFlow
  file: index.js
  lines: 544-546
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L544-546
  hash: f27ddf3656d9
  go:
    - queue/flow.go Boss.ResolveFlow

- function: resume
  file: index.js
  lines: 429-431
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L429-431
  hash: a47452365ffc
  with: manager.js resume

- function: resumeQueue
  file: index.js
  lines: 492-494
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L492-494
  hash: 1325c752f614
  with: manager.js resumeQueue

- function: retry
  file: index.js
  lines: 432-434
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L432-434
  hash: ead184335b1e
  with: manager.js retry

- function: schedule
  file: index.js
  lines: 569-571
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L569-571
  hash: 8f4731cb3550
  go:
    - queue/schedule.go Boss.Schedule

- function: schemaVersion
  file: index.js
  lines: 559-561
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L559-561
  hash: 6c5b5768cc1a
  with: contractor.js Contractor.schemaVersion

- function: send
  file: index.js
  lines: 373-375
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L373-375
  hash: 80bc1cda5308
  with: manager.js send

- function: sendAfter
  file: index.js
  lines: 376-378
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L376-378
  hash: dfc806748686
  with: manager.js sendAfter

- function: sendDebounced
  file: index.js
  lines: 388-390
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L388-390
  hash: 5a47e19f0241
  with: manager.js sendDebounced

- function: sendThrottled
  file: index.js
  lines: 379-381
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L379-381
  hash: 4fcb99fe028e
  with: manager.js sendThrottled

- function: start
  file: index.js
  lines: 134-162
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L134-162
  hash: e9f0a0f28cb7
  go:
    - internal/attorney/config.go StartAttempts
    - queue/lifecycle.go Boss.Start
    - queue/lifecycle.go lifecycle.begin
    - queue/lifecycle.go lifecycle.end

- function: stop
  file: index.js
  lines: 260-299
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L260-299
  hash: 180ee7b26f9c
  go:
    - queue/lifecycle.go Boss.Stop
    - queue/lifecycle.go lifecycle.begin
    - queue/lifecycle.go lifecycle.end

- function: subscribe
  file: index.js
  lines: 412-414
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L412-414
  hash: f25badd5835a
  with: manager.js subscribe

- function: supervise
  file: index.js
  lines: 526-528
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L526-528
  hash: 515689ea0976
  go:
    - queue/supervise.go Boss.Supervise

- function: top-level
  file: index.js
  lines: 1-633
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L1-633
  hash: 2c364225a3af
  excuse: docs/api.md lists the exports that are left out.
  go:
    - queue/boss.go

- function: touch
  file: index.js
  lines: 459-461
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L459-461
  hash: 9275a4e228bc
  with: manager.js touch

- function: unschedule
  file: index.js
  lines: 572-574
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L572-574
  hash: 5d34af77f885
  with: timekeeper.js unschedule

- function: unsubscribe
  file: index.js
  lines: 415-417
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L415-417
  hash: 77249310de3e
  with: manager.js unsubscribe

- function: update
  file: index.js
  lines: 382-384
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L382-384
  hash: 91a9667664fd
  with: manager.js update

- function: updateQueue
  file: index.js
  lines: 483-485
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L483-485
  hash: bcfe36ceac7a
  with: manager.js updateQueue

- function: upsert
  file: index.js
  lines: 385-387
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L385-387
  hash: 55d16aaa902f
  with: manager.js upsert

- function: work
  file: index.js
  lines: 400-402
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/index.js#L400-402
  hash: f5c6c1b17678
  with: manager.js work
