-- name: WeighNextJobs :one
-- addition: counts the first max_rows ready jobs, and sizes the largest as it is stored, which reads no text.
-- repeats: fetchNextJob
-- rules: variants
-- differs: queue [9b8416] It only estimates what a fetch would read, so a pause makes no difference.
SELECT count(*) AS jobs, COALESCE(max(upcoming.size), 0)::bigint AS largest
FROM (
  SELECT
    COALESCE(pg_column_size(j.data), 0) + COALESCE(pg_column_size(j.output), 0) + COALESCE(pg_column_size(j.source_output), 0)
    + COALESCE(pg_column_size(j.singleton_key), 0) + COALESCE(pg_column_size(j.group_id), 0) + COALESCE(pg_column_size(j.group_tier), 0) AS size
  FROM pgboss.job j
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
    AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
  ORDER BY j.priority DESC, j.created_on
  LIMIT @max_rows::bigint
) AS upcoming;

-- name: WeighJobs :many
-- addition: sizes, as they are stored, the jobs that FindJobs would read.
-- repeats: findJobs
-- rules: variants
-- differs: singleton_key, state [b0fbd5] A search by key is not weighed. The option states is ours, and NULL unless it is given.
SELECT (
    COALESCE(pg_column_size(j.data), 0) + COALESCE(pg_column_size(j.output), 0) + COALESCE(pg_column_size(j.source_output), 0)
    + COALESCE(pg_column_size(j.singleton_key), 0) + COALESCE(pg_column_size(j.group_id), 0) + COALESCE(pg_column_size(j.group_tier), 0)
  )::bigint AS size
FROM pgboss.job j
WHERE j.name = @name
  AND (sqlc.narg(id)::uuid IS NULL OR j.id = sqlc.narg(id)::uuid)
  AND (sqlc.narg(data)::text IS NULL OR j.data @> sqlc.narg(data)::text::jsonb)
  AND (NOT @queued::boolean OR j.state < 'active')
  AND (sqlc.narg(states)::text IS NULL OR j.state = ANY(sqlc.narg(states)::text::pgboss.job_state[]))
  AND (sqlc.narg(after_id)::uuid IS NULL OR (
    j.created_on >= @after_created_on::timestamptz AND (j.created_on, j.id) > (@after_created_on::timestamptz, sqlc.narg(after_id)::uuid)
  ))
ORDER BY j.created_on, j.id
LIMIT @max_rows::integer;
