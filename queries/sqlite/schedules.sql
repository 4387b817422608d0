-- name: PutSchedule :exec
-- plan: schedule
INSERT INTO liteboss_schedule (name, key, kind, cron, timezone, data, options, created_on, updated_on, sent_on)
VALUES (@name, @key, @kind, @cron, @timezone, @data, @options, @now, @now, @now)
ON CONFLICT (name, key) DO UPDATE SET
  kind = excluded.kind,
  cron = excluded.cron,
  timezone = excluded.timezone,
  data = excluded.data,
  options = excluded.options,
  updated_on = excluded.updated_on,
  sent_on = CASE
    WHEN liteboss_schedule.cron = excluded.cron
      AND COALESCE(liteboss_schedule.timezone, 'UTC') = COALESCE(excluded.timezone, 'UTC')
      AND COALESCE(liteboss_schedule.options ->> 'precision', 'minute') = COALESCE(excluded.options ->> 'precision', 'minute')
    THEN liteboss_schedule.sent_on
    ELSE excluded.sent_on
  END;

-- name: DeleteSchedule :exec
-- plan: unschedule
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
DELETE FROM liteboss_schedule WHERE name = @name AND key = @key;

-- name: DeleteQueueSchedules :exec
-- engine: stands in for the schedule's ON DELETE CASCADE.
DELETE FROM liteboss_schedule WHERE name = @name;

-- name: GetSchedule :one
-- plan: getSchedulesByQueueAndKey
-- rules: returns(sent_on, timezone)
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
SELECT * FROM liteboss_schedule WHERE name = @name AND key = @key;

-- name: GetSchedules :many
-- plan: getSchedules
-- rules: returns(sent_on, timezone)
-- reach: schedule
SELECT * FROM liteboss_schedule
WHERE (name, key) > (CAST(@after_name AS TEXT), CAST(@after_key AS TEXT))
ORDER BY name, key
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetSchedulesByQueue :many
-- plan: getSchedulesByQueue
-- rules: returns(sent_on, timezone)
SELECT * FROM liteboss_schedule
WHERE name = @name AND (name, key) > (CAST(@after_name AS TEXT), CAST(@after_key AS TEXT))
ORDER BY key
LIMIT CAST(@max_rows AS INTEGER);

-- name: SetLastJobID :exec
-- plan: setScheduleLastJobIds
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
UPDATE liteboss_schedule SET last_job_id = CAST(@job_id AS TEXT) WHERE name = @name AND key = @key;

-- name: SetScheduleKind :exec
-- plan: setScheduleKinds
-- differs: key [331cbe] The key is never NULL, and the bare column lets the primary key find the row.
UPDATE liteboss_schedule SET kind = @kind WHERE name = @name AND key = @key AND cron = @cron;

-- name: GetCronTime :one
-- plan: trySetCronTime
SELECT cron_on FROM liteboss_upkeep;

-- name: ClaimCron :execrows
-- plan: trySetCronTime
-- rules: microseconds
UPDATE liteboss_upkeep SET cron_on = CAST(@now AS INTEGER)
WHERE CAST(@now AS INTEGER) - COALESCE(cron_on, CAST(@now AS INTEGER) - 604800000000) >= CAST(@interval AS INTEGER);

-- name: GetCursor :one
-- plan: sendScheduledJobs
-- differs: sent_on [d9985f] With one writer the cursor cannot move between this read and MoveCursor.
SELECT sent_on FROM liteboss_schedule
WHERE name = @name AND key = @key AND cron = @cron AND COALESCE(timezone, 'UTC') = CAST(@timezone AS TEXT)
  AND data IS CAST(sqlc.narg(data) AS TEXT) AND options IS CAST(sqlc.narg(options) AS TEXT);

-- name: MoveCursor :execrows
-- plan: sendScheduledJobs
-- rules: split
-- differs: cron, data, options, timezone [849cce] GetCursor has just matched the definition, in the same transaction.
-- differs: job, order [fb314e] These belong to the insert, which is InsertBridge and InsertJob, in the order of the schedules.
UPDATE liteboss_schedule SET sent_on = CAST(@through AS INTEGER)
WHERE name = @name AND key = @key AND (sent_on IS NULL OR sent_on < CAST(@through AS INTEGER));

-- name: InsertBridge :execrows
-- plan: sendScheduledJobs
-- rules: in-go(id, singleton_on)
-- in-go: queue/internal/sqlitestore/schedules.go InsertBridge
-- in-go: internal/run/timekeeper/sendit.go newBridge
-- differs: blocked, blocking, completed_on, dead_letter, deletion_seconds, expire_seconds, group_id, group_tier, heartbeat_seconds, join, keep_until, pending_dependencies, priority, retry_backoff, retry_delay, retry_delay_max, retry_limit, start_after, state, trace_context [2f46de] This is the insert for the send-it row alone, which is completed and has no options. InsertJob stores the job beside it.
-- differs: job, name, singleton_key, singleton_on [f0b67c] The plan looks for a live send-it job in the slot. Here liteboss_job_i4 refuses the row, and Go then leaves out the job.
INSERT INTO liteboss_job (
  id, name, data, state, start_after, created_on, completed_on, singleton_key, singleton_on,
  expire_seconds, deletion_seconds, keep_until, retry_limit, retry_delay, retry_backoff, retry_delay_max, policy,
  dead_letter, heartbeat_seconds
)
SELECT
  CAST(@id AS TEXT),
  q.name,
  CAST(@data AS TEXT),
  3,
  CAST(@now AS INTEGER),
  CAST(@now AS INTEGER),
  CAST(@now AS INTEGER),
  CAST(@singleton_key AS TEXT),
  CAST(@slot AS INTEGER),
  q.expire_seconds,
  q.deletion_seconds,
  CAST(@now AS INTEGER) + q.retention_seconds * 1000000,
  q.retry_limit,
  q.retry_delay,
  q.retry_backoff,
  q.retry_delay_max,
  q.policy,
  q.dead_letter,
  q.heartbeat_seconds
FROM liteboss_queue q
WHERE q.name = @name
ON CONFLICT DO NOTHING;
