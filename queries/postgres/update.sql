-- name: QueuedJobByID :many
-- plan: updateJob
-- rules: variants
SELECT id FROM pgboss.job WHERE name = @name AND state < 'active' AND id = @id;

-- name: OldestQueuedJobsByKey :many
-- plan: updateJob
-- rules: in-go(limit)
-- in-go: queue/postgres/update.go jobsToUpdate
-- differs: created_on, limit [4323c3] With no limit that binds, this is also the variant that matches all.
SELECT id FROM pgboss.job
WHERE name = @name AND state < 'active' AND singleton_key = @singleton_key::text
ORDER BY created_on
LIMIT @max_rows::integer;

-- name: NewestQueuedJobByKey :many
-- plan: updateJob
SELECT id FROM pgboss.job
WHERE name = @name AND state < 'active' AND singleton_key = @singleton_key::text
ORDER BY created_on DESC
LIMIT 1;

-- name: UpdateJobs :many
-- plan: updateJob
-- rules: returns(start_after), row-by-row, variants, in-go(start_after)
-- in-go: queue/postgres/update.go updateJobs
-- differs: keep_until [4ca55c] The plan's three cases are one sum: the start time plus the retention, each new or as it was.
UPDATE pgboss.job SET
  data = COALESCE(sqlc.narg(data)::text::jsonb, data),
  priority = COALESCE(sqlc.narg(priority)::integer, priority),
  start_after = COALESCE(@start_after::timestamptz, start_after),
  keep_until = COALESCE(@start_after::timestamptz, start_after)
    + COALESCE(sqlc.narg(retention_seconds)::integer, extract(epoch FROM keep_until - start_after)) * interval '1 second',
  expire_seconds = COALESCE(sqlc.narg(expire_seconds)::integer, expire_seconds),
  deletion_seconds = COALESCE(sqlc.narg(deletion_seconds)::integer, deletion_seconds),
  retry_limit = COALESCE(sqlc.narg(retry_limit)::integer, retry_limit),
  retry_delay = COALESCE(sqlc.narg(retry_delay)::integer, retry_delay),
  retry_backoff = COALESCE(sqlc.narg(retry_backoff)::boolean, retry_backoff),
  retry_delay_max = CASE WHEN @clear_retry_delay_max::boolean THEN NULL
    ELSE COALESCE(sqlc.narg(retry_delay_max)::integer, retry_delay_max) END,
  dead_letter = CASE WHEN @clear_dead_letter::boolean THEN NULL ELSE COALESCE(sqlc.narg(dead_letter)::text, dead_letter) END,
  heartbeat_seconds = CASE WHEN @clear_heartbeat::boolean THEN NULL
    ELSE COALESCE(sqlc.narg(heartbeat_seconds)::integer, heartbeat_seconds) END,
  group_id = COALESCE(sqlc.narg(group_id)::text, group_id),
  group_tier = COALESCE(sqlc.narg(group_tier)::text, group_tier)
WHERE name = @name AND id = ANY(@ids) AND state < 'active'
RETURNING id, start_after;
