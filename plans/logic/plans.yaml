- function: advisoryLockKey
  file: plans.js
  lines: 4784-4786
  hash: d36142694a41

- function: countCrashRestarts
  file: plans.js
  lines: 573-601
  hash: 62bc15279aa3

- function: crashDead
  file: plans.js
  lines: 565-568
  hash: 75d38f248eef

- function: crashRecountAt
  file: plans.js
  lines: 604-611
  hash: c62ebd0e232d

- function: crashSlot
  file: plans.js
  lines: 544-564
  hash: 40bd9e3a5d58

- function: createQueueFunction
  file: plans.js
  lines: 994-1141
  hash: 130439f01b8d

- function: deltaResetMax
  file: plans.js
  lines: 4161-4163
  hash: 98a922b479fd

- function: dropOldQueueStatsPartitions
  file: plans.js
  lines: 2035-2063
  hash: 35e86a25a49b

- function: ensureQueueStatsPartitions
  file: plans.js
  lines: 2007-2034
  hash: 57851896cdce

- function: failJobsBody
  file: plans.js
  lines: 3256-3478
  hash: fbe32b7a7d82

- function: getQueueStatsHistoryBucketed
  file: plans.js
  lines: 2229-2359
  hash: 537aa311b19e

- function: getQueues
  file: plans.js
  lines: 1640-1695
  hash: 9d09f0af0375

- function: isDateTimeString
  file: plans.js
  lines: 2896-2898
  hash: 51e02b21e273

- function: jobInsertValues
  file: plans.js
  lines: 2927-2956
  hash: bf823051dd06

- function: jobStartAfter
  file: plans.js
  lines: 2957-2962
  hash: 522c9f0e582b

- function: latencyBin
  file: plans.js
  lines: 4378-4383
  hash: 351353f17b3c

- function: notifyChannelSql
  file: plans.js
  lines: 1194-1196
  hash: 2df4a365e74e

- function: sendScheduledJobs
  file: plans.js
  lines: 3073-3147
  hash: 25288197e646

- function: throughputAssignments
  file: plans.js
  lines: 4174-4188
  hash: 052cc66ae6a1

- function: trueUpAnchor
  file: plans.js
  lines: 4214-4216
  hash: bcf177d0046e

- function: trueUpAnchorAt
  file: plans.js
  lines: 4224-4226
  hash: 388afaeb0985

- function: trueUpQueueStats
  file: plans.js
  lines: 4289-4350
  hash: 379797eeca0d

- function: trueUpReach
  file: plans.js
  lines: 4227-4229
  hash: f67d74ca158b

- function: trueUpRetentionFloor
  file: plans.js
  lines: 4218-4221
  hash: 82d84865d11b

- function: trueUpSettled
  file: plans.js
  lines: 4254-4274
  hash: 74604324712f

- function: trueUpWindows
  file: plans.js
  lines: 4233-4249
  hash: d37621b16638
