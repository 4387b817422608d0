-- name: CreateQueue :exec
-- plan: createQueue
SELECT pgboss.create_queue(@name::text, sqlc.arg(options)::text::jsonb);

-- name: DateQueue :exec
-- engine: create_queue reads the server's clock, so under a test clock a queue that this transaction made is dated anew.
UPDATE pgboss.queue SET created_on = @now, updated_on = @now WHERE name = @name AND created_on = pgboss.job_now();

-- name: UpdateQueue :exec
-- plan: updateQueue
-- rules: variants
UPDATE pgboss.queue SET
  retry_limit = COALESCE(sqlc.narg(retry_limit)::integer, retry_limit),
  retry_delay = COALESCE(sqlc.narg(retry_delay)::integer, retry_delay),
  retry_backoff = COALESCE(sqlc.narg(retry_backoff)::boolean, retry_backoff),
  retry_delay_max = CASE WHEN @clear_retry_delay_max::boolean THEN NULL
    ELSE COALESCE(sqlc.narg(retry_delay_max)::integer, retry_delay_max) END,
  expire_seconds = COALESCE(sqlc.narg(expire_seconds)::integer, expire_seconds),
  retention_seconds = COALESCE(sqlc.narg(retention_seconds)::integer, retention_seconds),
  deletion_seconds = COALESCE(sqlc.narg(deletion_seconds)::integer, deletion_seconds),
  warning_queued = COALESCE(sqlc.narg(warning_queued)::integer, warning_queued),
  heartbeat_seconds = CASE WHEN @clear_heartbeat::boolean THEN NULL
    ELSE COALESCE(sqlc.narg(heartbeat_seconds)::integer, heartbeat_seconds) END,
  notify = COALESCE(sqlc.narg(notify)::boolean, notify),
  dead_letter = CASE WHEN @clear_dead_letter::boolean THEN NULL ELSE COALESCE(sqlc.narg(dead_letter)::text, dead_letter) END,
  updated_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE name = @name;

-- name: PauseQueue :one
-- plan: pauseQueue
UPDATE pgboss.queue SET paused_on = COALESCE(paused_on, COALESCE(@now::timestamptz, pgboss.job_now())) WHERE name = @name RETURNING name;

-- name: ResumeQueue :one
-- plan: resumeQueue
UPDATE pgboss.queue SET paused_on = NULL WHERE name = @name RETURNING notify;

-- name: GetQueues :many
-- plan: getQueues
-- rules: returns(maintain_on, monitor_claim_on, monitor_on, ready_history, retained_count, retained_on), variants
-- reach: queue
SELECT * FROM pgboss.queue
WHERE (@every::boolean OR name = ANY(@names)) AND name > @after::text
ORDER BY name
LIMIT @max_rows::integer;

-- name: GetQueueTables :many
-- engine: pg-boss names its advisory locks after a queue's table.
SELECT DISTINCT table_name FROM pgboss.queue WHERE name = ANY(@names) ORDER BY table_name;

-- name: GetReferringQueue :one
-- plan: getDeadLetterReferrer
-- differs: limit [bb0aac] Go asks GetReferringJob only if this finds nothing.
-- reach: <> name, queue
SELECT name FROM pgboss.queue WHERE dead_letter = @name::text AND name <> @name::text LIMIT 1;

-- name: GetReferringJob :one
-- plan: getDeadLetterReferrer
-- rules: returns(name)
-- reach: <> name, job
SELECT name FROM pgboss.job WHERE dead_letter = @name::text AND name <> @name::text LIMIT 1;

-- name: MayLockQueues :one
-- engine: a lock on a row takes the right to update it, which deleting it does not.
SELECT has_table_privilege('pgboss.queue', 'UPDATE')::boolean;

-- name: LockQueue :exec
-- engine: waits for the sends that are committing, and holds up the rest, so that none adds a job to a queue that is being deleted.
SELECT 1 FROM pgboss.queue WHERE name = @name FOR UPDATE;

-- name: LockQueueControls :exec
-- addition: does the same for what refers to a queue's controls.
SELECT 1 FROM pgboss.liteboss_control WHERE name = @name FOR UPDATE;

-- name: DeleteQueue :exec
-- plan: deleteQueue
SELECT pgboss.delete_queue(@name::text);

-- name: DeleteIndexBuilds :exec
-- engine: the builds that a migration of pg-boss's left for a partition go with it.
-- reach: bam
DELETE FROM pgboss.bam WHERE table_name = @table_name AND status <> 'completed';
