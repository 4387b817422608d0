- function: applyFlowConfig
  file: attorney.js
  lines: 727-731
  hash: 586966e3326f

- function: applyInstanceConfig
  file: attorney.js
  lines: 450-456
  hash: 69655378ac7e

- function: applyOpsConfig
  file: attorney.js
  lines: 663-683
  hash: 0f56a97d431e

- function: applyPollingInterval
  file: attorney.js
  lines: 640-662
  hash: 3dd0844f9d7e

- function: applyScheduleConfig
  file: attorney.js
  lines: 708-719
  hash: dbc1bc6dfa67

- function: assertListAfter
  file: attorney.js
  lines: 595-598
  hash: 6ec1f9b8037d

- function: assertListAfterRow
  file: attorney.js
  lines: 601-605
  hash: 438468e1392a

- function: assertListLimit
  file: attorney.js
  lines: 583-586
  hash: eb3f93a34383

- function: assertObjectName
  file: attorney.js
  lines: 88-90
  hash: 9f6373cbed6e

- function: assertPostgresObjectName
  file: attorney.js
  lines: 550-578
  hash: 4add4d51f5cd

- function: assertQueueName
  file: attorney.js
  lines: 606-610
  hash: 7d112070f2dd

- function: checkFetchArgs
  file: attorney.js
  lines: 403-410
  hash: d1373be4512b

- function: checkSendArgs
  file: attorney.js
  lines: 119-155
  hash: 8413eaafc2b9

- function: checkUpdateArgs
  file: attorney.js
  lines: 160-209
  hash: 973c5349042d

- function: checkWorkArgs
  file: attorney.js
  lines: 359-385
  hash: 7a2a0a9d4bc5

- function: findDependencyCycle
  file: attorney.js
  lines: 277-307
  hash: f1621f713305

- function: getConfig
  file: attorney.js
  lines: 411-433
  hash: 63a92442672f

- function: pinZonelessDateTime
  file: attorney.js
  lines: 116-118
  hash: 1ad9196268bc

- function: quotedNameProblem
  file: attorney.js
  lines: 521-549
  hash: 6e6db4e944ad

- function: validateDeletionConfig
  file: attorney.js
  lines: 705-707
  hash: a9ab5cd4b6d8

- function: validateExpirationConfig
  file: attorney.js
  lines: 620-624
  hash: e6ce50553e1c

- function: validateFlowJobs
  file: attorney.js
  lines: 218-276
  hash: ea3cd18a67f4

- function: validateGroupConcurrencyConfig
  file: attorney.js
  lines: 334-344
  hash: 91c1d3f2cf6e

- function: validateGroupConcurrencyValue
  file: attorney.js
  lines: 308-322
  hash: a6961e646ba5

- function: validateGroupConfig
  file: attorney.js
  lines: 210-217
  hash: d9fdc6f93420

- function: validateHeartbeatConfig
  file: attorney.js
  lines: 632-634
  hash: 6a791d6daa6a

- function: validateHeartbeatRefreshConfig
  file: attorney.js
  lines: 635-639
  hash: e32f46f72d20

- function: validateLocalGroupConcurrencyLimit
  file: attorney.js
  lines: 345-358
  hash: f1e3ba16cd6c

- function: validatePriorityRangeConfig
  file: attorney.js
  lines: 323-333
  hash: 9a5bcd27ea1f

- function: validateQueueArgs
  file: attorney.js
  lines: 91-102
  hash: ce5abb997207

- function: validateRetentionConfig
  file: attorney.js
  lines: 617-619
  hash: 0ec2e03b95a4

- function: validateRetryConfig
  file: attorney.js
  lines: 625-631
  hash: cce60e3e845b

- function: validateTransactionalConfig
  file: attorney.js
  lines: 391-402
  hash: ef11dc192442

- function: validateWarningConfig
  file: attorney.js
  lines: 469-475
  hash: 63a419c99333
