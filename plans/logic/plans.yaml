- function: createQueueFunction
  file: plans.js
  lines: 994-1141
  hash: 130439f01b8d

- function: failJobsBody
  file: plans.js
  lines: 3256-3478
  hash: fbe32b7a7d82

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

- function: sendScheduledJobs
  file: plans.js
  lines: 3073-3147
  hash: 25288197e646
