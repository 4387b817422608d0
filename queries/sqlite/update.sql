-- name: QueuedJobByID :many
-- plan: updateJob
-- rules: integers, variants
SELECT seq FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND state < 2 AND id = @id;

-- name: OldestQueuedJobsByKey :many
-- plan: updateJob
-- rules: integers, in-go(limit)
-- in-go: queue/internal/sqlitestore/update.go jobsToUpdate
SELECT seq FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND state < 2 AND singleton_key = CAST(@singleton_key AS TEXT)
ORDER BY created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: NewestQueuedJobByKey :many
-- plan: updateJob
-- rules: integers
SELECT seq FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND state < 2 AND singleton_key = CAST(@singleton_key AS TEXT)
ORDER BY created_on DESC
LIMIT 1;

-- name: UpdateJob :one
-- plan: updateJob
-- rules: seq, returns(start_after), own-columns(deferred), variants, split, in-go(start_after)
-- in-go: queue/internal/sqlitestore/update.go updateJob
-- differs: keep_until [863d5d] The plan's three cases are one sum: the start time plus the retention, each new or as it was.
UPDATE liteboss_job SET
  data = CASE WHEN CAST(@set_data AS BOOLEAN) THEN CAST(sqlc.narg(data) AS TEXT) ELSE data END,
  priority = COALESCE(CAST(sqlc.narg(priority) AS INTEGER), priority),
  start_after = COALESCE(CAST(sqlc.narg(start_after) AS INTEGER), start_after),
  deferred = COALESCE(CAST(sqlc.narg(start_after) AS INTEGER), start_after) > CAST(@now AS INTEGER),
  keep_until = COALESCE(CAST(sqlc.narg(start_after) AS INTEGER), start_after)
    + COALESCE(CAST(sqlc.narg(retention_seconds) AS INTEGER) * 1000000, keep_until - start_after),
  expire_seconds = COALESCE(CAST(sqlc.narg(expire_seconds) AS INTEGER), expire_seconds),
  deletion_seconds = COALESCE(CAST(sqlc.narg(deletion_seconds) AS INTEGER), deletion_seconds),
  retry_limit = COALESCE(CAST(sqlc.narg(retry_limit) AS INTEGER), retry_limit),
  retry_delay = COALESCE(CAST(sqlc.narg(retry_delay) AS INTEGER), retry_delay),
  retry_backoff = COALESCE(CAST(sqlc.narg(retry_backoff) AS BOOLEAN), retry_backoff),
  retry_delay_max = CASE WHEN CAST(@clear_retry_delay_max AS BOOLEAN) THEN NULL
    ELSE COALESCE(CAST(sqlc.narg(retry_delay_max) AS INTEGER), retry_delay_max) END,
  dead_letter = CASE WHEN CAST(@clear_dead_letter AS BOOLEAN) THEN NULL
    ELSE COALESCE(CAST(sqlc.narg(dead_letter) AS TEXT), dead_letter) END,
  heartbeat_seconds = CASE WHEN CAST(@clear_heartbeat AS BOOLEAN) THEN NULL
    ELSE COALESCE(CAST(sqlc.narg(heartbeat_seconds) AS INTEGER), heartbeat_seconds) END,
  group_id = COALESCE(CAST(sqlc.narg(group_id) AS TEXT), group_id),
  group_tier = COALESCE(CAST(sqlc.narg(group_tier) AS TEXT), group_tier)
WHERE seq = @seq
RETURNING id, start_after;
