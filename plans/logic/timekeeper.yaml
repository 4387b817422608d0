- function: assertExpression
  file: timekeeper.js
  lines: 315-317
  hash: 018499a8397b

- function: assertMissedPolicy
  file: timekeeper.js
  lines: 282-288
  hash: f93b684dd44b

- function: assertPrecision
  file: timekeeper.js
  lines: 291-293
  hash: 663cdaacbe96

- function: assertRecurrence
  file: timekeeper.js
  lines: 322-330
  hash: a86a3303b562

- function: cacheClockSkew
  file: timekeeper.js
  lines: 520-551
  hash: 007d9a8dd4ea

- function: cacheSchedules
  file: timekeeper.js
  lines: 794-817
  hash: 78f4459e7c99

- function: claimRetryDelay
  file: timekeeper.js
  lines: 641-646
  hash: 3af8e539c4aa

- function: cron
  file: timekeeper.js
  lines: 655-769
  hash: 000981bfb978

- function: cronOccurrencesBetween
  file: timekeeper.js
  lines: 127-136
  hash: 4c83095bdd29

- function: databaseTime
  file: timekeeper.js
  lines: 382-384
  hash: 9772d470dd3c

- function: drainSendIt
  file: timekeeper.js
  lines: 775-787
  hash: 01f390cfdb47

- function: dueOccurrences
  file: timekeeper.js
  lines: 1084-1098
  hash: 46c14cc6ee06

- function: firstOccurrenceOfMinute
  file: timekeeper.js
  lines: 885-892
  hash: 06df4420e3e4

- function: getSchedule
  file: timekeeper.js
  lines: 1299-1310
  hash: 33aa9da997fb

- function: getSchedules
  file: timekeeper.js
  lines: 1283-1298
  hash: c2cf08f46115

- function: isSecondCron
  file: timekeeper.js
  lines: 106-117
  hash: 6125663be668

- function: latestOccurrenceBefore
  file: timekeeper.js
  lines: 1149-1174
  hash: 077a86ccb847

- function: minuteSend
  file: timekeeper.js
  lines: 859-882
  hash: 1d289d187cfb

- function: missedOccurrence
  file: timekeeper.js
  lines: 1130-1140
  hash: 3b9acee3a3b0

- function: missedPolicy
  file: timekeeper.js
  lines: 271-276
  hash: 7975fd517ec8

- function: occurrenceKey
  file: timekeeper.js
  lines: 75-77
  hash: 9fed653d4f3e

- function: onCron
  file: timekeeper.js
  lines: 552-619
  hash: 5bab99ab1c92

- function: onSecond
  file: timekeeper.js
  lines: 461-497
  hash: 2ba4c26a4ad9

- function: onSendIt
  file: timekeeper.js
  lines: 1219-1263
  hash: 61c1bcb5d02f

- function: parseRecurrence
  file: timekeeper.js
  lines: 307-311
  hash: a01adb06f3d1

- function: previewSchedule
  file: timekeeper.js
  lines: 1345-1373
  hash: 7788442a3292

- function: readOccurrences
  file: timekeeper.js
  lines: 1192-1206
  hash: 6e5aaa53e89b

- function: schedule
  file: timekeeper.js
  lines: 1374-1418
  hash: 0bd15158eb6e

- function: scheduleSecondTick
  file: timekeeper.js
  lines: 444-458
  hash: 206d9dadac9b

- function: scheduleSkewMonitor
  file: timekeeper.js
  lines: 509-519
  hash: 9f135bdd067a

- function: secondSend
  file: timekeeper.js
  lines: 829-846
  hash: 0baf3a459759

- function: sendCursorChunk
  file: timekeeper.js
  lines: 922-1052
  hash: d60b1248fb05

- function: sendCursors
  file: timekeeper.js
  lines: 899-921
  hash: 142d82bff727

- function: setLastJobIds
  file: timekeeper.js
  lines: 1266-1279
  hash: 5d46d3fc4b62

- function: start
  file: timekeeper.js
  lines: 395-417
  hash: 37aa9f1889d6

- function: stop
  file: timekeeper.js
  lines: 418-438
  hash: e902465c763f

- function: throttleSlot
  file: timekeeper.js
  lines: 85-88
  hash: 2bd696b8bad6

- function: unschedule
  file: timekeeper.js
  lines: 1419-1422
  hash: 7c0a5ffbe6ae

- function: warnSend
  file: timekeeper.js
  lines: 1055-1062
  hash: 679d41b312a3
