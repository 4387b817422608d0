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

-- name: CompleteQueuedJob :execrows
-- plan: completeJobs
-- rules: integers, row-by-row, variants
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET
  completed_on = CAST(@now AS INTEGER), state = 3, output = sqlc.narg(output), blocked = 0, pending_dependencies = 0
WHERE name = CAST(@name AS TEXT) AND id = @id AND state < 3
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (state = 2 AND retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)));

-- name: CancelJob :execrows
-- plan: cancelJobs
-- rules: integers, row-by-row, variants
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET completed_on = CAST(@now AS INTEGER), state = 4, deferred = deferred
WHERE name = CAST(@name AS TEXT) AND id = @id AND state < 3
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (state = 2 AND retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)));

-- name: TouchJob :execrows
-- plan: touchJobs
-- rules: integers, row-by-row, variants
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET heartbeat_on = CAST(@now AS INTEGER)
WHERE name = CAST(@name AS TEXT) AND id = @id AND state = 2
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)));

-- name: IsRetainedJob :one
-- plan: resumeJobs, deleteJobsById
-- rules: row-by-row, split
-- Whether the queue's retained_count includes the job.
SELECT CAST(EXISTS (
  SELECT 1 FROM liteboss_job j
  WHERE j.name = CAST(@name AS TEXT) AND j.id = @id AND j.state IN (3, 4)
    AND j.completed_on <= (SELECT q.retained_on FROM liteboss_queue q WHERE q.name = CAST(@name AS TEXT))
) AS BOOLEAN);

-- name: ResumeJob :execrows
-- plan: resumeJobs
-- rules: integers, microseconds, own-columns(deferred), row-by-row
UPDATE liteboss_job SET
  completed_on = NULL,
  state = 0,
  upsert_by_key = 0,
  deferred = start_after > CAST(@now AS INTEGER),
  start_after = max(start_after, CAST(@now AS INTEGER)),
  keep_until = max(start_after, CAST(@now AS INTEGER)) + (keep_until - start_after)
WHERE name = CAST(@name AS TEXT) AND id = @id AND state = 4;

-- name: RetryJob :execrows
-- plan: retryJobs
-- rules: integers, microseconds, own-columns(deferred), row-by-row
UPDATE liteboss_job SET
  state = 1,
  retry_limit = retry_limit + 1,
  completed_on = NULL,
  deferred = start_after > CAST(@now AS INTEGER),
  start_after = max(start_after, CAST(@now AS INTEGER)),
  keep_until = max(start_after, CAST(@now AS INTEGER)) + (keep_until - start_after)
WHERE name = CAST(@name AS TEXT) AND id = @id AND state = 5;

-- name: DeleteJob :execrows
-- plan: deleteJobsById
-- rules: integers, row-by-row, variants
-- ours: claimed_on: The token of a claim.
DELETE FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id = @id
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (state = 2 AND retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)));
