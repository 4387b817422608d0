- function: '#applyMonitorBackoff'
  file: boss.js
  lines: 582-601
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L582-601
  hash: ba6a730038a4
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: '#attributeXminHorizon'
  file: boss.js
  lines: 799-812
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L799-812
  hash: 952875c21a28
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: '#checkVacuum'
  file: boss.js
  lines: 639-712
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L639-712
  hash: 48ebb1716e34
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: '#dropReindexLeftovers'
  file: boss.js
  lines: 958-970
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L958-970
  hash: 882d626b4e84
  excuse: 'Left out: liteboss does no reindexing.'

- function: '#ensureQueueStatsPartitions'
  file: boss.js
  lines: 244-247
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L244-247
  hash: c17352ba60d7
  go:
    - internal/engine/postgres/schema/install.go AddHistoryDays

- function: '#executeDdl'
  file: boss.js
  lines: 861-863
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L861-863
  hash: 80cb6a41088c
  excuse: 'Left out: liteboss does no reindexing.'

- function: '#executeQuery'
  file: boss.js
  lines: 184-197
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L184-197
  hash: f6a5a79327c8
  go:
    - internal/run/supervisor/supervisor.go Supervisor.timed

- function: '#expiryBatch'
  file: boss.js
  lines: 457-460
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L457-460
  hash: f97e0d5ea23f
  go:
    - internal/run/supervisor/monitor.go Supervisor.expire

- function: '#maintain'
  file: boss.js
  lines: 461-488
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L461-488
  hash: eb8449cbb270
  go:
    - internal/run/supervisor/maintain.go Supervisor.maintain

- function: '#maintainInstances'
  file: boss.js
  lines: 235-243
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L235-243
  hash: d960a3c7b924
  go:
    - internal/run/registrar/registrar.go Prune

- function: '#maintainQueue'
  file: boss.js
  lines: 491-526
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L491-526
  hash: 32770adb1ad5
  go:
    - internal/run/supervisor/maintain.go Supervisor.maintainQueue

- function: '#maintainQueueStats'
  file: boss.js
  lines: 248-260
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L248-260
  hash: 87e269cf2c79
  go:
    - internal/run/supervisor/supervisor.go Supervisor.pruneRecords
    - queue/postgres/stats.go tables.DeleteOldSnapshots

- function: '#maintainWarnings'
  file: boss.js
  lines: 225-231
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L225-231
  hash: e64ee53f925e
  go:
    - internal/run/supervisor/supervisor.go Supervisor.pruneRecords

- function: '#monitor'
  file: boss.js
  lines: 335-423
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L335-423
  hash: 2ec96f7ba56d
  go:
    - internal/run/supervisor/monitor.go Supervisor.count
    - internal/run/supervisor/monitor.go Supervisor.monitor

- function: '#narrowXminHorizonSources'
  file: boss.js
  lines: 846-858
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L846-858
  hash: e0acc0f78e33
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: '#onSupervise'
  file: boss.js
  lines: 198-224
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L198-224
  hash: 7589f9f15eae
  go:
    - internal/run/supervisor/runner.go
    - internal/run/supervisor/supervisor.go Supervisor.Start

- function: '#readXminHorizon'
  file: boss.js
  lines: 818-843
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L818-843
  hash: b01d81e0cf6a
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: '#reindex'
  file: boss.js
  lines: 882-955
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L882-955
  hash: 2abb6a18f23a
  excuse: 'Left out: liteboss does no reindexing.'

- function: '#repeatWhileFull'
  file: boss.js
  lines: 450-455
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L450-455
  hash: b23d372ff77e
  go:
    - internal/run/supervisor/monitor.go Supervisor.expire

- function: '#resolveReindexOptions'
  file: boss.js
  lines: 864-871
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L864-871
  hash: fbed4ad307d4
  excuse: 'Left out: liteboss does no reindexing.'

- function: '#supervisePass'
  file: boss.js
  lines: 280-334
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L280-334
  hash: 7a06953eb786
  excuse: What concerns vacuuming and reindexing is left out.
  go:
    - internal/run/supervisor/runner.go chunks
    - internal/run/supervisor/supervisor.go Supervisor.pass

- function: '#walk'
  file: boss.js
  lines: 532-548
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L532-548
  hash: 4ce746548c77
  go:
    - internal/run/supervisor/maintain.go Sweep

- function: '#warnAutovacuumDisabled'
  file: boss.js
  lines: 718-736
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L718-736
  hash: bc3e883223c8
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: '#warnIndexBloat'
  file: boss.js
  lines: 971-995
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L971-995
  hash: cf3b9c66da80
  excuse: 'Left out: liteboss does no reindexing.'

- function: '#warnPaused'
  file: boss.js
  lines: 427-447
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L427-447
  hash: f7747f2d2d0d
  go:
    - internal/run/supervisor/monitor.go Supervisor.warnPaused

- function: '#warnXminHorizon'
  file: boss.js
  lines: 738-791
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L738-791
  hash: 06e25fe0c614
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: '#warningContext'
  file: boss.js
  lines: 174-183
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L174-183
  hash: 17d05de20c5c
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.

- function: Boss
  file: boss.js
  lines: 98-1020
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L98-1020
  hash: bd7fd63338f8
  go:
    - internal/run/supervisor/supervisor.go Supervisor

- function: IN_TRANSACTION_ERROR
  file: boss.js
  lines: 97-97
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L97-97
  hash: 4a25fd4ee2f9
  excuse: 'Left out: liteboss does no reindexing.'

- function: PAUSED_WARNING_INTERVAL_MS
  file: boss.js
  lines: 29-29
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L29-29
  hash: 586a303332dc
  with: '#warnPaused'

- function: WARNINGS
  file: boss.js
  lines: 13-27
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L13-27
  hash: f526fc48c37a
  excuse: What concerns vacuuming and reindexing is left out.
  with: '#monitor'

- function: WARNING_TYPES
  file: boss.js
  lines: 30-38
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L30-38
  hash: 7a3cd8db751e
  excuse: What concerns vacuuming and reindexing is left out.
  with: '#monitor'

- function: XMIN_HOLDERS
  file: boss.js
  lines: 41-47
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L41-47
  hash: 145e71c8e62f
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: constructor
  file: boss.js
  lines: 138-147
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L138-147
  hash: 05e0555d195b
  go:
    - internal/run/supervisor/supervisor.go New

- function: describeXminHolder
  file: boss.js
  lines: 67-92
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L67-92
  hash: c34719319d8f
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: events
  file: boss.js
  lines: 8-11
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L8-11
  hash: c0e3280fb1be
  excuse: It serves Node's event emitters. In Go each part calls the listeners of Config.Events.

- function: getReindexCommands
  file: boss.js
  lines: 1001-1019
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L1001-1019
  hash: 8ac3efa4f143
  excuse: 'Left out: liteboss does no reindexing.'

- function: isPgBossHolder
  file: boss.js
  lines: 57-63
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L57-63
  hash: c9d71b5adfec
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: isPgBossName
  file: boss.js
  lines: 50-52
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L50-52
  hash: 2bb0c5338539
  excuse: 'Left out: liteboss does not watch vacuuming.'

- function: maintaining
  file: boss.js
  lines: 148-150
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L148-150
  hash: 8421c0765bdd
  go:
    - internal/run/supervisor/runner.go runner.Busy

- function: start
  file: boss.js
  lines: 153-162
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L153-162
  hash: 7add63b37b77
  go:
    - internal/run/supervisor/supervisor.go Supervisor.Start

- function: stop
  file: boss.js
  lines: 163-173
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L163-173
  hash: d5fe9f7c635e
  go:
    - internal/run/supervisor/runner.go runner.Stop

- function: supervise
  file: boss.js
  lines: 264-277
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L264-277
  hash: dd7bb8446d2b
  go:
    - internal/run/supervisor/runner.go
    - internal/run/supervisor/supervisor.go Supervisor.Supervise

- function: top-level
  file: boss.js
  lines: 1-1021
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/boss.js#L1-1021
  hash: 45f5ffe83998
  excuse: It holds only imports and exports.
