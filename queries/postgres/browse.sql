-- name: BrowseJobs :many
-- addition: lists a page of a queue's jobs, newest first. The test of completed_on lets its index serve a final state.
SELECT j.id FROM pgboss.job j
WHERE j.name = @name
  AND (sqlc.narg(state)::text IS NULL OR j.state = sqlc.narg(state)::text::pgboss.job_state)
  AND (NOT @finished::boolean OR j.completed_on IS NOT NULL)
  AND (sqlc.narg(singleton_key)::text IS NULL OR j.singleton_key = sqlc.narg(singleton_key)::text)
  AND (sqlc.narg(before_id)::uuid IS NULL OR (
    j.created_on <= @before_created_on::timestamptz AND (j.created_on, j.id) < (@before_created_on::timestamptz, sqlc.narg(before_id)::uuid)
  ))
ORDER BY j.created_on DESC, j.id DESC
LIMIT @max_rows::integer;
