-- name: JobBatchEdge :one
-- plan: deletion, deleteQueuedJobs, deleteStoredJobs, deleteAllJobs
-- rules: variants
SELECT id FROM pgboss.job
WHERE name = @name AND (sqlc.narg(after)::uuid IS NULL OR id > sqlc.narg(after)::uuid)
ORDER BY id
LIMIT 1 OFFSET @skipped::integer;

-- name: DeleteJobBatch :one
-- plan: deletion, deleteQueuedJobs, deleteStoredJobs, deleteAllJobs
-- rules: computes(completed, deleted, deleted_retained, failed, unbooked, unretried, unrun), variants, in-go(id)
-- in-go: internal/store/engines.go BatchEdge
-- differs: keep_until, state [4664db] Each of the three switches turns on one plan's predicate. The ledger and the report of unrun jobs, both additions, count by state.
-- differs: completed_on [7c1a96] The ledger counts the jobs that finished after its time.
-- differs: listed, standings [7c3552] If a feature follows deletions, it is told which jobs went.
-- With no switch set, it deletes the whole batch. The last three counts are of the jobs that the ledger does not have.
WITH gone AS (
  DELETE FROM pgboss.job j
  WHERE j.name = @name AND (sqlc.narg(after)::uuid IS NULL OR j.id > sqlc.narg(after)::uuid) AND j.id <= @edge::uuid
    AND (NOT @queued::boolean OR j.state < 'active')
    AND (NOT @stored::boolean OR j.state > 'active')
    AND (NOT @lapsed::boolean
      OR (j.deletion_seconds > 0 AND j.completed_on + j.deletion_seconds * interval '1 second' < COALESCE(@now::timestamptz, pgboss.job_now()))
      OR (j.state < 'active' AND j.keep_until < COALESCE(@now::timestamptz, pgboss.job_now())))
  RETURNING j.id, j.state, j.retry_count, j.completed_on
)
SELECT
  (SELECT count(*) FROM gone) AS deleted,
  COALESCE((SELECT json_agg(json_build_object('ID', g.id, 'State', g.state, 'Attempt', g.retry_count)) FROM gone g WHERE @listed::boolean), '[]')::text AS standings,
  (SELECT count(*) FROM gone g
    WHERE g.state IN ('completed', 'cancelled')
      AND g.completed_on <= (SELECT q.retained_on FROM pgboss.queue q WHERE q.name = @name)) AS deleted_retained,
  (SELECT count(*) FROM gone g WHERE g.state = 'created') AS unrun,
  (SELECT count(*) FROM gone g WHERE g.state = 'retry') AS unretried,
  (SELECT count(*) FROM gone g WHERE g.state = 'completed' AND (g.completed_on <= @through::timestamptz) IS NOT TRUE) AS completed,
  (SELECT count(*) FROM gone g WHERE g.state = 'failed' AND (g.completed_on <= @through::timestamptz) IS NOT TRUE) AS failed,
  (SELECT count(*) FROM gone g WHERE (g.completed_on <= @through::timestamptz) IS NOT TRUE) AS unbooked;

-- name: CountRetainedJobs :one
-- plan: deletion
-- rules: microseconds, variants, in-go(id)
-- in-go: internal/store/engines.go BatchEdge
SELECT count(*) FROM pgboss.job
WHERE name = @name AND (sqlc.narg(after)::uuid IS NULL OR id > sqlc.narg(after)::uuid) AND id <= @edge::uuid
  AND state IN ('completed', 'cancelled') AND completed_on <= @retained_before::timestamptz;
