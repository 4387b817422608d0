-- name: JobBatchEdge :one
-- plan: deletion, deleteQueuedJobs, deleteStoredJobs, deleteAllJobs
SELECT id FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id > CAST(@after AS TEXT)
ORDER BY id
LIMIT 1 OFFSET CAST(@skipped AS INTEGER);

-- name: DeleteLapsedJobs :many
-- plan: deletion
-- rules: integers, microseconds, returns(completed_on, retry_count, state), in-go(completed_on, id)
-- in-go: queue/internal/sqlitestore/delete.go sweepJobs
-- in-go: internal/store/engines.go BatchEdge
DELETE FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id > CAST(@after AS TEXT) AND id <= CAST(@edge AS TEXT)
  AND ((deletion_seconds > 0 AND completed_on + deletion_seconds * 1000000 < CAST(@now AS INTEGER))
    OR (state < 2 AND keep_until < CAST(@now AS INTEGER)))
RETURNING id, state, retry_count, completed_on;

-- name: DeleteQueuedJobs :many
-- plan: deleteQueuedJobs
-- rules: integers, returns(completed_on, retry_count, state), in-go(completed_on, id, state)
-- in-go: queue/internal/sqlitestore/delete.go sweepJobs
-- in-go: internal/store/engines.go BatchEdge
DELETE FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id > CAST(@after AS TEXT) AND id <= CAST(@edge AS TEXT) AND state < 2
RETURNING id, state, retry_count, completed_on;

-- name: DeleteStoredJobs :many
-- plan: deleteStoredJobs
-- rules: integers, returns(completed_on, retry_count, state), in-go(completed_on, id, state)
-- in-go: queue/internal/sqlitestore/delete.go sweepJobs
-- in-go: internal/store/engines.go BatchEdge
DELETE FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id > CAST(@after AS TEXT) AND id <= CAST(@edge AS TEXT) AND state > 2
RETURNING id, state, retry_count, completed_on;

-- name: DeleteAllJobs :many
-- plan: deleteAllJobs, truncateTable
-- rules: returns(completed_on, retry_count, state), in-go(completed_on, id, state)
-- in-go: queue/internal/sqlitestore/delete.go sweepJobs
-- in-go: internal/store/engines.go BatchEdge
DELETE FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id > CAST(@after AS TEXT) AND id <= CAST(@edge AS TEXT)
RETURNING id, state, retry_count, completed_on;

-- name: GetRetainedOn :one
-- plan: deletion, deleteQueuedJobs, deleteStoredJobs, deleteAllJobs
-- rules: returns(retained_on)
SELECT retained_on FROM liteboss_queue WHERE name = @name;

-- name: CountRetainedJobs :one
-- plan: deletion
-- rules: integers, microseconds, in-go(id)
-- in-go: internal/store/engines.go BatchEdge
SELECT count(*) FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id > CAST(@after AS TEXT) AND id <= CAST(@edge AS TEXT)
  AND state IN (3, 4) AND completed_on <= CAST(@retained_before AS INTEGER);
