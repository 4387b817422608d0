-- name: CompleteJob :execrows
-- plan: completeJobs, completeJobsWithOutputs
-- rules: integers, row-by-row, variants
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET completed_on = CAST(@now AS INTEGER), state = 3, output = sqlc.narg(output)
WHERE name = CAST(@name AS TEXT) AND id = @id AND state = 2
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)));

-- name: CompleteJobs :many
-- plan: completeJobs
-- rules: integers, returns(id), row-by-row, variants
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET completed_on = CAST(@now AS INTEGER), state = 3, output = sqlc.narg(output)
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state = 2
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)))
RETURNING id;

-- name: CompleteQueuedJobs :many
-- plan: completeJobs
-- rules: integers, returns(id), row-by-row, variants
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET
  completed_on = CAST(@now AS INTEGER), state = 3, output = sqlc.narg(output), blocked = 0, pending_dependencies = 0
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state < 3
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (state = 2 AND retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)))
RETURNING id;

-- name: CancelJobs :many
-- plan: cancelJobs
-- rules: integers, returns(id), row-by-row, variants
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET completed_on = CAST(@now AS INTEGER), state = 4, deferred = deferred
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state < 3
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (state = 2 AND retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)))
RETURNING id;

-- name: TouchJobs :many
-- plan: touchJobs
-- rules: integers, returns(id), row-by-row, variants
-- differs: started_on [6a7c1f] A parked job is active, and has no attempt whose heartbeat could fall silent.
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET heartbeat_on = CAST(@now AS INTEGER)
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state = 2 AND started_on IS NOT NULL
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)))
RETURNING id;

-- name: RetainedJobs :many
-- plan: resumeJobs, deleteJobsById
-- rules: returns(id), split
-- Those of the jobs that the queue's retained_count includes.
SELECT j.id FROM liteboss_job j INDEXED BY liteboss_job_id
WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND j.state IN (3, 4)
  AND j.completed_on <= (SELECT q.retained_on FROM liteboss_queue q WHERE q.name = CAST(@name AS TEXT));

-- name: ResumeJobs :many
-- plan: resumeJobs
-- rules: integers, microseconds, returns(id), own-columns(deferred), row-by-row
UPDATE liteboss_job SET
  completed_on = NULL,
  state = 0,
  upsert_by_key = 0,
  deferred = start_after > CAST(@now AS INTEGER),
  start_after = max(start_after, CAST(@now AS INTEGER)),
  keep_until = max(start_after, CAST(@now AS INTEGER)) + (keep_until - start_after)
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state = 4
RETURNING id;

-- name: RetryJobs :many
-- plan: retryJobs
-- rules: integers, microseconds, returns(id), own-columns(deferred)
UPDATE liteboss_job SET
  state = 1,
  retry_limit = retry_limit + 1,
  completed_on = NULL,
  deferred = start_after > CAST(@now AS INTEGER),
  start_after = max(start_after, CAST(@now AS INTEGER)),
  keep_until = max(start_after, CAST(@now AS INTEGER)) + (keep_until - start_after)
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state = 5
RETURNING id;

-- name: DeleteJobs :many
-- plan: deleteJobsById
-- rules: integers, returns(id), row-by-row, variants
-- ours: claimed_on: The token of a claim.
DELETE FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (state = 2 AND retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)))
RETURNING id;
