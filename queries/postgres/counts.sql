-- name: CountJobs :one
-- plan: getQueueStats, cacheQueueStats, refreshQueueStats
-- rules: computes(active_count, blocked_count, deferred_count, failed_count, queued_count, ready_count, retained_recent, retained_since, singletons_active), row-by-row, in-go(completed_on)
-- in-go: queue/postgres/counts.go cacheCounts
-- differs: group [7223b9] These bin the timings, which Go does with the rows of GetJobTimings.
-- differs: lock, name [260e7a] CacheCounts updates one queue, so its row needs no lock in order first.
-- The live jobs are one scan of an index. Finished jobs are counted from retained_on onwards only.
SELECT
  q.retained_on,
  live.queued_count, live.blocked_count, live.deferred_count, live.ready_count, live.active_count, live.failed_count,
  (SELECT count(*) FROM pgboss.job j
    WHERE j.name = @name AND j.state IN ('completed', 'cancelled')
      AND j.completed_on > q.retained_on AND j.completed_on <= @window_end::timestamptz) AS retained_since,
  (SELECT count(*) FROM pgboss.job j
    WHERE j.name = @name AND j.state IN ('completed', 'cancelled')
      AND j.completed_on > GREATEST(q.retained_on, @window_end::timestamptz) AND j.completed_on <= @now::timestamptz) AS retained_recent,
  COALESCE((SELECT array_agg(j.singleton_key) FROM pgboss.job j
    WHERE j.name = @name AND j.state = 'active' AND j.policy IN ('singleton', 'stately')), '{}')::text AS singletons_active
FROM pgboss.queue q, (
  SELECT
    count(*) FILTER (WHERE l.state < 'active') AS queued_count,
    count(*) FILTER (WHERE l.state < 'active' AND l.blocked) AS blocked_count,
    count(*) FILTER (WHERE l.state < 'active' AND NOT l.blocked AND l.start_after > @now::timestamptz) AS deferred_count,
    count(*) FILTER (WHERE l.state < 'active' AND NOT l.blocked AND l.start_after <= @now::timestamptz) AS ready_count,
    count(*) FILTER (WHERE l.state = 'active') AS active_count,
    count(*) FILTER (WHERE l.state = 'failed') AS failed_count
  FROM pgboss.job l
  WHERE l.name = @name AND l.state IN ('created', 'retry', 'active', 'failed')
) AS live
WHERE q.name = @name;

-- name: CacheCounts :exec
-- plan: cacheQueueStats, refreshQueueStats
-- rules: row-by-row, in-go(active_count, blocked_count, deferred_count, failed_count, queued_count, ready_count, retained_count, retained_on)
-- in-go: queue/postgres/counts.go cacheCounts
-- differs: active_count, completed_delta, created_delta, deferred_count, delta_on, delta_seconds, failed_count, failed_delta, monitor_on, queued_count, ready_count, warning_queued [6fa44f] Nothing is returned: Go has the counts, and reads the rest from the queue's row.
-- differs: group [7223b9] These bin the timings, which Go does with the rows of GetJobTimings.
-- differs: limit, order, ready_history [1287fe] A slice of the array trims the history.
-- differs: singletons_active [06dd8a] CountJobs gives the keys as an array's literal, which is empty where the plan has NULL.
-- differs: total_count [c6805f] The inner CASE is left out, since the outer one has made the same test.
-- The retained jobs count only if nobody has moved retained_on since CountJobs read it.
-- A monitoring pass also keeps the last 60 ready counts, newest first.
UPDATE pgboss.queue SET
  deferred_count = @deferred_count,
  blocked_count = @blocked_count,
  queued_count = @queued_count,
  ready_count = @ready_count,
  active_count = @active_count,
  failed_count = @failed_count,
  retained_count = CASE WHEN retained_on IS NOT DISTINCT FROM @retained_from::timestamptz
    THEN retained_count + @retained_since::integer ELSE retained_count END,
  retained_on = CASE WHEN retained_on IS NOT DISTINCT FROM @retained_from::timestamptz AND retained_on IS NOT NULL
    THEN GREATEST(retained_on, @window_end::timestamptz) ELSE retained_on END,
  total_count = CASE
    WHEN retained_count IS NULL THEN GREATEST(total_count, @live_count::integer)
    WHEN retained_on IS NOT DISTINCT FROM @retained_from::timestamptz
      THEN sqlc.arg(live_count)::integer + retained_count + sqlc.arg(retained_since)::integer + sqlc.arg(retained_recent)::integer
    ELSE total_count END,
  singletons_active = NULLIF(sqlc.arg(singletons_active)::text, '{}')::text[],
  ready_history = CASE WHEN @monitoring::boolean THEN array_prepend(@ready_count, ready_history[1:59]) ELSE ready_history END,
  monitor_on = @now::timestamptz
WHERE name = @name;

-- name: SetRetainedCount :exec
-- plan: setRetainedCount
-- rules: microseconds
UPDATE pgboss.queue q SET
  retained_count = @retained::integer,
  retained_on = @retained_on::timestamptz,
  total_count = q.queued_count + q.active_count + q.failed_count + sqlc.arg(retained)::integer + (
    SELECT count(*) FROM pgboss.job j
    WHERE j.name = @name AND j.state IN ('completed', 'cancelled')
      AND j.completed_on > @retained_on::timestamptz AND j.completed_on <= COALESCE(@now::timestamptz, pgboss.job_now())
  )
WHERE q.name = @name;

-- name: ReduceRetainedCount :exec
-- plan: reduceRetainedCount
UPDATE pgboss.queue SET
  retained_count = CASE WHEN retained_count IS NULL THEN NULL ELSE GREATEST(retained_count - @retained::integer, 0) END,
  total_count = GREATEST(total_count - @deleted::integer, 0)
WHERE name = @name;

-- name: ZeroCounts :exec
-- plan: zeroQueueStats, truncateTable
-- rules: variants
-- differs: job [ca467a] TRUNCATE names a partition, so Go runs it as DDL, just before this in one transaction.
-- reach: queue
-- An empty name means every queue.
UPDATE pgboss.queue q SET
  deferred_count = 0, blocked_count = 0, queued_count = 0, ready_count = 0, active_count = 0, failed_count = 0,
  total_count = 0, retained_count = 0, singletons_active = NULL,
  retained_on = COALESCE(@now::timestamptz, pgboss.job_now()) - interval '10 seconds',
  monitor_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE q.name = ANY(ARRAY(
  SELECT z.name FROM pgboss.queue z WHERE @name::text = '' OR z.name = @name::text ORDER BY z.name FOR NO KEY UPDATE
));
