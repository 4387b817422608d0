-- name: CompleteJobs :many
-- plan: completeJobs, completeJobsWithOutputs
-- rules: returns(id), row-by-row, variants, in-go(output)
-- in-go: queue/postgres/settle.go outputsOf
-- ours: claims, stamp: The tokens of claims, and the guard that the queue has no features.
-- Here and below, attempts, claims and outputs are objects by job id. A join with them would be planned on stale counts of
-- the active jobs, and can turn quadratic.
UPDATE pgboss.job j SET
  state = 'completed',
  completed_on = COALESCE(@now::timestamptz, pgboss.job_now()),
  output = COALESCE(sqlc.arg(outputs)::jsonb -> j.id::text, sqlc.narg(output)::jsonb)
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state = 'active'
  AND (sqlc.narg(stamp)::text IS NULL OR EXISTS (SELECT 1 FROM pgboss.queue q WHERE q.name = @name AND q.xmin::text = sqlc.narg(stamp)::text))
  AND (sqlc.arg(attempts)::jsonb ->> j.id::text IS NULL
    OR (j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
      AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz))
RETURNING j.id;

-- name: CompleteQueuedJobs :many
-- plan: completeJobs
-- rules: returns(id), row-by-row, variants, in-go(output)
-- in-go: queue/postgres/settle.go outputsOf
-- ours: claims: The tokens of claims.
UPDATE pgboss.job j SET
  state = 'completed',
  completed_on = COALESCE(@now::timestamptz, pgboss.job_now()),
  output = COALESCE(sqlc.arg(outputs)::jsonb -> j.id::text, sqlc.narg(output)::jsonb),
  blocked = false,
  pending_dependencies = 0
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state < 'completed'
  AND (sqlc.arg(attempts)::jsonb ->> j.id::text IS NULL
    OR (j.state = 'active' AND j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
      AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz))
RETURNING j.id;

-- name: CancelJobs :many
-- plan: cancelJobs
-- rules: returns(id), row-by-row, variants
-- ours: claims: The tokens of claims.
UPDATE pgboss.job j SET state = 'cancelled', completed_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state < 'completed'
  AND (sqlc.arg(attempts)::jsonb ->> j.id::text IS NULL
    OR (j.state = 'active' AND j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
      AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz))
RETURNING j.id;

-- name: TouchJobs :many
-- plan: touchJobs
-- rules: returns(id), row-by-row, variants
-- differs: started_on [6a7c1f] A parked job is active, and has no attempt whose heartbeat could fall silent.
-- ours: claims: The tokens of claims.
UPDATE pgboss.job j SET heartbeat_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state = 'active' AND j.started_on IS NOT NULL
  AND (sqlc.arg(attempts)::jsonb ->> j.id::text IS NULL
    OR (j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
      AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz))
RETURNING j.id;

-- name: ResumeJobs :many
-- plan: resumeJobs
-- rules: returns(id), computes(retained), row-by-row, split
-- differs: id [92194f] The plan tests the state on both sides of its join, and this only on the row that it updates.
-- retained, here and in DeleteJobs, is how many of all the jobs the queue's retained_count included.
WITH resumed AS (
  UPDATE pgboss.job j SET
    state = 'created',
    completed_on = NULL,
    upsert_by_key = NULL,
    start_after = GREATEST(j.start_after, COALESCE(@now::timestamptz, pgboss.job_now())),
    keep_until = GREATEST(j.start_after, COALESCE(@now::timestamptz, pgboss.job_now()))
      + extract(epoch FROM j.keep_until - j.start_after) * interval '1 second'
  FROM pgboss.job was
  WHERE j.name = @name AND j.id = was.id AND j.state = 'cancelled' AND was.name = @name AND was.id = ANY(@ids)
  RETURNING j.id, was.completed_on
)
SELECT resumed.id, (
  SELECT count(*) FROM resumed r WHERE r.completed_on <= (SELECT q.retained_on FROM pgboss.queue q WHERE q.name = @name)
) AS retained
FROM resumed;

-- name: RetryJobs :many
-- plan: retryJobs
-- rules: returns(id)
UPDATE pgboss.job j SET
  state = 'retry',
  retry_limit = j.retry_limit + 1,
  completed_on = NULL,
  start_after = GREATEST(j.start_after, COALESCE(@now::timestamptz, pgboss.job_now())),
  keep_until = GREATEST(j.start_after, COALESCE(@now::timestamptz, pgboss.job_now()))
    + extract(epoch FROM j.keep_until - j.start_after) * interval '1 second'
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state = 'failed'
RETURNING j.id;

-- name: DeleteJobs :many
-- plan: deleteJobsById
-- rules: returns(id), computes(retained), row-by-row, variants
-- ours: claims: The tokens of claims.
WITH gone AS (
  DELETE FROM pgboss.job j
  WHERE j.name = @name AND j.id = ANY(@ids)
    AND (sqlc.arg(attempts)::jsonb ->> j.id::text IS NULL
      OR (j.state = 'active' AND j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
        AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz))
  RETURNING j.id, j.state, j.completed_on
)
SELECT gone.id, (
  SELECT count(*) FROM gone g
  WHERE g.state IN ('completed', 'cancelled') AND g.completed_on <= (SELECT q.retained_on FROM pgboss.queue q WHERE q.name = @name)
) AS retained
FROM gone;
