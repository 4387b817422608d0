- function: '#advanceDrain'
  file: manager.js
  lines: 1584-1598
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1584-1598
  hash: 5c3456fb8ada
  go:
    - internal/run/worker/drain.go
    - internal/run/worker/drain.go Manager.advanceDrains

- function: '#applyTransactionTimeout'
  file: manager.js
  lines: 933-935
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L933-935
  hash: 15bb4d58d358
  go:
    - internal/engine/postgres/conn/caller.go DB.LimitTx
    - internal/engine/postgres/conn/caller.go parseSetting

- function: '#assertClaimHeld'
  file: manager.js
  lines: 1005-1010
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1005-1010
  hash: 2641b2a269f4
  go:
    - internal/run/worker/transaction.go TxClaims.checkAllSettled

- function: '#assertTransactionalHeartbeatSupported'
  file: manager.js
  lines: 1380-1387
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1380-1387
  hash: 28a47189af18
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: '#awaitHandlerOverrun'
  file: manager.js
  lines: 821-846
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L821-846
  hash: d83cafb22bde
  go:
    - internal/run/worker/overrun.go batch.awaitOverrun
    - internal/run/worker/overrun.go batch.warnOfOverrun

- function: '#checkDrained'
  file: manager.js
  lines: 1606-1614
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1606-1614
  hash: "377848380715"
  go:
    - internal/run/worker/drain.go Manager.checkDrains

- function: '#cleanupLocalGroupTracking'
  file: manager.js
  lines: 564-571
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L564-571
  hash: 8bf2361bbf33
  excuse: It forgets a queue's local group limits once no worker has them. Only such workers read them, and the next Work replaces them.

- function: '#closeOverrunWindow'
  file: manager.js
  lines: 868-882
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L868-882
  hash: c5a01ab35af8
  go:
    - internal/run/worker/overrun.go overruns.openWindow

- function: '#completeWithOutputs'
  file: manager.js
  lines: 509-523
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L509-523
  hash: 3ad00573c447
  go:
    - internal/run/worker/settle.go batch.store

- function: '#countDrained'
  file: manager.js
  lines: 1615-1622
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1615-1622
  hash: f14d12b48989
  go:
    - internal/run/worker/drain.go Manager.countDrained

- function: '#createJob'
  file: manager.js
  lines: 1768-1807
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1768-1807
  hash: d09588da910b
  go:
    - internal/attorney/job.go JobOptions.CheckKey
    - internal/core/spy.go Spies.Created
    - queue/send.go
    - queue/send.go Boss.send

- function: '#decrementLocalGroupCount'
  file: manager.js
  lines: 337-350
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L337-350
  hash: b734e27d26ee
  go:
    - internal/run/worker/groups.go localGroups.admit

- function: '#deleteInBatches'
  file: manager.js
  lines: 2817-2844
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2817-2844
  hash: fc96215619f9
  go:
    - queue/delete.go Boss.sweep

- function: '#drainCovers'
  file: manager.js
  lines: 1574-1576
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1574-1576
  hash: 0d308eccbb3b
  go:
    - internal/run/worker/drain.go drain.covers

- function: '#drainRound'
  file: manager.js
  lines: 1533-1565
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1533-1565
  hash: 95749169f0e9
  go:
    - internal/run/worker/drain.go
    - internal/run/worker/drain.go Manager.Drain

- function: '#drainWorkers'
  file: manager.js
  lines: 1578-1580
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1578-1580
  hash: 8447db8feaad
  go:
    - internal/run/worker/drain.go Manager.waitsFor
    - internal/run/worker/drain.go Manager.workersOf

- function: '#evictQueueCache'
  file: manager.js
  lines: 1097-1100
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1097-1100
  hash: de4261459358
  go:
    - internal/core/cache.go QueueCache.Evict

- function: '#failWithOutputs'
  file: manager.js
  lines: 528-552
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L528-552
  hash: b9a72cb9d6ce
  go:
    - internal/run/worker/settle.go batch.store

- function: '#fetch'
  file: manager.js
  lines: 2133-2198
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2133-2198
  hash: d540cf6ef3e7
  go:
    - internal/attorney/fetch.go FetchOptions.Request
    - internal/store/fetch.go Fetch
    - internal/store/fetch.go activeIn
    - internal/store/fetch.go overLimit
    - queue/fetch.go Boss.fetch

- function: '#flow'
  file: manager.js
  lines: 2011-2101
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2011-2101
  hash: d7fa977d711d
  go:
    - queue/flow.go Boss.Flow
    - queue/flow.go Boss.planFlow

- function: '#flushOverruns'
  file: manager.js
  lines: 903-908
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L903-908
  hash: 16d01ea7724d
  go:
    - internal/run/worker/overrun.go overruns.close

- function: '#getGroupsAtLocalCapacity'
  file: manager.js
  lines: 306-327
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L306-327
  hash: d8d323e9fac1
  go:
    - internal/run/worker/groups.go localGroups.exclude
    - internal/store/fetch.go FullTiers.Add

- function: '#getLocalGroupLimit'
  file: manager.js
  lines: 297-305
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L297-305
  hash: 54d0d476b642
  go:
    - internal/store/fetch.go GroupLimits.For

- function: '#giveBack'
  file: manager.js
  lines: 2203-2228
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2203-2228
  hash: 7ef4ba8d1cc2
  go:
    - internal/store/fetch.go giveBack

- function: '#handlerAttempts'
  file: manager.js
  lines: 1046-1051
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1046-1051
  hash: 05e7730ef863
  go:
    - internal/run/worker/transaction.go TxClaims.Fence
    - queue/settle.go Boss.settle

- function: '#incrementLocalGroupCount'
  file: manager.js
  lines: 328-336
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L328-336
  hash: 926cb50b409d
  go:
    - internal/run/worker/groups.go localGroups.admit

- function: '#insert'
  file: manager.js
  lines: 1926-2004
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1926-2004
  hash: 3fd9584fb68c
  go:
    - internal/core/spy.go Spies.Created
    - internal/front/wire/send.go arguments.flatGroup
    - queue/insert.go
    - queue/insert.go Boss.Insert

- function: '#isDraining'
  file: manager.js
  lines: 1566-1572
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1566-1572
  hash: 9a23726668f8
  go:
    - internal/run/worker/drain.go

- function: '#markDrainIdle'
  file: manager.js
  lines: 1599-1604
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1599-1604
  hash: 6c7cd0a004bc
  go:
    - internal/run/worker/drain.go Manager.checkDrains

- function: '#notifyEnabled'
  file: manager.js
  lines: 1626-1628
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1626-1628
  hash: 4573539dd015
  with: '#createJob'

- function: '#numericJobFields'
  file: manager.js
  lines: 3050-3060
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L3050-3060
  hash: 4a329b04c2cb
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: '#overrunTimer'
  file: manager.js
  lines: 865-867
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L865-867
  hash: 20ff1576a0a7
  go:
    - internal/run/worker/overrun.go overruns.openWindow

- function: '#processJobs'
  file: manager.js
  lines: 615-815
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L615-815
  hash: c92987ba7a9a
  go:
    - internal/attorney/work.go WorkOptions.CheckExpiry
    - internal/run/worker/batch.go
    - internal/run/worker/batch.go batch.run
    - internal/run/worker/heartbeat.go
    - internal/run/worker/heartbeat.go batch.startHeartbeat
    - internal/run/worker/lost.go
    - internal/run/worker/settle.go
    - internal/run/worker/transaction.go
    - queue/handler.go HandleBatch
    - queue/handler.go HandleTx
    - queue/handler.go handleAll
    - queue/job.go Job.Context

- function: '#publish'
  file: manager.js
  lines: 1673-1686
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1673-1686
  hash: b89a73d2dc78
  go:
    - internal/attorney/job.go NotPublished
    - internal/front/wire/pubsub.go refuseSubscribers
    - queue/pubsub.go Boss.Publish

- function: '#recordOverrun'
  file: manager.js
  lines: 851-864
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L851-864
  hash: ae5173dbe03d
  go:
    - internal/run/worker/overrun.go overruns.open
    - internal/run/worker/overrun.go overruns.record

- function: '#redriveFilterValues'
  file: manager.js
  lines: 2518-2543
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2518-2543
  hash: 8a6a74e0dc8f
  go:
    - internal/front/wire/redrive.go arguments.redriveFilter
    - queue/redrive.go Boss.redriveFilter

- function: '#reduceRetained'
  file: manager.js
  lines: 2632-2642
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2632-2642
  hash: "225100862990"
  go:
    - queue/settle.go Boss.reduceCounts
    - queue/settle.go Boss.reduceRetained

- function: '#reloadQueueCache'
  file: manager.js
  lines: 1141-1149
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1141-1149
  hash: 825364a711be
  go:
    - queue/queues.go Boss.saveQueue

- function: '#resolveTransactionTimeoutGuc'
  file: manager.js
  lines: 960-984
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L960-984
  hash: d1588f5a13ac
  excuse: It finds out which timeout the server has. liteboss sets idle_in_transaction_session_timeout, which every server has, and the worker ends a transaction that runs too long.

- function: '#rethrowInsertError'
  file: manager.js
  lines: 1106-1130
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1106-1130
  hash: 29313657edca
  go:
    - internal/store/errors.go MissingDeadLetter
    - queue/postgres/send.go missingQueue
    - queue/postgres/send.go requireDeadLetters

- function: '#settlePerJob'
  file: manager.js
  lines: 445-504
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L445-504
  hash: 9bd000bf5f3b
  go:
    - internal/run/worker/settle.go
    - internal/run/worker/settle.go batch.settle
    - queue/handler.go HandleEach
    - queue/handler.go JobResult.encode

- function: '#settleRetrying'
  file: manager.js
  lines: 426-437
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L426-437
  hash: 9865ca00633d
  go:
    - internal/run/worker/worker.go worker.persist

- function: '#storeLocalGroupConfig'
  file: manager.js
  lines: 553-561
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L553-561
  hash: e427ff26d604
  go:
    - internal/run/worker/groups.go localGroups.setLimits
    - internal/store/fetch.go GroupLimits.Highest

- function: '#takeHandlerSettles'
  file: manager.js
  lines: 1013-1018
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1013-1018
  hash: 7f16d670b74b
  go:
    - internal/run/worker/transaction.go TxClaims.checkAllSettled

- function: '#throwQueueNotFound'
  file: manager.js
  lines: 1133-1136
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1133-1136
  hash: b222194224d0
  go:
    - queue/send.go Boss.forgetIfGone

- function: '#toJobPayload'
  file: manager.js
  lines: 1716-1739
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1716-1739
  hash: 8f98174333ad
  go:
    - internal/attorney/job.go JobOptions.NewJob
    - queue/send.go

- function: '#toUpdatePayload'
  file: manager.js
  lines: 1812-1831
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1812-1831
  hash: 85bc3350458e
  go:
    - internal/attorney/job.go JobOptions.Update
    - queue/update.go

- function: '#trackHandlerSettle'
  file: manager.js
  lines: 1029-1039
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1029-1039
  hash: 5b20982a913e
  go:
    - internal/run/worker/transaction.go TxClaims.Settled
    - queue/settle.go Boss.settle

- function: '#trackJobsActive'
  file: manager.js
  lines: 351-358
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L351-358
  hash: 1ecbd16849f1
  go:
    - internal/run/worker/spy.go worker.sawActive

- function: '#trackJobsCompleted'
  file: manager.js
  lines: 359-390
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L359-390
  hash: 1783c0426e8c
  go:
    - internal/run/worker/spy.go batch.sawSettled
    - internal/run/worker/spy.go batch.sighted

- function: '#trackJobsFailed'
  file: manager.js
  lines: 391-410
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L391-410
  hash: 2cbeff1e0969
  go:
    - internal/run/worker/spy.go batch.sawSettled
    - internal/run/worker/spy.go batch.sighted

- function: '#trackJobsSettled'
  file: manager.js
  lines: 411-421
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L411-421
  hash: 22208d26dcc1
  go:
    - internal/run/worker/spy.go batch.sawSettled

- function: '#trackLocalGroupEnd'
  file: manager.js
  lines: 595-601
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L595-601
  hash: f9e5c8425f13
  go:
    - internal/run/worker/groups.go localGroups.admit

- function: '#trackLocalGroupStart'
  file: manager.js
  lines: 572-594
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L572-594
  hash: 8a93ca2ab516
  go:
    - internal/run/worker/groups.go localGroups.admit

- function: '#upsert'
  file: manager.js
  lines: 1854-1916
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1854-1916
  hash: 5e573608cd23
  go:
    - queue/update.go Boss.Upsert
    - queue/update.go Boss.upsert

- function: '#warnDeprecatedFetchOptions'
  file: manager.js
  lines: 2121-2128
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2121-2128
  hash: 001f2a7af2b2
  excuse: It has Node warn of two options that do nothing, and that Go's API does not have.

- function: '#warnOnTransactionalPoolHeadroom'
  file: manager.js
  lines: 1399-1411
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1399-1411
  hash: 56d9ec43bc22
  excuse: It warns that transactional workers could take the whole pool. Ours have a pool of their own.

- function: '#writeOverrun'
  file: manager.js
  lines: 883-900
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L883-900
  hash: 6c377c161a3b
  go:
    - internal/run/worker/overrun.go overruns.write

- function: DEFAULT_POOL_MAX
  file: manager.js
  lines: 32-32
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L32-32
  hash: 010dd221ca40
  excuse: It warns that transactional workers could take the whole pool. Ours have a pool of their own.

- function: DELETE_QUEUE_ATTEMPTS
  file: manager.js
  lines: 28-28
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L28-28
  hash: 31232e8b1757
  with: deleteQueue

- function: DELETE_QUEUE_MAX_DELAY_MS
  file: manager.js
  lines: 29-29
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L29-29
  hash: dfb16bbff1a4
  with: deleteQueue

- function: DEPRECATED_FETCH_OPTIONS
  file: manager.js
  lines: 167-167
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L167-167
  hash: 036dfeb58af7
  excuse: It has Node warn of two options that do nothing, and that Go's API does not have.

- function: DEPRECATED_FETCH_OPTIONS_CODE
  file: manager.js
  lines: 169-169
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L169-169
  hash: 9239a49a1b0a
  excuse: It has Node warn of two options that do nothing, and that Go's API does not have.

- function: HANDLER_OVERRUN_SAMPLE_JOBS
  file: manager.js
  lines: 88-88
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L88-88
  hash: 0b0a29b6bac3
  with: '#recordOverrun'

- function: HANDLER_OVERRUN_WINDOW_MS
  file: manager.js
  lines: 87-87
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L87-87
  hash: 0836d4653d37
  go:
    - internal/run/worker/overrun.go overrunWindow

- function: INTERNAL_QUEUES
  file: manager.js
  lines: 19-19
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L19-19
  hash: 628197de14d0
  excuse: It hides the workers of the send-it queue, and the library starts none.

- function: Manager
  file: manager.js
  lines: 194-3090
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L194-3090
  hash: 4fa2466995c4
  with: constructor

- function: NUMERIC_METADATA_FIELDS
  file: manager.js
  lines: 91-102
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L91-102
  hash: 9887e34df365
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: NUMERIC_QUEUE_FIELDS
  file: manager.js
  lines: 104-125
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L104-125
  hash: f45649cfd119
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: QUEUE_NOT_FOUND
  file: manager.js
  lines: 25-25
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L25-25
  hash: e8e7f164428d
  go:
    - internal/errs/fault.go QueueNotFound

- function: QUEUE_STATS_CACHE_TTL_SECONDS
  file: manager.js
  lines: 153-153
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L153-153
  hash: 4dc421b9e180
  with: getQueueStats

- function: QUEUE_STATS_FORCE_TTL_SECONDS
  file: manager.js
  lines: 157-157
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L157-157
  hash: 412b2ec7d23c
  with: getQueueStats

- function: SERIALIZATION_FAILURE
  file: manager.js
  lines: 23-23
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L23-23
  hash: 85dcc8f324b5
  go:
    - internal/engine/postgres/conn/run.go undone

- function: SETTLE_RETRY_DELAYS_MS
  file: manager.js
  lines: 18-18
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L18-18
  hash: 01607acedb34
  excuse: A result is tried until it is stored, as docs/differences.md says.
  with: '#settleRetrying'

- function: STATS_COUNT_FIELDS
  file: manager.js
  lines: 127-134
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L127-134
  hash: a10d5550ab9b
  with: getQueueStats

- function: STATS_DELTA_FIELDS
  file: manager.js
  lines: 143-148
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L143-148
  hash: 5aabd13762d1
  with: getQueueStats

- function: TRANSACTIONAL_HEARTBEAT_ON_BATCH
  file: manager.js
  lines: 47-47
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L47-47
  hash: 7b8c8faa9b15
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: TRANSACTIONAL_HEARTBEAT_UNSUPPORTED
  file: manager.js
  lines: 41-41
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L41-41
  hash: 207493b2b54f
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: TRANSACTIONAL_LONG_EXPIRATION
  file: manager.js
  lines: 42-42
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L42-42
  hash: 91b7fbeb4ce2
  with: '#processJobs'

- function: TRANSACTION_ABORTED
  file: manager.js
  lines: 21-21
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L21-21
  hash: 91d0240d9b50
  with: '#processJobs'

- function: TRANSACTION_TIMEOUT_APPLY
  file: manager.js
  lines: 74-74
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L74-74
  hash: 495f9b343ea3
  with: '#applyTransactionTimeout'

- function: TRANSACTION_TIMEOUT_GUCS
  file: manager.js
  lines: 54-54
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L54-54
  hash: 13f4d902d574
  excuse: It finds out which timeout the server has. liteboss sets idle_in_transaction_session_timeout, which every server has, and the worker ends a transaction that runs too long.

- function: TRANSACTION_TIMEOUT_PROBE
  file: manager.js
  lines: 59-59
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L59-59
  hash: 828c1f268163
  excuse: It finds out which timeout the server has. liteboss sets idle_in_transaction_session_timeout, which every server has, and the worker ends a transaction that runs too long.

- function: TRANSACTION_TIMEOUT_PROBE_COOLDOWN_MS
  file: manager.js
  lines: 84-84
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L84-84
  hash: 131edbbf9cf2
  excuse: It finds out which timeout the server has. liteboss sets idle_in_transaction_session_timeout, which every server has, and the worker ends a transaction that runs too long.

- function: TRANSACTION_TIMEOUT_REHEARSE
  file: manager.js
  lines: 80-80
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L80-80
  hash: 481ae86665e7
  excuse: It finds out which timeout the server has. liteboss sets idle_in_transaction_session_timeout, which every server has, and the worker ends a transaction that runs too long.

- function: TRANSACTION_TIMEOUT_TIGHTEST
  file: manager.js
  lines: 69-69
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L69-69
  hash: b27fb859b90b
  with: TRANSACTION_TIMEOUT_APPLY

- function: UPSERT_ATTEMPTS
  file: manager.js
  lines: 24-24
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L24-24
  hash: c10401a5a93a
  excuse: Any operation that Postgres undoes is tried five times, not only an upsert three.
  go:
    - internal/engine/postgres/conn/run.go undone

- function: WARNING_TYPES
  file: manager.js
  lines: 33-37
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L33-37
  hash: e43569b3ad79
  excuse: Of the three, only handler_overrun can arise.
  with: '#awaitHandlerOverrun'

- function: addWorker
  file: manager.js
  lines: 1412-1414
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1412-1414
  hash: aab217e24316
  go:
    - internal/run/worker/manager.go Manager.launch

- function: assertDb
  file: manager.js
  lines: 3081-3089
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L3081-3089
  hash: 583fe95d5971
  go:
    - internal/store/store.go NotOpen
    - queue/boss.go Boss.WithTx
    - queue/postgres/postgres.go WithTx

- function: brokenForeignKey
  file: manager.js
  lines: 183-189
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L183-189
  hash: 683b4633f007
  go:
    - queue/postgres/send.go missingQueue

- function: cancel
  file: manager.js
  lines: 2600-2613
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2600-2613
  hash: 304da89fa7b3
  go:
    - queue/settle.go Boss.Cancel

- function: clearSpies
  file: manager.js
  lines: 291-296
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L291-296
  hash: 1ef9aa7dca02
  go:
    - internal/core/spy.go
    - queue/queuetest/spy.go ClearSpies

- function: complete
  file: manager.js
  lines: 2272-2294
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2272-2294
  hash: 248883b96a63
  go:
    - queue/settle.go Boss.Complete

- function: completeDistributed
  file: manager.js
  lines: 2305-2311
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2305-2311
  hash: 3cc3c2ecaeda
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: constructor
  file: manager.js
  lines: 247-275
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L247-275
  hash: ee28b3a5ce2e
  go:
    - internal/run/worker/manager.go NewManager

- function: createJob
  file: manager.js
  lines: 1765-1767
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1765-1767
  hash: 16415af8abf7
  go:
    - queue/send.go Boss.send

- function: createQueue
  file: manager.js
  lines: 2671-2685
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2671-2685
  hash: ec7233761e5a
  go:
    - internal/attorney/settings.go QueueOptions.CheckCreate
    - queue/queue.go
    - queue/queues.go Boss.CreateQueue

- function: deleteAllJobs
  file: manager.js
  lines: 2858-2874
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2858-2874
  hash: 62670e105d4e
  go:
    - queue/delete.go Boss.DeleteAllJobs

- function: deleteJob
  file: manager.js
  lines: 2501-2515
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2501-2515
  hash: 30693254befd
  go:
    - queue/settle.go Boss.DeleteJob

- function: deleteQueue
  file: manager.js
  lines: 2772-2812
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2772-2812
  hash: 1144dbd9786d
  go:
    - queue/postgres/queues.go tables.DeleteQueue
    - queue/queues.go Boss.DeleteQueue
    - queue/queues.go Boss.stillInUse

- function: deleteQueuedJobs
  file: manager.js
  lines: 2845-2849
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2845-2849
  hash: c0721f8b490e
  go:
    - queue/delete.go Boss.DeleteQueuedJobs

- function: deleteStoredJobs
  file: manager.js
  lines: 2850-2854
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2850-2854
  hash: bf51bf3c1d5a
  go:
    - queue/delete.go Boss.DeleteStoredJobs

- function: drain
  file: manager.js
  lines: 1502-1532
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1502-1532
  hash: 4e096ea77511
  go:
    - internal/attorney/work.go DrainTimeout
    - queue/drain.go Boss.Drain

- function: emitWip
  file: manager.js
  lines: 1423-1431
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1423-1431
  hash: 7a4025940d3f
  go:
    - internal/run/worker/wip.go
    - internal/run/worker/wip.go Manager.announceWork

- function: ensureTransaction
  file: manager.js
  lines: 2299-2304
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2299-2304
  hash: 66d732ddf4c8
  go:
    - queue/internal/sqlitestore/database.go tables.Atomic
    - queue/postgres/database.go tables.Atomic
    - queue/update.go Boss.upsert

- function: events
  file: manager.js
  lines: 158-162
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L158-162
  hash: 1025acbfbd15
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.

- function: expireJobsDistributed
  file: manager.js
  lines: 2396-2406
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2396-2406
  hash: 2ffb6cff9d7b
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: fail
  file: manager.js
  lines: 2313-2336
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2313-2336
  hash: 4ef6d64649a3
  go:
    - queue/settle.go Boss.Fail

- function: failDistributed
  file: manager.js
  lines: 2337-2356
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2337-2356
  hash: 97f46f96fa86
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: failJobsByHeartbeatDistributed
  file: manager.js
  lines: 2366-2369
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2366-2369
  hash: 0b6fdcda0f44
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: failJobsByTimeoutDistributed
  file: manager.js
  lines: 2362-2365
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2362-2365
  hash: a33fd9faa185
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: failWip
  file: manager.js
  lines: 1169-1199
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1169-1199
  hash: 10b3b40a7db4
  go:
    - internal/run/worker/manager.go Manager.Shutdown

- function: fetch
  file: manager.js
  lines: 2129-2132
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2129-2132
  hash: deff1435b2ff
  go:
    - queue/fetch.go
    - queue/fetch.go Boss.fetch

- function: findJobs
  file: manager.js
  lines: 3016-3046
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L3016-3046
  hash: 059f8a5b8e94
  go:
    - internal/attorney/names.go AfterIsGone
    - queue/find.go
    - queue/find.go Boss.findJobs

- function: flow
  file: manager.js
  lines: 2005-2010
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2005-2010
  hash: fdd928abfa40
  go:
    - queue/flow.go Boss.Flow

- function: forceFetchLnWorkers
  file: manager.js
  lines: 1640-1646
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1640-1646
  hash: 3febdb5f9130
  go:
    - internal/engine/postgres/conn/watch.go watches.notifyAll

- function: getBlockedKeys
  file: manager.js
  lines: 2686-2698
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2686-2698
  hash: 30715edfbe4e
  go:
    - queue/find.go Boss.GetBlockedKeys

- function: getDebounceStartAfter
  file: manager.js
  lines: 2102-2112
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2102-2112
  hash: 16a666994de5
  go:
    - queue/send.go untilNextSlot

- function: getDependencies
  file: manager.js
  lines: 3061-3070
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L3061-3070
  hash: 18a99a449f02
  go:
    - queue/flow.go Boss.GetDependencies
    - queue/flow.go relatives

- function: getDependents
  file: manager.js
  lines: 3071-3080
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L3071-3080
  hash: 8f738f10cc26
  go:
    - queue/flow.go Boss.GetDependents
    - queue/flow.go relatives

- function: getJobById
  file: manager.js
  lines: 3003-3015
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L3003-3015
  hash: 5070a7cfe22b
  go:
    - queue/find.go Boss.GetJobByID

- function: getQueue
  file: manager.js
  lines: 2768-2771
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2768-2771
  hash: 376abbf528d0
  go:
    - internal/core/cache.go ReadQueue
    - queue/queues.go Boss.GetQueue

- function: getQueueCache
  file: manager.js
  lines: 1084-1096
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1084-1096
  hash: 23a9ebf1840d
  go:
    - internal/core/cache.go
    - internal/core/cache.go QueueCache.Get
    - queue/boss.go Boss.queue

- function: getQueueStats
  file: manager.js
  lines: 2884-3002
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2884-3002
  hash: a4c988d3ef0f
  go:
    - internal/attorney/stats.go Percents
    - internal/attorney/stats.go StatsOptions.Check
    - internal/run/stats/read.go Current
    - internal/run/stats/read.go History
    - internal/store/stats.go NoQueueToCount
    - queue/stats.go
    - queue/stats.go Boss.GetQueueStats

- function: getQueues
  file: manager.js
  lines: 2701-2725
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2701-2725
  hash: 2290ea9cd7e6
  go:
    - queue/queue.go
    - queue/queues.go Boss.GetQueues

- function: getSpy
  file: manager.js
  lines: 280-290
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L280-290
  hash: 29ac6f823f43
  go:
    - internal/core/spy.go
    - queue/queuetest/spy.go GetSpy

- function: getSubscriptions
  file: manager.js
  lines: 1659-1667
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1659-1667
  hash: 19673f00219b
  go:
    - queue/pubsub.go Boss.GetSubscriptions

- function: getWipData
  file: manager.js
  lines: 1432-1438
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1432-1438
  hash: 3b39c7654a36
  go:
    - internal/run/worker/wip.go Manager.Statuses
    - queue/work.go Boss.GetWIPData

- function: getWorkers
  file: manager.js
  lines: 1420-1422
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1420-1422
  hash: e436ce9b2f5f
  go:
    - internal/run/worker/index.go

- function: insert
  file: manager.js
  lines: 1917-1925
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1917-1925
  hash: c8b644609d06
  go:
    - queue/insert.go Boss.Insert

- function: instanceId
  file: manager.js
  lines: 277-279
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L277-279
  hash: b2bf5de3b2fd
  with: notifier.js start

- function: mapAttemptArg
  file: manager.js
  lines: 2232-2242
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2232-2242
  hash: b90590a17c06
  go:
    - internal/front/wire/settle.go arguments.target
    - queue/settle.go Boss.command
    - queue/target.go

- function: mapCommandResponse
  file: manager.js
  lines: 2259-2269
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2259-2269
  hash: db88b1914ced
  go:
    - queue/settle.go Boss.command

- function: mapCompletionDataArg
  file: manager.js
  lines: 2250-2258
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2250-2258
  hash: 871d14772604
  go:
    - internal/core/payload.go
    - internal/core/payload.go Payloads.Output

- function: mapCompletionIdArg
  file: manager.js
  lines: 2243-2249
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2243-2249
  hash: cbc648b6e2be
  go:
    - internal/front/wire/settle.go arguments.target
    - queue/settle.go Boss.command

- function: notifyQueue
  file: manager.js
  lines: 1631-1637
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1631-1637
  hash: 21cb301a3146
  go:
    - internal/engine/postgres/conn/watch.go watches.notify
    - internal/run/worker/manager.go Manager.NotifyQueue
    - internal/run/worker/manager.go Manager.OnChange

- function: notifyWorker
  file: manager.js
  lines: 1482-1484
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1482-1484
  hash: 63de8409388f
  go:
    - internal/run/worker/manager.go Manager.NotifyWorker
    - queue/work.go Boss.NotifyWorker

- function: offWork
  file: manager.js
  lines: 1451-1481
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1451-1481
  hash: 1d17556aec08
  go:
    - internal/run/worker/index.go
    - internal/run/worker/manager.go Manager.OffWork
    - queue/work.go Boss.OffWork

- function: onCacheQueues
  file: manager.js
  lines: 1073-1083
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1073-1083
  hash: f3800b73bb55
  go:
    - internal/core/cache.go QueueCache.Refresh

- function: overrunMessage
  file: manager.js
  lines: 38-40
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L38-40
  hash: 783c0ee26059
  go:
    - internal/run/worker/overrun.go overrunMessage

- function: pauseQueue
  file: manager.js
  lines: 2748-2754
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2748-2754
  hash: 9d61cd5356e7
  go:
    - queue/postgres/queues.go orQueueNotFound
    - queue/queues.go Boss.PauseQueue

- function: previewRedrive
  file: manager.js
  lines: 2575-2598
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2575-2598
  hash: d76e8ca5cc3c
  go:
    - queue/redrive.go Boss.PreviewRedrive
    - queue/redrive.go localeCompare

- function: publish
  file: manager.js
  lines: 1668-1672
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1668-1672
  hash: "025587665523"
  go:
    - queue/pubsub.go Boss.Publish
    - queue/pubsub.go checkArguments

- function: redrive
  file: manager.js
  lines: 2544-2574
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2544-2574
  hash: dca0022b4c22
  go:
    - internal/attorney/fetch.go RedriveLimit
    - queue/redrive.go Boss.Redrive

- function: reinsertFailedJobs
  file: manager.js
  lines: 2410-2499
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2410-2499
  hash: 19e6eaabac05
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: removeWorker
  file: manager.js
  lines: 1415-1419
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1415-1419
  hash: dfc33a27b725
  go:
    - internal/run/worker/manager.go Manager.remove
    - internal/run/worker/pool.go pool.close
    - internal/run/worker/pool.go pool.leave
    - internal/run/worker/pool.go pool.serves

- function: resolveFlowJobsDistributed
  file: manager.js
  lines: 2374-2395
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2374-2395
  hash: 23e69a79205b
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: restore
  file: manager.js
  lines: 2643-2650
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2643-2650
  hash: 7ab9dc6c4a29
  go:
    - internal/run/worker/worker.go worker.handle

- function: resume
  file: manager.js
  lines: 2614-2623
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2614-2623
  hash: ba1f13fd9560
  go:
    - queue/settle.go Boss.Resume

- function: resumeQueue
  file: manager.js
  lines: 2757-2767
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2757-2767
  hash: 44ea023c0eb9
  go:
    - queue/postgres/queues.go orQueueNotFound
    - queue/queues.go Boss.ResumeQueue

- function: rethrowWriteError
  file: manager.js
  lines: 173-179
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L173-179
  hash: c62adfd4f686
  go:
    - internal/attorney/job.go NotCreated

- function: retry
  file: manager.js
  lines: 2651-2659
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2651-2659
  hash: e4f54cad9307
  go:
    - queue/settle.go Boss.Retry

- function: scheduledJobFields
  file: manager.js
  lines: 1744-1747
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1744-1747
  hash: 183e76a27af9
  go:
    - internal/run/timekeeper/entry.go Timekeeper.resolveJob

- function: send
  file: manager.js
  lines: 1687-1690
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1687-1690
  hash: b998bd470a9f
  go:
    - queue/send.go Boss.Send

- function: sendAfter
  file: manager.js
  lines: 1691-1696
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1691-1696
  hash: 5e9585b14963
  go:
    - queue/send.go Boss.SendAfter

- function: sendDebounced
  file: manager.js
  lines: 1705-1712
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1705-1712
  hash: 50bf4db7488e
  go:
    - queue/send.go Boss.SendDebounced

- function: sendScheduled
  file: manager.js
  lines: 1752-1764
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1752-1764
  hash: a1ffe3494e47
  go:
    - internal/run/timekeeper/deliver.go Timekeeper.deliverChunk

- function: sendThrottled
  file: manager.js
  lines: 1697-1704
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1697-1704
  hash: e935dd402352
  go:
    - queue/send.go Boss.SendThrottled

- function: settleCleanups
  file: manager.js
  lines: 1446-1450
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1446-1450
  hash: 59346fe3e4c8
  go:
    - internal/run/worker/manager.go Manager.Shutdown
    - internal/run/worker/manager.go await

- function: start
  file: manager.js
  lines: 1052-1072
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1052-1072
  hash: b36399697717
  go:
    - internal/run/worker/manager.go Manager.Start
    - internal/run/worker/wip.go

- function: stop
  file: manager.js
  lines: 1150-1165
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1150-1165
  hash: 423cf528dc2a
  go:
    - internal/run/worker/manager.go Manager.Stop

- function: subscribe
  file: manager.js
  lines: 1647-1652
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1647-1652
  hash: ca36c9763def
  go:
    - queue/pubsub.go Boss.Subscribe
    - queue/pubsub.go checkArguments

- function: toBins
  file: manager.js
  lines: 138-140
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L138-140
  hash: 8254ae05e193
  with: getQueues

- function: toJsonText
  file: manager.js
  lines: 191-193
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L191-193
  hash: 7099e8e739e4
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: top-level
  file: manager.js
  lines: 1-3091
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1-3091
  hash: 7ab0d38c3633
  excuse: It holds only imports and exports.

- function: touch
  file: manager.js
  lines: 2662-2670
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2662-2670
  hash: ea350d8c07a9
  go:
    - queue/settle.go Boss.Touch

- function: trackCleanup
  file: manager.js
  lines: 1439-1443
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1439-1443
  hash: c64d57606dbd
  go:
    - internal/run/worker/manager.go await

- function: unsubscribe
  file: manager.js
  lines: 1653-1658
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1653-1658
  hash: 512aff5fa719
  go:
    - queue/pubsub.go Boss.Unsubscribe
    - queue/pubsub.go checkArguments

- function: update
  file: manager.js
  lines: 1832-1846
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1832-1846
  hash: 7bc2a6a0e8f4
  go:
    - queue/update.go Boss.Update

- function: updateQueue
  file: manager.js
  lines: 2726-2746
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L2726-2746
  hash: ca4098528eb0
  go:
    - internal/attorney/settings.go QueueOptions.CheckUpdate
    - internal/attorney/settings.go Unchangeable
    - queue/queue.go
    - queue/queues.go Boss.UpdateQueue

- function: upsert
  file: manager.js
  lines: 1847-1853
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1847-1853
  hash: 60225777f040
  go:
    - queue/update.go Boss.Upsert

- function: work
  file: manager.js
  lines: 1200-1358
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/manager.js#L1200-1358
  hash: ed11b4b1d2ee
  go:
    - internal/attorney/work.go WorkOptions.CheckExpiry
    - internal/run/worker/manager.go Manager.Work
    - internal/run/worker/pool.go pool.interval
    - internal/run/worker/pool.go pool.size
    - internal/run/worker/worker.go
    - internal/run/worker/worker.go worker.handle
    - queue/work.go Boss.Work
    - queue/work.go Boss.work
    - queue/work.go WorkOptions.given
