-- name: GetCachedCounts :one
-- plan: getQueueStatsCache
-- differs: completed_delta, created_delta, delta_on, delta_seconds, failed_delta, name, ready_oldest_seconds, run_bins, table_name, wait_bins [175a31] getQueueStats returns only the gauges from the cache, and all jobs share a table.
-- differs: version [4a90ea] SQLite has no autovacuum to back off for.
SELECT deferred_count, queued_count, ready_count, active_count, failed_count, total_count, monitor_on
FROM liteboss_queue WHERE name = @name;

-- name: CountMovedJobs :one
-- plan: getQueueStats, cacheQueueStats, trueUpQueueStats
-- rules: integers, computes(completed, created, failed), split, in-go(completed_on, created_on)
-- in-go: internal/run/stats/record.go Record
-- in-go: internal/run/stats/trueup.go trueUp
-- differs: completed_on, created_on, name, state [08a5b7] A true-up asks for each window in turn, in place of grouping by window, and each state has its own count.
-- differs: started_on [082340] That test is for the histograms, and GetJobTimings makes it.
SELECT
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = CAST(@name AS TEXT)
      AND j.created_on >= CAST(@window_start AS INTEGER) AND j.created_on < CAST(@window_end AS INTEGER)) AS created,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = CAST(@name AS TEXT) AND j.state = 3
      AND j.completed_on >= CAST(@window_start AS INTEGER) AND j.completed_on < CAST(@window_end AS INTEGER)) AS completed,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = CAST(@name AS TEXT) AND j.state = 5
      AND j.completed_on >= CAST(@window_start AS INTEGER) AND j.completed_on < CAST(@window_end AS INTEGER)) AS failed;

-- name: GetJobTimings :many
-- plan: getQueueStats, cacheQueueStats
-- rules: returns(completed_on, id), computes(ran, waited), in-go(completed_on)
-- in-go: internal/run/stats/record.go Record
-- differs: completed_on, id, limit [475d1c] The jobs come in pages, each starting at the last one's time and row number, and Go bins them.
-- differs: started_on, state [716443] The plan has these in a FILTER. Go asks for the completed jobs, then the failed.
SELECT
  j.seq,
  CAST(j.completed_on AS INTEGER) AS completed_on,
  CAST(j.started_on - max(j.created_on, j.start_after) AS INTEGER) AS waited,
  CAST(j.completed_on - j.started_on AS INTEGER) AS ran
FROM liteboss_job j
WHERE j.name = @name AND j.state = @state AND j.started_on IS NOT NULL
  AND j.completed_on >= CAST(@window_start AS INTEGER) AND j.completed_on < CAST(@window_end AS INTEGER)
  AND (j.completed_on > CAST(@window_start AS INTEGER) OR j.seq > CAST(@after_seq AS INTEGER))
ORDER BY j.completed_on, j.seq
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetOldestReadyAge :one
-- plan: getQueueStats, cacheQueueStats
-- rules: integers
SELECT CAST(COALESCE(CAST(@now AS INTEGER) - min(max(j.created_on, j.start_after)), 0) AS INTEGER)
FROM liteboss_job j
WHERE j.name = @name AND j.state < 2 AND j.blocked = 0 AND j.start_after <= CAST(@now AS INTEGER);

-- name: CacheThroughput :execrows
-- plan: cacheQueueStats
-- rules: variants, split, in-go(completed_delta, created_delta, delta_on, delta_seconds, failed_delta, ready_oldest_seconds, run_bins, wait_bins)
-- in-go: internal/run/stats/record.go measure
-- differs: delta_on [c8019c] The window was counted outside this write, so it is stored only if nobody has moved it since.
UPDATE liteboss_queue SET
  created_delta = @created_delta,
  completed_delta = @completed_delta,
  failed_delta = @failed_delta,
  delta_seconds = sqlc.narg(delta_seconds),
  delta_on = CAST(@delta_on AS INTEGER),
  wait_bins = CAST(@wait_bins AS TEXT),
  run_bins = CAST(@run_bins AS TEXT),
  ready_oldest_seconds = CAST(@ready_oldest_seconds AS INTEGER)
WHERE name = @name AND delta_on IS CAST(sqlc.narg(last_delta_on) AS INTEGER);

-- name: InsertSnapshot :exec
-- plan: insertQueueStats
-- rules: row-by-row, in-go(id, name)
-- in-go: queue/internal/sqlitestore/stats.go RecordThroughput
INSERT INTO liteboss_queue_stats (
  id, name, deferred_count, queued_count, ready_count, active_count, failed_count, total_count,
  created_delta, completed_delta, failed_delta, delta_seconds, delta_on, wait_bins, run_bins, ready_oldest_seconds, captured_on
)
SELECT
  CAST(@id AS TEXT), q.name, q.deferred_count, q.queued_count, q.ready_count, q.active_count, q.failed_count, q.total_count,
  q.created_delta, q.completed_delta, q.failed_delta, q.delta_seconds, q.delta_on, q.wait_bins, q.run_bins, q.ready_oldest_seconds,
  CAST(@now AS INTEGER)
FROM liteboss_queue q WHERE q.name = @name;

-- name: GetRecentDeltas :many
-- plan: trueUpQueueStats, getQueueStats, cacheQueueStats
-- rules: returns(captured_on, completed_delta, created_delta, delta_on, delta_seconds, failed_delta, id), row-by-row, in-go(captured_on)
-- in-go: internal/run/stats/trueup.go revisable
-- differs: captured_on, delta_on, delta_seconds [adfa4f] Go finds the anchor among these rows, which come in the order of their windows.
SELECT s.id, s.captured_on, s.delta_on, s.delta_seconds, s.created_delta, s.completed_delta, s.failed_delta
FROM liteboss_queue_stats s INDEXED BY liteboss_queue_stats_captured
WHERE s.name = @name AND s.captured_on >= @since AND s.delta_on IS NOT NULL
ORDER BY s.delta_on, s.captured_on;

-- name: RaiseDeltas :exec
-- plan: trueUpQueueStats
-- rules: in-go(captured_on, completed_delta, created_delta, failed_delta)
-- in-go: internal/run/stats/trueup.go trueUp
-- differs: captured_on, delta_on, failed_delta, group, id, name, queue_stats [aafbac] Go walks the windows after the anchor, and writes those whose recount is higher.
UPDATE liteboss_queue_stats SET
  created_delta = max(created_delta, CAST(@created AS INTEGER)),
  completed_delta = max(completed_delta, CAST(@completed AS INTEGER)),
  failed_delta = max(failed_delta, CAST(@failed AS INTEGER))
WHERE id = @id AND captured_on = @captured_on;

-- name: GetSnapshots :many
-- plan: getQueueStatsHistory
-- rules: returns(id), variants
SELECT * FROM liteboss_queue_stats
WHERE name = @name AND captured_on >= @earliest AND captured_on <= @latest
ORDER BY captured_on DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetHistoryExtent :one
-- plan: getQueueStatsHistoryBucketed
-- rules: computes(earliest, latest)
-- differs: captured_on, delta_on, distinct, group, limit, queue_stats [c4c293] Go makes the buckets, and joins and limits them, from GetGauges and GetThroughputs.
SELECT
  CAST(COALESCE((SELECT min(s.captured_on) FROM liteboss_queue_stats s WHERE s.name = CAST(@name AS TEXT)), 0) AS INTEGER) AS earliest,
  CAST(COALESCE((SELECT max(s.captured_on) FROM liteboss_queue_stats s WHERE s.name = CAST(@name AS TEXT)), 0) AS INTEGER) AS latest;

-- name: GetGauges :many
-- plan: getQueueStatsHistoryBucketed
-- rules: returns(active_count, captured_on, deferred_count, failed_count, id, queued_count, ready_count, total_count), variants
-- differs: captured_on, id, limit [3b770c] The rows come in pages, newest first, and Go puts them in buckets.
SELECT id, captured_on, deferred_count, queued_count, ready_count, active_count, failed_count, total_count
FROM liteboss_queue_stats
WHERE name = @name AND captured_on >= @earliest AND captured_on <= @latest AND (captured_on < @latest OR id < @before_id)
ORDER BY captured_on DESC, id DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetThroughputs :many
-- plan: getQueueStatsHistoryBucketed
-- rules: returns(active_count, captured_on, completed_delta, created_delta, deferred_count, delta_on, delta_seconds, failed_count, failed_delta, id, name, queued_count, ready_count, ready_oldest_seconds, run_bins, total_count, wait_bins), variants
-- differs: delta_on, id, limit [f89fb4] The rows come in pages, newest first, and Go puts them in buckets.
-- differs: wait_bins [9116f9] Go skips a missing histogram.
SELECT * FROM liteboss_queue_stats
WHERE name = @name AND delta_on IS NOT NULL AND delta_on >= CAST(@earliest AS INTEGER) AND delta_on <= CAST(@latest AS INTEGER)
  AND (delta_on < CAST(@latest AS INTEGER) OR id < @before_id)
ORDER BY delta_on DESC, id DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: DeleteOldSnapshots :execrows
-- plan: deleteOldQueueStats
-- differs: captured_on, id, limit [311e19] Whole UTC days go, as when pg-boss drops their partitions. A batch needs no cursor, since deleted rows leave the index at once.
-- reach: queue_stats
DELETE FROM liteboss_queue_stats WHERE id IN (
  SELECT s.id FROM liteboss_queue_stats s
  WHERE s.captured_on < (CAST(@now AS INTEGER) / 86400000000 - CAST(@days AS INTEGER)) * 86400000000
  ORDER BY s.captured_on, s.id
  LIMIT CAST(@max_rows AS INTEGER)
);
