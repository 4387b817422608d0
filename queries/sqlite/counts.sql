-- name: CountJobs :one
-- plan: getQueueStats, cacheQueueStats, refreshQueueStats
-- rules: integers, one-writer, computes(active_count, blocked_count, deferred_count, failed_count, ready_count, retained_recent, retained_since, singletons_active), row-by-row, in-go(completed_on)
-- in-go: queue/internal/sqlitestore/counts.go windowEnd
-- differs: blocked [185c2e] Go adds the blocked, deferred and ready counts to get the queued count.
-- differs: completed_on [b52b6c] Postgres's GREATEST skips a NULL and SQLite's max does not; IS NOT NULL lets the failed count use an index.
-- differs: group [7223b9] Go fills the histograms, from GetJobTimings.
-- Each count reads one index. Finished jobs are counted from retained_on onwards only.
SELECT
  q.retained_on,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = q.name AND j.state < 2 AND j.blocked = 1) AS blocked_count,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = q.name AND j.state < 2 AND j.blocked = 0 AND j.start_after > CAST(@now AS INTEGER)) AS deferred_count,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = q.name AND j.state < 2 AND j.blocked = 0 AND j.start_after <= CAST(@now AS INTEGER)) AS ready_count,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = q.name AND j.state = 2) AS active_count,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = q.name AND j.state = 5 AND j.completed_on IS NOT NULL) AS failed_count,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = q.name AND j.state IN (3, 4)
      AND j.completed_on > q.retained_on AND j.completed_on <= CAST(@window_end AS INTEGER)) AS retained_since,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = q.name AND j.state IN (3, 4)
      AND j.completed_on > max(COALESCE(q.retained_on, 0), CAST(@window_end AS INTEGER))
      AND j.completed_on <= CAST(@now AS INTEGER)) AS retained_recent,
  CAST((SELECT json_group_array(j.singleton_key) FROM liteboss_job j INDEXED BY liteboss_job_active
    WHERE j.name = q.name AND j.state = 2 AND j.policy IN ('singleton', 'stately')) AS TEXT) AS singletons_active
FROM liteboss_queue q
WHERE q.name = @name;

-- name: CacheCounts :execrows
-- plan: cacheQueueStats, refreshQueueStats
-- rules: row-by-row, in-go(active_count, blocked_count, deferred_count, failed_count, queued_count, ready_count, retained_count, retained_on)
-- in-go: queue/internal/sqlitestore/counts.go CacheCounts
-- differs: singletons_active [e4eb56] CountJobs gives the keys as a JSON array, which is empty where the plan has NULL.
-- differs: total_count [c6805f] The inner CASE is left out, since the outer one has made the same test.
-- differs: limit, order [aad916] RecordReadyCount trims the history.
-- differs: active_count, completed_delta, created_delta, deferred_count, delta_on, delta_seconds, failed_count, failed_delta, monitor_on, queued_count, ready_count, warning_queued [6fa44f] Nothing is returned: Go has the counts, and reads the rest from the queue's row.
-- differs: group [7223b9] Go fills the histograms, from GetJobTimings.
-- The retained jobs count only if nobody has moved retained_on since CountJobs read it.
UPDATE liteboss_queue SET
  deferred_count = @deferred_count,
  blocked_count = @blocked_count,
  queued_count = @queued_count,
  ready_count = @ready_count,
  active_count = @active_count,
  failed_count = @failed_count,
  retained_count = CASE WHEN retained_on IS CAST(sqlc.narg(retained_from) AS INTEGER)
    THEN retained_count + CAST(@retained_since AS INTEGER) ELSE retained_count END,
  retained_on = CASE WHEN retained_on IS CAST(sqlc.narg(retained_from) AS INTEGER) AND retained_on IS NOT NULL
    THEN max(retained_on, CAST(@window_end AS INTEGER)) ELSE retained_on END,
  total_count = CASE
    WHEN retained_count IS NULL THEN max(total_count, CAST(@live_count AS INTEGER))
    WHEN retained_on IS CAST(sqlc.narg(retained_from) AS INTEGER)
      THEN CAST(@live_count AS INTEGER) + retained_count + CAST(@retained_since AS INTEGER) + CAST(@retained_recent AS INTEGER)
    ELSE total_count END,
  singletons_active = NULLIF(CAST(@singletons_active AS TEXT), '[]'),
  monitor_on = CAST(@now AS INTEGER)
WHERE name = @name;

-- name: RecordReadyCount :exec
-- plan: cacheQueueStats
-- rules: split
-- differs: ready_history [1cd652] The history is a JSON array.
-- Keeps the last 60 ready counts, newest first.
UPDATE liteboss_queue SET ready_history = json_remove(
  '[' || ready_count || CASE WHEN ready_history = '[]' THEN ']' ELSE ',' || substr(ready_history, 2) END, '$[60]'
)
WHERE name = @name;

-- name: SetRetainedCount :exec
-- plan: setRetainedCount
-- rules: integers, microseconds
UPDATE liteboss_queue SET
  retained_count = CAST(@retained AS INTEGER),
  retained_on = CAST(@retained_on AS INTEGER),
  total_count = queued_count + active_count + failed_count + CAST(@retained AS INTEGER) + (
    SELECT count(*) FROM liteboss_job j
    WHERE j.name = CAST(@name AS TEXT) AND j.state IN (3, 4)
      AND j.completed_on > CAST(@retained_on AS INTEGER) AND j.completed_on <= CAST(@now AS INTEGER)
  )
WHERE liteboss_queue.name = CAST(@name AS TEXT);

-- name: ReduceRetainedCount :exec
-- plan: reduceRetainedCount
UPDATE liteboss_queue SET
  retained_count = CASE WHEN retained_count IS NULL THEN NULL ELSE max(retained_count - CAST(@retained AS INTEGER), 0) END,
  total_count = max(total_count - CAST(@deleted AS INTEGER), 0)
WHERE name = @name;

-- name: ZeroCounts :exec
-- plan: zeroQueueStats
-- rules: one-writer, in-go(retained_on)
-- in-go: queue/internal/sqlitestore/counts.go windowEnd
UPDATE liteboss_queue SET
  deferred_count = 0, blocked_count = 0, queued_count = 0, ready_count = 0, active_count = 0, failed_count = 0,
  total_count = 0, retained_count = 0, retained_on = CAST(@window_end AS INTEGER), singletons_active = NULL,
  monitor_on = CAST(@now AS INTEGER)
WHERE name = @name;
