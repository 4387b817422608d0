-- name: PutSchedule :exec
-- plan: schedule
INSERT INTO pgboss.schedule AS s (name, key, kind, cron, timezone, data, options, created_on, updated_on, sent_on)
VALUES (
  @name, @key, @kind, @cron, @timezone, sqlc.narg(data)::text::jsonb, sqlc.narg(options)::text::jsonb,
  COALESCE(@now::timestamptz, pgboss.job_now()), COALESCE(@now::timestamptz, pgboss.job_now()),
  COALESCE(@now::timestamptz, pgboss.job_now())
)
ON CONFLICT (name, key) DO UPDATE SET
  kind = excluded.kind,
  cron = excluded.cron,
  timezone = excluded.timezone,
  data = excluded.data,
  options = excluded.options,
  updated_on = excluded.updated_on,
  sent_on = CASE
    WHEN s.cron = excluded.cron
      AND COALESCE(s.timezone, 'UTC') = COALESCE(excluded.timezone, 'UTC')
      AND COALESCE(s.options ->> 'precision', 'minute') = COALESCE(excluded.options ->> 'precision', 'minute')
    THEN s.sent_on
    ELSE excluded.sent_on
  END;

-- name: DeleteSchedule :exec
-- plan: unschedule
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
DELETE FROM pgboss.schedule WHERE name = @name AND key = @key;

-- name: GetSchedule :one
-- plan: getSchedulesByQueueAndKey
-- rules: returns(sent_on, timezone)
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
SELECT * FROM pgboss.schedule WHERE name = @name AND key = @key;

-- name: GetSchedules :many
-- plan: getSchedules
-- rules: returns(sent_on, timezone)
-- reach: schedule
SELECT * FROM pgboss.schedule
WHERE (name, key) > (@after_name::text, @after_key::text)
ORDER BY name, key
LIMIT @max_rows::integer;

-- name: GetSchedulesByQueue :many
-- plan: getSchedulesByQueue
-- rules: returns(sent_on, timezone)
SELECT * FROM pgboss.schedule
WHERE name = @name AND (name, key) > (@after_name::text, @after_key::text)
ORDER BY key
LIMIT @max_rows::integer;

-- name: SetLastJobID :exec
-- plan: setScheduleLastJobIds
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
UPDATE pgboss.schedule SET last_job_id = @job_id::uuid WHERE name = @name AND key = @key;

-- name: SetScheduleKind :exec
-- plan: setScheduleKinds
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
UPDATE pgboss.schedule SET kind = @kind WHERE name = @name AND key = @key AND cron = @cron;

-- name: ClaimCron :one
-- plan: trySetCronTime
-- rules: returns(at), computes(won)
-- The outer query sees the row as it was before the claim.
WITH won AS (
  UPDATE pgboss.version SET cron_on = COALESCE(@now::timestamptz, pgboss.job_now())
  WHERE extract(epoch FROM COALESCE(@now::timestamptz, pgboss.job_now())
    - COALESCE(cron_on, COALESCE(@now::timestamptz, pgboss.job_now()) - interval '7 days')) >= @seconds::float8
  RETURNING cron_on
)
SELECT v.cron_on AS prior, COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz AS at, EXISTS (SELECT 1 FROM won) AS won
FROM pgboss.version v;

-- name: GetCursor :one
-- plan: sendScheduledJobs
-- differs: lock, sent_on [2cf9f2] The lock keeps the cursor from moving between this read and MoveCursor.
SELECT sent_on FROM pgboss.schedule
WHERE name = @name AND key = @key AND cron = @cron AND COALESCE(timezone, 'UTC') = @timezone::text
  AND data IS NOT DISTINCT FROM sqlc.narg(data)::text::jsonb AND options IS NOT DISTINCT FROM sqlc.narg(options)::text::jsonb
FOR NO KEY UPDATE;

-- name: MoveCursor :execrows
-- plan: sendScheduledJobs
-- rules: split
-- differs: cron, data, options, timezone [849cce] GetCursor has just matched the definition, and holds the row.
-- differs: job, order [fb314e] These belong to the insert, which is InsertBridge and InsertJobs, in the order of the schedules.
UPDATE pgboss.schedule SET sent_on = @through::timestamptz
WHERE name = @name AND key = @key AND (sent_on IS NULL OR sent_on < @through::timestamptz);

-- name: InsertBridge :execrows
-- plan: sendScheduledJobs
-- rules: in-go(id, singleton_on)
-- in-go: queue/postgres/schedules.go InsertBridge
-- in-go: internal/run/timekeeper/sendit.go newBridge
-- differs: blocked, blocking, completed_on, dead_letter, deletion_seconds, expire_seconds, group_id, group_tier, heartbeat_seconds, join, keep_until, pending_dependencies, priority, retry_backoff, retry_delay, retry_delay_max, retry_limit, start_after, state, trace_context [2f46de] This is the insert for the send-it row alone, which is completed and has no options. InsertJobs stores the job beside it.
-- differs: job, name, singleton_key, singleton_on [f0b67c] The plan looks for a live send-it job in the slot. Here job_i4 refuses the row, and Go then leaves out the job.
INSERT INTO pgboss.job (
  id, name, data, state, start_after, created_on, completed_on, keep_until, singleton_key, singleton_on,
  expire_seconds, deletion_seconds, retry_limit, retry_delay, retry_backoff, retry_delay_max, policy, dead_letter, heartbeat_seconds
)
SELECT
  @id::uuid, q.name, sqlc.arg(data)::text::jsonb, 'completed',
  clock.at, clock.at, clock.at, clock.at + q.retention_seconds * interval '1 second', @singleton_key::text, @slot::timestamp,
  q.expire_seconds, q.deletion_seconds, q.retry_limit, q.retry_delay, q.retry_backoff, q.retry_delay_max, q.policy, q.dead_letter,
  q.heartbeat_seconds
FROM pgboss.queue q, (SELECT COALESCE(@now::timestamptz, pgboss.job_now()) AS at) AS clock
WHERE q.name = @name
ON CONFLICT DO NOTHING;
