- function: '#advanceDrain'
  file: manager.js
  lines: 1584-1598
  hash: 787415a7f28c

- function: '#applyTransactionTimeout'
  file: manager.js
  lines: 933-935
  hash: 5c065ec47874

- function: '#assertClaimHeld'
  file: manager.js
  lines: 1005-1010
  hash: 593010af7efd

- function: '#awaitHandlerOverrun'
  file: manager.js
  lines: 821-846
  hash: 084cce9fd1ef

- function: '#checkDrained'
  file: manager.js
  lines: 1606-1614
  hash: 6ebde6caf63f

- function: '#closeOverrunWindow'
  file: manager.js
  lines: 868-882
  hash: e842175d816c

- function: '#countDrained'
  file: manager.js
  lines: 1615-1622
  hash: 09c8b278ae67

- function: '#createJob'
  file: manager.js
  lines: 1768-1807
  hash: d6a14e194a37

- function: '#deleteInBatches'
  file: manager.js
  lines: 2817-2844
  hash: d727224c2ac6

- function: '#drainRound'
  file: manager.js
  lines: 1533-1565
  hash: 1b34d6096764

- function: '#fetch'
  file: manager.js
  lines: 2133-2198
  hash: 5a4bc9a409bc

- function: '#flow'
  file: manager.js
  lines: 2011-2101
  hash: 4e03c9122111

- function: '#flushOverruns'
  file: manager.js
  lines: 903-908
  hash: 12eabea91910

- function: '#getGroupsAtLocalCapacity'
  file: manager.js
  lines: 306-327
  hash: b06bf2f81878

- function: '#giveBack'
  file: manager.js
  lines: 2203-2228
  hash: e54e28ac07d2

- function: '#handlerAttempts'
  file: manager.js
  lines: 1046-1051
  hash: 8ded960169cb

- function: '#insert'
  file: manager.js
  lines: 1926-2004
  hash: 670330822a27

- function: '#markDrainIdle'
  file: manager.js
  lines: 1599-1604
  hash: 508bd2e0e366

- function: '#overrunTimer'
  file: manager.js
  lines: 865-867
  hash: a31d63ec9998

- function: '#processJobs'
  file: manager.js
  lines: 615-815
  hash: 84a0d433619b

- function: '#publish'
  file: manager.js
  lines: 1673-1686
  hash: 9d9e99f81424

- function: '#recordOverrun'
  file: manager.js
  lines: 851-864
  hash: d8d35fa510cd

- function: '#redriveFilterValues'
  file: manager.js
  lines: 2518-2543
  hash: 5a96f18bbd55

- function: '#reduceRetained'
  file: manager.js
  lines: 2632-2642
  hash: d9dc7fed7214

- function: '#reloadQueueCache'
  file: manager.js
  lines: 1141-1149
  hash: e3145dae759c

- function: '#rethrowInsertError'
  file: manager.js
  lines: 1106-1130
  hash: 250e81bd7066

- function: '#settlePerJob'
  file: manager.js
  lines: 445-504
  hash: be84953a50b7

- function: '#settleRetrying'
  file: manager.js
  lines: 426-437
  hash: 524e98da47c6

- function: '#storeLocalGroupConfig'
  file: manager.js
  lines: 553-561
  hash: ce6dbfae4e15

- function: '#throwQueueNotFound'
  file: manager.js
  lines: 1133-1136
  hash: 33043cbbe446

- function: '#toJobPayload'
  file: manager.js
  lines: 1716-1739
  hash: f815917dd26d

- function: '#toUpdatePayload'
  file: manager.js
  lines: 1812-1831
  hash: 4a649f02ecf8

- function: '#trackHandlerSettle'
  file: manager.js
  lines: 1029-1039
  hash: b02ac6b2244f

- function: '#trackJobsActive'
  file: manager.js
  lines: 351-358
  hash: 17c65c730e0f

- function: '#trackJobsCompleted'
  file: manager.js
  lines: 359-390
  hash: 789ede7c50a8

- function: '#trackJobsFailed'
  file: manager.js
  lines: 391-410
  hash: d3bbbdd2d3d5

- function: '#trackJobsSettled'
  file: manager.js
  lines: 411-421
  hash: 814a18814083

- function: '#trackLocalGroupEnd'
  file: manager.js
  lines: 595-601
  hash: 255027744d5f

- function: '#trackLocalGroupStart'
  file: manager.js
  lines: 572-594
  hash: b2ad5a3cace1

- function: '#upsert'
  file: manager.js
  lines: 1854-1916
  hash: 4ee1ff8caf59

- function: '#writeOverrun'
  file: manager.js
  lines: 883-900
  hash: f9ceb8fe5f11

- function: assertDb
  file: manager.js
  lines: 3081-3089
  hash: fec38460d2ba

- function: cancel
  file: manager.js
  lines: 2600-2613
  hash: 4385245b6495

- function: clearSpies
  file: manager.js
  lines: 291-296
  hash: ab299ddb3165

- function: complete
  file: manager.js
  lines: 2272-2294
  hash: 2e9af917dada

- function: createQueue
  file: manager.js
  lines: 2671-2685
  hash: a059326d3d1a

- function: deleteAllJobs
  file: manager.js
  lines: 2858-2874
  hash: 04ad851b926c

- function: deleteJob
  file: manager.js
  lines: 2501-2515
  hash: 2465262a7d31

- function: deleteQueue
  file: manager.js
  lines: 2772-2812
  hash: f7111b5410b1

- function: deleteQueuedJobs
  file: manager.js
  lines: 2845-2849
  hash: daf80863ef9f

- function: deleteStoredJobs
  file: manager.js
  lines: 2850-2854
  hash: efface793c0e

- function: drain
  file: manager.js
  lines: 1502-1532
  hash: b0ee70c41c6f

- function: emitWip
  file: manager.js
  lines: 1423-1431
  hash: 34702b4dbd72

- function: fail
  file: manager.js
  lines: 2313-2336
  hash: "45109058e173"

- function: failWip
  file: manager.js
  lines: 1169-1199
  hash: c44b6be8489b

- function: fetch
  file: manager.js
  lines: 2129-2132
  hash: 2976d319cc18

- function: findJobs
  file: manager.js
  lines: 3016-3046
  hash: 7861c5b24f3a

- function: flow
  file: manager.js
  lines: 2005-2010
  hash: ed5d012d4e7e

- function: getBlockedKeys
  file: manager.js
  lines: 2686-2698
  hash: 132b58e0142a

- function: getDebounceStartAfter
  file: manager.js
  lines: 2102-2112
  hash: 121067a6a335

- function: getDependencies
  file: manager.js
  lines: 3061-3070
  hash: 4eb5705914c3

- function: getDependents
  file: manager.js
  lines: 3071-3080
  hash: 52d1fd1a9974

- function: getJobById
  file: manager.js
  lines: 3003-3015
  hash: 799f62d501e0

- function: getQueue
  file: manager.js
  lines: 2768-2771
  hash: f2c72b47ebfa

- function: getQueueCache
  file: manager.js
  lines: 1084-1096
  hash: a74f780f0760

- function: getQueueStats
  file: manager.js
  lines: 2884-3002
  hash: 35ccfb72b44f

- function: getQueues
  file: manager.js
  lines: 2701-2725
  hash: feb3ec92f2a6

- function: getSpy
  file: manager.js
  lines: 280-290
  hash: b078844f2e57

- function: getSubscriptions
  file: manager.js
  lines: 1659-1667
  hash: c51567413d5d

- function: getWipData
  file: manager.js
  lines: 1432-1438
  hash: 024ba3eddb5f

- function: insert
  file: manager.js
  lines: 1917-1925
  hash: e56b06dfb78f

- function: mapAttemptArg
  file: manager.js
  lines: 2232-2242
  hash: 38816fea9ab9

- function: mapCommandResponse
  file: manager.js
  lines: 2259-2269
  hash: e9a2f790cc69

- function: mapCompletionDataArg
  file: manager.js
  lines: 2250-2258
  hash: 47336bdf1180

- function: notifyQueue
  file: manager.js
  lines: 1631-1637
  hash: eff852de8c00

- function: notifyWorker
  file: manager.js
  lines: 1482-1484
  hash: 0a46476dbe5c

- function: offWork
  file: manager.js
  lines: 1451-1481
  hash: a067cfb85abe

- function: onCacheQueues
  file: manager.js
  lines: 1073-1083
  hash: d0b0a9b57580

- function: pauseQueue
  file: manager.js
  lines: 2748-2754
  hash: 3eeae76a932a

- function: previewRedrive
  file: manager.js
  lines: 2575-2598
  hash: ca9ad8b44619

- function: publish
  file: manager.js
  lines: 1668-1672
  hash: 40aedd606e63

- function: redrive
  file: manager.js
  lines: 2544-2574
  hash: 6d14024f297e

- function: resume
  file: manager.js
  lines: 2614-2623
  hash: 1bd78447339f

- function: resumeQueue
  file: manager.js
  lines: 2757-2767
  hash: a3e224bdc324

- function: rethrowWriteError
  file: manager.js
  lines: 173-179
  hash: "378510923529"

- function: retry
  file: manager.js
  lines: 2651-2659
  hash: 20bdc52e19d1

- function: scheduledJobFields
  file: manager.js
  lines: 1744-1747
  hash: 7da506e646de

- function: send
  file: manager.js
  lines: 1687-1690
  hash: fa47143f6718

- function: sendAfter
  file: manager.js
  lines: 1691-1696
  hash: b89870671567

- function: sendDebounced
  file: manager.js
  lines: 1705-1712
  hash: d521f99c2dec

- function: sendThrottled
  file: manager.js
  lines: 1697-1704
  hash: e9dd86d0c155

- function: settleCleanups
  file: manager.js
  lines: 1446-1450
  hash: 0380c1d9d6ae

- function: start
  file: manager.js
  lines: 1052-1072
  hash: 47f11a73d697

- function: stop
  file: manager.js
  lines: 1150-1165
  hash: 47a63ba3509a

- function: subscribe
  file: manager.js
  lines: 1647-1652
  hash: 3615186b304b

- function: touch
  file: manager.js
  lines: 2662-2670
  hash: 7eea89564c7a

- function: unsubscribe
  file: manager.js
  lines: 1653-1658
  hash: 964da9282c8f

- function: update
  file: manager.js
  lines: 1832-1846
  hash: 5e46bec41383

- function: updateQueue
  file: manager.js
  lines: 2726-2746
  hash: 8a319dfa76b6

- function: upsert
  file: manager.js
  lines: 1847-1853
  hash: aad7af2b64c2

- function: work
  file: manager.js
  lines: 1200-1358
  hash: 2365ac5bf4a1
