-- name: GetJob :one
-- plan: getJobById, findJobsAnchor
-- rules: returns(trace_context, upsert_by_key)
SELECT * FROM pgboss.job WHERE name = @name AND id = @id;

-- name: GetJobs :many
-- addition: reads the jobs that Await has found finished. The OFFSET has each looked up by itself.
SELECT own.* FROM unnest((SELECT sqlc.arg(ids)::text)::uuid[]) AS wanted (id), LATERAL (
  SELECT * FROM pgboss.job j WHERE j.name = @name AND j.id = wanted.id OFFSET 0
) AS own;

-- name: FindJobs :many
-- plan: findJobs
-- rules: returns(trace_context, upsert_by_key), variants
-- differs: state [da5fdb] The option states is ours, and NULL unless it is given.
SELECT * FROM pgboss.job
WHERE name = @name
  AND (sqlc.narg(id)::uuid IS NULL OR id = sqlc.narg(id)::uuid)
  AND (sqlc.narg(singleton_key)::text IS NULL OR singleton_key = sqlc.narg(singleton_key)::text)
  AND (sqlc.narg(data)::text IS NULL OR data @> sqlc.narg(data)::text::jsonb)
  AND (NOT @queued::boolean OR state < 'active')
  AND (sqlc.narg(states)::text IS NULL OR state = ANY(sqlc.narg(states)::text::pgboss.job_state[]))
  AND (sqlc.narg(after_id)::uuid IS NULL OR (
    created_on >= @after_created_on::timestamptz AND (created_on, id) > (@after_created_on::timestamptz, sqlc.narg(after_id)::uuid)
  ))
ORDER BY created_on, id
LIMIT @max_rows::integer;

-- name: GetBlockedKeys :many
-- plan: getBlockedKeys
SELECT DISTINCT singleton_key::text AS blocked_key FROM pgboss.job
WHERE name = @name AND policy = 'key_strict_fifo' AND state = 'failed' AND singleton_key > @after::text
ORDER BY blocked_key
LIMIT @max_rows::integer;
