-- name: GetCachedCounts :one
-- plan: getQueueStatsCache
-- rules: returns(at)
-- differs: completed_delta, created_delta, delta_on, delta_seconds, failed_delta, name, ready_oldest_seconds, run_bins, table_name, wait_bins [175a31] getQueueStats returns only the gauges from the cache, and queries name the parent table.
-- differs: version [4a90ea] Only a monitoring pass heeds the backoff, through IsMonitoringBackedOff.
SELECT deferred_count, queued_count, ready_count, active_count, failed_count, total_count, monitor_on,
  COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz AS at
FROM pgboss.queue WHERE name = @name;

-- name: CountMovedJobs :one
-- plan: getQueueStats, cacheQueueStats, trueUpQueueStats
-- rules: computes(completed, created, failed), split, in-go(completed_on, created_on)
-- in-go: internal/run/stats/record.go Record
-- in-go: internal/run/stats/trueup.go trueUp
-- differs: completed_on, created_on, name, state [08a5b7] A true-up asks for each window in turn, in place of grouping by window, and each state has its own count.
SELECT
  (SELECT count(*) FROM pgboss.job j
    WHERE j.name = @name AND j.created_on >= @window_start::timestamptz AND j.created_on < @window_end::timestamptz) AS created,
  count(*) FILTER (WHERE f.state = 'completed') AS completed,
  count(*) FILTER (WHERE f.state = 'failed') AS failed
FROM pgboss.job f
WHERE f.name = @name AND f.completed_on >= @window_start::timestamptz AND f.completed_on < @window_end::timestamptz;

-- name: GetJobTimings :many
-- plan: getQueueStats, cacheQueueStats
-- rules: returns(completed_on, id, started_on), computes(ready_on), in-go(completed_on)
-- in-go: internal/run/stats/record.go Record
-- differs: completed_on, id, limit [852bb7] The jobs come in pages, each starting at the last one's time and id, and Go bins them.
SELECT j.id, j.completed_on, j.started_on, GREATEST(j.created_on, j.start_after)::timestamptz AS ready_on
FROM pgboss.job j
WHERE j.name = @name AND j.state IN ('completed', 'failed') AND j.started_on IS NOT NULL
  AND j.completed_on >= @window_start::timestamptz AND j.completed_on < @window_end::timestamptz
  AND (sqlc.narg(after_id)::uuid IS NULL OR j.completed_on > @window_start::timestamptz OR j.id > sqlc.narg(after_id)::uuid)
ORDER BY j.completed_on, j.id
LIMIT @max_rows::integer;

-- name: GetOldestReady :one
-- plan: getQueueStats, cacheQueueStats
-- rules: returns(at), computes(ready_on)
SELECT min(GREATEST(j.created_on, j.start_after))::timestamptz AS ready_on, COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz AS at
FROM pgboss.job j
WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked AND j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now());

-- name: CacheThroughput :execrows
-- plan: cacheQueueStats
-- rules: variants, split, in-go(completed_delta, created_delta, delta_on, delta_seconds, failed_delta, ready_oldest_seconds, run_bins, wait_bins)
-- in-go: internal/run/stats/record.go measure
-- differs: delta_on [c8019c] The window was counted outside this write, so it is stored only if nobody has moved it since.
UPDATE pgboss.queue SET
  created_delta = @created_delta,
  completed_delta = @completed_delta,
  failed_delta = @failed_delta,
  delta_seconds = @delta_seconds,
  delta_on = @delta_on,
  wait_bins = @wait_bins,
  run_bins = @run_bins,
  ready_oldest_seconds = @ready_oldest_seconds
WHERE name = @name AND delta_on IS NOT DISTINCT FROM @last_delta_on::timestamptz;

-- name: InsertSnapshot :exec
-- plan: insertQueueStats
-- rules: row-by-row, in-go(id, name)
-- in-go: queue/postgres/stats.go RecordThroughput
INSERT INTO pgboss.queue_stats (
  id, name, deferred_count, queued_count, ready_count, active_count, failed_count, total_count,
  created_delta, completed_delta, failed_delta, delta_seconds, delta_on, wait_bins, run_bins, ready_oldest_seconds, captured_on
)
SELECT
  @id::uuid, q.name, q.deferred_count, q.queued_count, q.ready_count, q.active_count, q.failed_count, q.total_count,
  q.created_delta, q.completed_delta, q.failed_delta, q.delta_seconds, q.delta_on, q.wait_bins, q.run_bins, q.ready_oldest_seconds,
  @now::timestamptz
FROM pgboss.queue q WHERE q.name = @name;

-- name: GetRecentDeltas :many
-- plan: trueUpQueueStats, getQueueStats, cacheQueueStats
-- rules: returns(captured_on, completed_delta, created_delta, delta_on, delta_seconds, failed_delta, id), row-by-row, in-go(captured_on)
-- in-go: internal/run/stats/trueup.go revisable
-- differs: captured_on, delta_on, delta_seconds [adfa4f] Go finds the anchor among these rows, which come in the order of their windows.
SELECT s.id, s.captured_on, s.delta_on, s.delta_seconds, s.created_delta, s.completed_delta, s.failed_delta
FROM pgboss.queue_stats s
WHERE s.name = @name AND s.captured_on >= @since AND s.delta_on IS NOT NULL
ORDER BY s.delta_on, s.captured_on;

-- name: RaiseDeltas :exec
-- plan: trueUpQueueStats
-- rules: in-go(captured_on, completed_delta, created_delta, failed_delta)
-- in-go: internal/run/stats/trueup.go trueUp
-- differs: captured_on, delta_on, failed_delta, group, id, name, queue_stats [aafbac] Go walks the windows after the anchor, and writes those whose recount is higher.
UPDATE pgboss.queue_stats SET
  created_delta = GREATEST(created_delta, @created::integer),
  completed_delta = GREATEST(completed_delta, @completed::integer),
  failed_delta = GREATEST(failed_delta, @failed::integer)
WHERE id = @id AND captured_on = @captured_on;

-- name: GetSnapshots :many
-- plan: getQueueStatsHistory
-- rules: returns(id), variants
-- differs: id [84d986] The id orders the snapshots of one instant.
SELECT * FROM pgboss.queue_stats
WHERE name = @name AND captured_on >= @earliest AND captured_on <= @latest
ORDER BY captured_on DESC, id DESC
LIMIT @max_rows::integer;

-- name: GetHistoryExtent :one
-- plan: getQueueStatsHistoryBucketed
-- rules: computes(earliest, latest)
-- differs: captured_on, delta_on, distinct, group, limit, queue_stats [c4c293] Go makes the buckets, and joins and limits them, from GetGauges and GetThroughputs.
SELECT min(captured_on)::timestamptz AS earliest, max(captured_on)::timestamptz AS latest FROM pgboss.queue_stats WHERE name = @name;

-- name: GetGauges :many
-- plan: getQueueStatsHistoryBucketed
-- rules: returns(active_count, captured_on, deferred_count, failed_count, id, queued_count, ready_count, total_count), variants
-- differs: captured_on, id, limit [3b770c] The rows come in pages, newest first, and Go puts them in buckets.
SELECT id, captured_on, deferred_count, queued_count, ready_count, active_count, failed_count, total_count
FROM pgboss.queue_stats
WHERE name = @name AND captured_on >= @earliest AND captured_on <= @latest AND (captured_on < @latest OR id < @before_id)
ORDER BY captured_on DESC, id DESC
LIMIT @max_rows::integer;

-- name: GetThroughputs :many
-- plan: getQueueStatsHistoryBucketed
-- rules: returns(active_count, captured_on, completed_delta, created_delta, deferred_count, delta_on, delta_seconds, failed_count, failed_delta, id, name, queued_count, ready_count, ready_oldest_seconds, run_bins, total_count, wait_bins), variants
-- differs: delta_on, id, limit, wait_bins [a94d5b] The rows come in pages, newest first, and Go puts them in buckets, skipping a histogram that is NULL.
SELECT * FROM pgboss.queue_stats
WHERE name = @name AND delta_on IS NOT NULL AND delta_on >= @earliest AND delta_on <= @latest AND (delta_on < @latest OR id < @before_id)
ORDER BY delta_on DESC, id DESC
LIMIT @max_rows::integer;

-- name: GetHistoryPartitions :many
-- plan: deleteOldQueueStats
-- differs: captured_on, id, limit, queue_stats [0347de] The plan is for backends with no partitions. Go drops the old ones of these, as pg-boss does on Postgres.
-- Lists the days for which the history has a partition.
SELECT c.relname::text FROM pg_catalog.pg_inherits i
JOIN pg_catalog.pg_class c ON c.oid = i.inhrelid
WHERE i.inhparent = 'pgboss.queue_stats'::regclass;
