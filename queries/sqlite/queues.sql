-- name: CreateQueue :exec
-- plan: createQueue, createQueueFunction
-- rules: integers, in-go(partition)
-- in-go: queue/internal/sqlitestore/queues.go CreateQueue
-- differs: created_on [62f90e] The plan returns it only to decide whether to create a partition.
INSERT INTO liteboss_queue (
  name, policy, retry_limit, retry_delay, retry_backoff, retry_delay_max, expire_seconds, retention_seconds,
  deletion_seconds, warning_queued, dead_letter, partitioned, table_name, heartbeat_seconds, notify, created_on, updated_on
) VALUES (
  @name,
  @policy,
  COALESCE(CAST(sqlc.narg(retry_limit) AS INTEGER), 2),
  COALESCE(CAST(sqlc.narg(retry_delay) AS INTEGER), 0),
  COALESCE(CAST(sqlc.narg(retry_backoff) AS BOOLEAN), 0),
  sqlc.narg(retry_delay_max),
  COALESCE(CAST(sqlc.narg(expire_seconds) AS INTEGER), 900),
  COALESCE(CAST(sqlc.narg(retention_seconds) AS INTEGER), 1209600),
  COALESCE(CAST(sqlc.narg(deletion_seconds) AS INTEGER), 604800),
  COALESCE(CAST(sqlc.narg(warning_queued) AS INTEGER), 0),
  sqlc.narg(dead_letter),
  @partitioned,
  @table_name,
  sqlc.narg(heartbeat_seconds),
  COALESCE(CAST(sqlc.narg(notify) AS BOOLEAN), 0),
  @now,
  @now
)
ON CONFLICT DO NOTHING;

-- name: UpdateQueue :execrows
-- plan: updateQueue
-- rules: variants
UPDATE liteboss_queue SET
  retry_limit = COALESCE(CAST(sqlc.narg(retry_limit) AS INTEGER), retry_limit),
  retry_delay = COALESCE(CAST(sqlc.narg(retry_delay) AS INTEGER), retry_delay),
  retry_backoff = COALESCE(CAST(sqlc.narg(retry_backoff) AS BOOLEAN), retry_backoff),
  retry_delay_max = CASE WHEN CAST(@clear_retry_delay_max AS BOOLEAN) THEN NULL
    ELSE COALESCE(CAST(sqlc.narg(retry_delay_max) AS INTEGER), retry_delay_max) END,
  expire_seconds = COALESCE(CAST(sqlc.narg(expire_seconds) AS INTEGER), expire_seconds),
  retention_seconds = COALESCE(CAST(sqlc.narg(retention_seconds) AS INTEGER), retention_seconds),
  deletion_seconds = COALESCE(CAST(sqlc.narg(deletion_seconds) AS INTEGER), deletion_seconds),
  warning_queued = COALESCE(CAST(sqlc.narg(warning_queued) AS INTEGER), warning_queued),
  heartbeat_seconds = CASE WHEN CAST(@clear_heartbeat AS BOOLEAN) THEN NULL
    ELSE COALESCE(CAST(sqlc.narg(heartbeat_seconds) AS INTEGER), heartbeat_seconds) END,
  notify = COALESCE(CAST(sqlc.narg(notify) AS BOOLEAN), notify),
  dead_letter = CASE WHEN CAST(@clear_dead_letter AS BOOLEAN) THEN NULL
    ELSE COALESCE(CAST(sqlc.narg(dead_letter) AS TEXT), dead_letter) END,
  updated_on = @now
WHERE name = @name;

-- name: PauseQueue :execrows
-- plan: pauseQueue
-- rules: row-by-row
UPDATE liteboss_queue SET paused_on = COALESCE(paused_on, CAST(@now AS INTEGER)) WHERE name = @name;

-- name: ResumeQueue :one
-- plan: resumeQueue
UPDATE liteboss_queue SET paused_on = NULL WHERE name = @name RETURNING notify;

-- name: GetQueues :many
-- plan: getQueues
-- rules: returns(maintain_on, monitor_claim_on, monitor_on, notify_count, ready_history, retained_count, retained_on)
-- reach: queue
SELECT * FROM liteboss_queue
WHERE name > CAST(@after AS TEXT)
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetNamedQueues :many
-- plan: getQueues
-- rules: returns(maintain_on, monitor_claim_on, monitor_on, notify_count, ready_history, retained_count, retained_on)
SELECT * FROM liteboss_queue
WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT))) AND name > CAST(@after AS TEXT)
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetQueueTable :one
-- engine: stands in for the foreign keys to a queue, and names its table in errors.
SELECT table_name FROM liteboss_queue WHERE name = @name;

-- name: GetReferringQueue :one
-- plan: getDeadLetterReferrer
-- differs: limit [bb0aac] Go asks GetReferringJob only if this finds nothing.
-- reach: <> name, queue
SELECT name FROM liteboss_queue WHERE dead_letter = CAST(@name AS TEXT) AND name <> @name LIMIT 1;

-- name: GetReferringJob :one
-- plan: getDeadLetterReferrer
-- rules: returns(name)
-- reach: <> name, job
SELECT name FROM liteboss_job WHERE dead_letter = CAST(@name AS TEXT) AND name <> @name LIMIT 1;

-- name: DeleteQueueJobs :exec
-- plan: deleteQueue, deleteQueueFunction
DELETE FROM liteboss_job WHERE name = CAST(@name AS TEXT);

-- name: DeleteQueueSubscriptions :exec
-- engine: stands in for the subscription's ON DELETE CASCADE.
DELETE FROM liteboss_subscription WHERE name = @name;

-- name: DeleteQueue :exec
-- plan: deleteQueue, deleteQueueFunction
DELETE FROM liteboss_queue WHERE name = @name;
