- function: DAY_MS
  file: timekeeper.js
  lines: 48-48
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L48-48
  hash: 3698009ddb96
  with: latestOccurrenceBefore

- function: EVENTS
  file: timekeeper.js
  lines: 16-20
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L16-20
  hash: f468b30959b4
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.

- function: MINUTE_MS
  file: timekeeper.js
  lines: 49-49
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L49-49
  hash: a3f594535b5e
  with: minuteSend

- function: MISSED_POLICIES
  file: timekeeper.js
  lines: 56-56
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L56-56
  hash: ab139fa4cd0c
  with: missedPolicy

- function: OCCURRENCE_WINDOW_SECONDS
  file: timekeeper.js
  lines: 54-54
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L54-54
  hash: 33a2f37c8efc
  with: throttleSlot

- function: PRECISIONS
  file: timekeeper.js
  lines: 57-57
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L57-57
  hash: dee4e2cc4814
  with: assertPrecision

- function: PREVIEW_DEFAULT_COUNT
  file: timekeeper.js
  lines: 33-33
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L33-33
  hash: e5f3daabba83
  with: previewSchedule

- function: PREVIEW_MAX_COUNT
  file: timekeeper.js
  lines: 35-35
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L35-35
  hash: f2c3c0a9f63c
  with: previewSchedule

- function: PREVIEW_TIME_BUDGET_MS
  file: timekeeper.js
  lines: 42-42
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L42-42
  hash: 1abf226c9ec5
  excuse: The budget is a number of steps, so that every process gives the same answer.
  go:
    - internal/pgcompat/recurrence/rule.go gaveUp

- function: QUEUES
  file: timekeeper.js
  lines: 13-15
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L13-15
  hash: 1a5a7aa7315b
  go:
    - internal/store/schedule.go SendIt

- function: SEND_CHUNK
  file: timekeeper.js
  lines: 44-44
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L44-44
  hash: db4dbfccd9db
  with: sendCursors

- function: SEND_IT_DRAIN_BATCHES
  file: timekeeper.js
  lines: 47-47
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L47-47
  hash: e745c77a5caf
  with: drainSendIt

- function: SEND_IT_DRAIN_BATCH_SIZE
  file: timekeeper.js
  lines: 46-46
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L46-46
  hash: a91e66d81945
  with: drainSendIt

- function: Timekeeper
  file: timekeeper.js
  lines: 331-1423
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L331-1423
  hash: "532812477749"
  with: constructor

- function: WARNINGS
  file: timekeeper.js
  lines: 21-25
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L21-25
  hash: 53fb2aa3e2d6
  with: cacheClockSkew

- function: WARNING_TYPES
  file: timekeeper.js
  lines: 26-29
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L26-29
  hash: 93be225e0b8c
  with: cacheClockSkew

- function: assertExpression
  file: timekeeper.js
  lines: 315-317
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L315-317
  hash: 3180c6d695d1
  go:
    - internal/pgcompat/recurrence/rule.go Parse

- function: assertMissedPolicy
  file: timekeeper.js
  lines: 282-288
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L282-288
  hash: 9528525bc566
  go:
    - internal/attorney/schedule.go ScheduleOptions.Check

- function: assertPrecision
  file: timekeeper.js
  lines: 291-293
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L291-293
  hash: bd4af48a7a85
  go:
    - internal/attorney/schedule.go ScheduleOptions.Check

- function: assertRecurrence
  file: timekeeper.js
  lines: 322-330
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L322-330
  hash: 18760c8b5b10
  go:
    - internal/pgcompat/recurrence/rule.go Parse

- function: cacheClockSkew
  file: timekeeper.js
  lines: 520-551
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L520-551
  hash: 7a2c8dd0c626
  go:
    - internal/core/skew.go Core.SetSkew
    - internal/run/timekeeper/skew.go Timekeeper.checkSkew

- function: cacheSchedules
  file: timekeeper.js
  lines: 794-817
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L794-817
  hash: 9bd2ec380b34
  go:
    - internal/run/timekeeper/entry.go
    - internal/run/timekeeper/entry.go Timekeeper.prepare

- function: checkingSkew
  file: timekeeper.js
  lines: 372-374
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L372-374
  hash: 671a827948db
  go:
    - internal/run/timekeeper/timekeeper.go Timekeeper.CheckingSkew

- function: claimRetryDelay
  file: timekeeper.js
  lines: 641-646
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L641-646
  hash: d4d18eeb60aa
  go:
    - internal/run/timekeeper/timekeeper.go untilNextBid

- function: claimTaken
  file: timekeeper.js
  lines: 210-215
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L210-215
  hash: fdba3a6f0772
  excuse: It reads a value as any JavaScript driver may return it. sqlc's results have types.

- function: constructor
  file: timekeeper.js
  lines: 366-371
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L366-371
  hash: 4875b29562bc
  go:
    - internal/run/timekeeper/timekeeper.go New

- function: cron
  file: timekeeper.js
  lines: 655-769
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L655-769
  hash: affe86720af3
  go:
    - internal/run/timekeeper/due.go
    - internal/run/timekeeper/pass.go
    - internal/run/timekeeper/pass.go Timekeeper.pass

- function: cronOccurrencesBetween
  file: timekeeper.js
  lines: 127-136
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L127-136
  hash: 8c8272ed5814
  go:
    - internal/run/timekeeper/due.go entry.bySecondDue

- function: databaseTime
  file: timekeeper.js
  lines: 382-384
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L382-384
  hash: 68ea0a465a97
  go:
    - internal/core/skew.go Core.DatabaseNow

- function: drainSendIt
  file: timekeeper.js
  lines: 775-787
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L775-787
  hash: 8ae4c4f1d18c
  go:
    - internal/run/timekeeper/sendit.go Timekeeper.drainSendIt

- function: dueOccurrences
  file: timekeeper.js
  lines: 1084-1098
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1084-1098
  hash: 907de536e912
  go:
    - internal/run/timekeeper/due.go entry.inWindow

- function: firstOccurrenceOfMinute
  file: timekeeper.js
  lines: 885-892
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L885-892
  hash: 2ad90be7fbee
  go:
    - internal/run/timekeeper/due.go entry.byMinuteDue

- function: getSchedule
  file: timekeeper.js
  lines: 1299-1310
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1299-1310
  hash: 9530bda4b92d
  go:
    - queue/schedule.go Boss.GetSchedule

- function: getSchedules
  file: timekeeper.js
  lines: 1283-1298
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1283-1298
  hash: 27e724e5fcdb
  go:
    - queue/schedule.go Boss.GetSchedules

- function: isSecondCron
  file: timekeeper.js
  lines: 106-117
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L106-117
  hash: 51cf90cf62f8
  go:
    - internal/attorney/schedule.go ScheduleOptions.BySecond
    - internal/pgcompat/recurrence/rule.go Rule.HasSeconds
    - internal/run/timekeeper/entry.go entry.bySecond

- function: latestOccurrenceBefore
  file: timekeeper.js
  lines: 1149-1174
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1149-1174
  hash: 29dc7c2459ae
  go:
    - internal/pgcompat/recurrence/rule.go Rule.Latest
    - internal/run/timekeeper/due.go entry.latest

- function: latestOccurrenceForward
  file: timekeeper.js
  lines: 163-174
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L163-174
  hash: 9a2ee00b5844
  go:
    - internal/pgcompat/recurrence/rule.go Rule.Latest

- function: lostRace
  file: timekeeper.js
  lines: 219-221
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L219-221
  hash: 3e88373c1ef8
  excuse: It passes over a serialization failure. Our statements run at read committed, and again if one is undone.

- function: minuteSend
  file: timekeeper.js
  lines: 859-882
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L859-882
  hash: 39a88a219764
  go:
    - internal/run/timekeeper/due.go
    - internal/run/timekeeper/due.go entry.byMinuteDue

- function: missedOccurrence
  file: timekeeper.js
  lines: 1130-1140
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1130-1140
  hash: cd1fe60c40b9
  go:
    - internal/run/timekeeper/due.go entry.missed

- function: missedPolicy
  file: timekeeper.js
  lines: 271-276
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L271-276
  hash: dfa877a5f20a
  go:
    - internal/attorney/schedule.go ScheduleOptions.CatchesUp

- function: occurrenceKey
  file: timekeeper.js
  lines: 75-77
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L75-77
  hash: 20b433c75e84
  go:
    - internal/run/timekeeper/sendit.go occurrenceKey

- function: occurrenceWalker
  file: timekeeper.js
  lines: 1319-1327
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1319-1327
  hash: f5f22978f1f0
  go:
    - internal/pgcompat/recurrence/crontab/schedule.go Schedule.Preview
    - internal/pgcompat/recurrence/rule.go

- function: onCron
  file: timekeeper.js
  lines: 552-619
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L552-619
  hash: 64bc5f802476
  go:
    - internal/run/timekeeper/timekeeper.go Timekeeper.onCron

- function: onSecond
  file: timekeeper.js
  lines: 461-497
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L461-497
  hash: 594a01d94a7a
  go:
    - internal/run/timekeeper/pass.go
    - internal/run/timekeeper/pass.go Timekeeper.onSecond

- function: onSendIt
  file: timekeeper.js
  lines: 1219-1263
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1219-1263
  hash: 9f060c9b3d79
  go:
    - internal/run/timekeeper/sendit.go Timekeeper.forward
    - queue/schedule.go Boss.sendScheduled

- function: parseRecurrence
  file: timekeeper.js
  lines: 307-311
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L307-311
  hash: 5b3f37079973
  go:
    - internal/pgcompat/recurrence/rule.go
    - internal/pgcompat/recurrence/rule.go Parse
    - internal/run/timekeeper/define.go

- function: passedOver
  file: timekeeper.js
  lines: 184-188
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L184-188
  hash: e233e4304d77
  excuse: Around a daylight-saving change liteboss sends what the preview shows, as docs/differences.md says.
  go:
    - internal/pgcompat/recurrence/crontab/schedule.go Schedule.First
    - internal/pgcompat/recurrence/crontab/schedule.go Schedule.times

- function: previewSchedule
  file: timekeeper.js
  lines: 1345-1373
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1345-1373
  hash: 0db8be9f742b
  go:
    - internal/attorney/schedule.go PreviewCount
    - internal/pgcompat/recurrence/rule.go Rule.Preview
    - internal/run/timekeeper/define.go Preview

- function: previousOccurrence
  file: timekeeper.js
  lines: 149-156
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L149-156
  hash: 04d54cadc125
  go:
    - internal/pgcompat/recurrence/rule.go Rule.Latest

- function: readOccurrences
  file: timekeeper.js
  lines: 1192-1206
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1192-1206
  hash: 7a50480de245
  go:
    - internal/run/timekeeper/due.go entry.inWindow

- function: repeatsLocalTime
  file: timekeeper.js
  lines: 194-199
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L194-199
  hash: d5ed8d559398
  go:
    - internal/pgcompat/recurrence/crontab/schedule.go Schedule.First
    - internal/pgcompat/recurrence/crontab/schedule.go Schedule.times

- function: reportSendItError
  file: timekeeper.js
  lines: 1211-1218
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1211-1218
  hash: c7f3b45d2e87
  with: onSendIt

- function: schedule
  file: timekeeper.js
  lines: 1374-1418
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1374-1418
  hash: 0bfa4249e746
  go:
    - internal/attorney/schedule.go
    - internal/run/timekeeper/define.go
    - internal/run/timekeeper/define.go Define
    - internal/run/timekeeper/define.go Definition.Check
    - internal/store/schedule.go ScheduleWithoutQueue
    - queue/scheduleoptions.go

- function: scheduleSecondTick
  file: timekeeper.js
  lines: 444-458
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L444-458
  hash: 4d5cefac9f30
  go:
    - internal/run/timekeeper/pass.go Timekeeper.armSecond

- function: scheduleSkewMonitor
  file: timekeeper.js
  lines: 509-519
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L509-519
  hash: 1f01903fdb01
  go:
    - internal/run/timekeeper/timekeeper.go Timekeeper.Start

- function: secondSend
  file: timekeeper.js
  lines: 829-846
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L829-846
  hash: 18845779c8ae
  go:
    - internal/run/timekeeper/due.go entry.bySecondDue

- function: sendCursorChunk
  file: timekeeper.js
  lines: 922-1052
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L922-1052
  hash: d445fdcd782f
  go:
    - internal/run/timekeeper/deliver.go
    - internal/run/timekeeper/deliver.go Timekeeper.deliverChunk
    - internal/run/timekeeper/pass.go Timekeeper.reread
    - internal/run/timekeeper/sendit.go newBridge

- function: sendCursors
  file: timekeeper.js
  lines: 899-921
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L899-921
  hash: f0027ec06de6
  go:
    - internal/run/timekeeper/deliver.go Timekeeper.deliver

- function: setLastJobIds
  file: timekeeper.js
  lines: 1266-1279
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1266-1279
  hash: 778e4ab9f559
  go:
    - internal/run/timekeeper/deliver.go Timekeeper.setLastJobID

- function: shouldSendIt
  file: timekeeper.js
  lines: 1063-1065
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1063-1065
  hash: 0ba1c0756db2
  excuse: 'Unused: nothing in the package calls it.'

- function: start
  file: timekeeper.js
  lines: 395-417
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L395-417
  hash: a46c336c8371
  go:
    - internal/run/timekeeper/sendit.go Timekeeper.createSendIt
    - internal/run/timekeeper/timekeeper.go Timekeeper.Start

- function: stop
  file: timekeeper.js
  lines: 418-438
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L418-438
  hash: 2975bc099322
  go:
    - internal/run/timekeeper/timekeeper.go Timekeeper.Stop

- function: throttleSlot
  file: timekeeper.js
  lines: 85-88
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L85-88
  hash: 9955da7ccb99
  go:
    - internal/run/timekeeper/sendit.go slotName

- function: timekeeping
  file: timekeeper.js
  lines: 375-377
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L375-377
  hash: e31d84191581
  go:
    - internal/run/timekeeper/timekeeper.go Timekeeper.Timekeeping

- function: toTime
  file: timekeeper.js
  lines: 231-262
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L231-262
  hash: 5b8d308421c4
  excuse: It reads a value as any JavaScript driver may return it. sqlc's results have types.

- function: top-level
  file: timekeeper.js
  lines: 1-1424
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1-1424
  hash: f74fb99db371
  excuse: It holds only imports and exports.

- function: unschedule
  file: timekeeper.js
  lines: 1419-1422
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1419-1422
  hash: f9f1f66a36ba
  go:
    - queue/schedule.go Boss.Unschedule

- function: warnSend
  file: timekeeper.js
  lines: 1055-1062
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L1055-1062
  hash: 0d935c60dc25
  go:
    - internal/run/timekeeper/entry.go
    - internal/run/timekeeper/entry.go Timekeeper.warnUnsendable

- function: warningContext
  file: timekeeper.js
  lines: 385-394
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/timekeeper.js#L385-394
  hash: 83694f3acdaf
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.
