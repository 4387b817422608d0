-- name: RedriveCandidates :many
-- plan: redriveJobs
-- rules: returns(id, name), tie-break, variants
SELECT j.id, q.name AS destination
FROM pgboss.job j
JOIN pgboss.queue q ON q.name = COALESCE(sqlc.narg(destination)::text, j.source_name)
WHERE j.name = @name AND j.state < 'active'
  AND NOT EXISTS (
    SELECT 1 FROM pgboss.job k
    WHERE j.policy = 'key_strict_fifo' AND k.name = @name AND k.singleton_key = j.singleton_key
      AND k.policy = 'key_strict_fifo' AND k.state IN ('active', 'retry', 'failed')
  )
  AND (sqlc.narg(source_name)::text IS NULL OR j.source_name = sqlc.narg(source_name)::text)
  AND (sqlc.narg(data)::text IS NULL OR j.data @> sqlc.narg(data)::text::jsonb)
  AND (@created_before::timestamptz IS NULL OR j.created_on < @created_before::timestamptz)
  AND (@every::boolean OR j.id = ANY(@ids))
ORDER BY j.created_on, j.id
LIMIT @max_rows::integer
FOR UPDATE OF j SKIP LOCKED;

-- name: PreviewRedrive :many
-- plan: previewRedrive
-- rules: variants
-- differs: name [32af80] A switch picks the jobs that have a destination, or those that have none.
-- The destination is NULL for a job that has nowhere to go.
SELECT q.name AS destination
FROM pgboss.job j
LEFT JOIN pgboss.queue q ON q.name = COALESCE(sqlc.narg(destination)::text, j.source_name)
WHERE j.name = @name AND j.state < 'active'
  AND NOT EXISTS (
    SELECT 1 FROM pgboss.job k
    WHERE j.policy = 'key_strict_fifo' AND k.name = @name AND k.singleton_key = j.singleton_key
      AND k.policy = 'key_strict_fifo' AND k.state IN ('active', 'retry', 'failed')
  )
  AND (sqlc.narg(source_name)::text IS NULL OR j.source_name = sqlc.narg(source_name)::text)
  AND (sqlc.narg(data)::text IS NULL OR j.data @> sqlc.narg(data)::text::jsonb)
  AND (@created_before::timestamptz IS NULL OR j.created_on < @created_before::timestamptz)
  AND (@every::boolean OR j.id = ANY(@ids))
  AND (NOT @routable::boolean OR q.name IS NOT NULL)
  AND (@routable::boolean OR q.name IS NULL)
LIMIT @max_rows::integer;

-- name: InsertRedrivenJobs :many
-- plan: redriveJobs
-- rules: returns(id), row-by-row, split, in-go(id)
-- in-go: queue/postgres/redrive.go copyBack
-- differs: limit [bb0aac] This is the plan's DISTINCT ON, which is in FailRedriveConflicts.
-- copy_ids is an object by job id.
INSERT INTO pgboss.job (
  id, name, data, priority, retry_limit, retry_backoff, retry_delay, retry_delay_max, expire_seconds,
  start_after, created_on, keep_until, deletion_seconds, policy, singleton_key, group_id, group_tier,
  heartbeat_seconds, dead_letter, source_root_id, trace_context
)
SELECT
  (sqlc.arg(copy_ids)::text::jsonb ->> j.id::text)::uuid, COALESCE(sqlc.narg(destination)::text, j.source_name),
  j.data, j.priority, q.retry_limit, q.retry_backoff, q.retry_delay, q.retry_delay_max, q.expire_seconds,
  COALESCE(@now::timestamptz, pgboss.job_now()), COALESCE(@now::timestamptz, pgboss.job_now()),
  COALESCE(@now::timestamptz, pgboss.job_now()) + q.retention_seconds * interval '1 second',
  q.deletion_seconds, q.policy, j.singleton_key, j.group_id, j.group_tier,
  q.heartbeat_seconds, q.dead_letter, COALESCE(j.source_root_id, j.source_id), j.trace_context
FROM pgboss.job j
JOIN pgboss.queue q ON q.name = COALESCE(sqlc.narg(destination)::text, j.source_name)
WHERE j.name = @name AND j.id = ANY(@ids)
ORDER BY j.created_on, j.id
ON CONFLICT DO NOTHING
RETURNING id;

-- name: DeleteRedrivenJobs :exec
-- plan: redriveJobs
-- rules: row-by-row
DELETE FROM pgboss.job WHERE name = @name AND id = ANY(@ids);

-- name: FailRedriveConflicts :many
-- plan: redriveJobs
-- rules: returns(id), row-by-row
-- differs: created_on [88b773] This is the order of the plan's insert, which is InsertRedrivenJobs.
-- differs: output [35d342] A queue's policy is never NULL.
-- A key_strict_fifo queue has room for one failed job a key; the key's other jobs stay as they are.
UPDATE pgboss.job j SET
  state = 'failed',
  completed_on = COALESCE(@now::timestamptz, pgboss.job_now()),
  source_output = COALESCE(j.source_output, j.output),
  output = jsonb_build_object(
    'message', 'Not redriven: queue ' || q.name || CASE
      WHEN j.singleton_key IS NULL THEN ' already has a job this one conflicts with'
      ELSE ' already has a job with singletonKey ' || j.singleton_key
    END || ' under its ' || q.policy || ' policy',
    'reason', 'redrive_conflict',
    'destination', q.name,
    'policy', q.policy,
    'singletonKey', j.singleton_key
  )
FROM pgboss.queue q
WHERE j.name = @name AND j.id = ANY(@ids) AND q.name = COALESCE(sqlc.narg(destination)::text, j.source_name)
  AND (j.policy IS DISTINCT FROM 'key_strict_fifo' OR j.singleton_key IS NULL OR j.id IN (
    SELECT DISTINCT ON (oldest.singleton_key) oldest.id FROM pgboss.job oldest
    WHERE oldest.name = @name AND oldest.id = ANY(@ids) AND oldest.policy = 'key_strict_fifo'
    ORDER BY oldest.singleton_key, oldest.created_on, oldest.id
  ))
RETURNING j.id;
