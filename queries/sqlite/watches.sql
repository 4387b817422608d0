-- name: AddWatches :exec
-- addition: has a job wait for the ends of some of a queue's jobs.
INSERT INTO liteboss_watch (name, job_id, waiter_name, waiter_id, step, job_created_on, waiter_created_on, counted)
SELECT j.name, j.id, waiter.name, waiter.id, CAST(@step AS TEXT), j.created_on, waiter.created_on, 0
FROM liteboss_job waiter
CROSS JOIN liteboss_job j
WHERE waiter.name = CAST(@waiter_name AS TEXT) AND waiter.id = @waiter_id
  AND j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
ON CONFLICT (name, job_id, waiter_name, waiter_id, step) DO UPDATE SET
  job_created_on = excluded.job_created_on, waiter_created_on = excluded.waiter_created_on, counted = 0;

-- name: WatchesOnJobs :many
-- addition: reads the watches on some jobs, with where those stand.
SELECT w.name, w.job_id, w.waiter_name, w.waiter_id, w.step, w.counted, j.state, CAST(COALESCE(j.blocking, 0) AS BOOLEAN) AS blocking,
  CAST(EXISTS (
    SELECT 1 FROM liteboss_job waiter WHERE waiter.name = w.waiter_name AND waiter.id = w.waiter_id AND waiter.created_on <= w.waiter_created_on
  ) AS BOOLEAN) AS has_waiter
FROM liteboss_watch w
LEFT JOIN liteboss_job j ON j.name = w.name AND j.id = w.job_id AND j.created_on <= w.job_created_on
WHERE w.name = CAST(@name AS TEXT) AND w.job_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: WatchesOfWaiters :many
-- addition: lists the watches that some jobs keep.
-- reach: watch
SELECT w.name, w.job_id, w.waiter_name, w.waiter_id, w.step FROM liteboss_watch w
WHERE w.waiter_name = CAST(@name AS TEXT) AND w.waiter_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: WatchedJobs :many
-- addition: lists a queue's jobs that are waited for.
SELECT DISTINCT job_id FROM liteboss_watch WHERE name = CAST(@name AS TEXT);

-- name: StaleWatches :many
-- addition: lists the watches of a queue's jobs that an end, a cancel or a deletion has gone past, with where their waiters stand.
-- reach: job, watch
SELECT w.name, w.job_id, w.waiter_name, w.waiter_id, w.step, waiter.state, CAST(COALESCE(waiter.blocked, 0) AS BOOLEAN) AS blocked
FROM liteboss_watch w
LEFT JOIN liteboss_job waiter ON waiter.name = w.waiter_name AND waiter.id = w.waiter_id AND waiter.created_on <= w.waiter_created_on
WHERE w.waiter_name = CAST(@name AS TEXT) AND (
  waiter.state IS NULL OR CASE WHEN w.step = '' THEN waiter.blocked = 0 ELSE waiter.state = 4 END
  OR NOT EXISTS (
    SELECT 1 FROM liteboss_job j
    WHERE j.name = w.name AND j.id = w.job_id AND j.created_on <= w.job_created_on AND (j.state < 3 OR (w.counted = 1 AND j.state > 3))
  )
)
LIMIT CAST(@max_rows AS INTEGER);

-- name: DeleteWatch :exec
-- addition: ends a watch.
DELETE FROM liteboss_watch
WHERE name = CAST(@name AS TEXT) AND job_id = @job_id AND waiter_name = @waiter_name AND waiter_id = @waiter_id AND step = @step;

-- name: SetWatchCounted :exec
-- addition: notes that a flow's parent has been counted off.
UPDATE liteboss_watch SET counted = 1
WHERE name = CAST(@name AS TEXT) AND job_id = @job_id AND waiter_name = @waiter_name AND waiter_id = @waiter_id AND step = @step;

-- name: CountChildren :many
-- addition: adds to a gather's counts, and ends it with its last child.
UPDATE liteboss_step SET
  completed = completed + CAST(@completed AS INTEGER), failed = failed + CAST(@failed AS INTEGER),
  cancelled = cancelled + CAST(@cancelled AS INTEGER), dropped = dropped + CAST(@dropped AS INTEGER),
  ended_on = CASE WHEN completed + failed + cancelled + dropped + CAST(@ended AS INTEGER) >= children THEN CAST(@now AS INTEGER) END
WHERE name = CAST(@name AS TEXT) AND job_id = @job_id AND scope = 3 AND step = @step AND ended_on IS NULL
RETURNING ended_on;
