-- Each table of a copy has three queries. List gives its keys, which are JSON arrays, with the bytes of JSON in each
-- row, and runs as a cursor. Read takes an array of keys. Write takes an array of the store's rows, in which JSON comes
-- as text, so that a JSON null stays apart from NULL.

-- name: ListQueueRows :many
-- engine: a copy lists the queues.
SELECT json_build_array(name)::text AS row_key, 0::bigint AS size FROM pgboss.queue ORDER BY name;

-- name: ReadQueueRows :many
-- engine: a copy reads queues, for their settings or for their dead letter queues.
SELECT q.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.queue q ON q.name = wanted.item ->> 0;

-- name: WriteQueueRows :exec
-- engine: a copy gives the queues that it has just created their settings.
UPDATE pgboss.queue q SET
  retry_limit = n."RetryLimit", retry_delay = n."RetryDelay", retry_backoff = n."RetryBackoff",
  retry_delay_max = n."RetryDelayMax", expire_seconds = n."ExpireSeconds", retention_seconds = n."RetentionSeconds",
  deletion_seconds = n."DeletionSeconds", heartbeat_seconds = n."HeartbeatSeconds", warning_queued = n."WarningQueued",
  notify = n."Notify", paused_on = n."PausedOn", created_on = n."CreatedOn", updated_on = n."UpdatedOn"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "RetryLimit" integer, "RetryDelay" integer, "RetryBackoff" boolean, "RetryDelayMax" integer,
  "ExpireSeconds" integer, "RetentionSeconds" integer, "DeletionSeconds" integer, "HeartbeatSeconds" integer,
  "WarningQueued" integer, "Notify" boolean, "PausedOn" timestamptz, "CreatedOn" timestamptz, "UpdatedOn" timestamptz
)
WHERE q.name = n."Name";

-- name: ListDeadLetterRows :many
-- engine: a copy lists the queues that have a dead letter queue.
SELECT json_build_array(name)::text AS row_key, 0::bigint AS size FROM pgboss.queue WHERE dead_letter IS NOT NULL ORDER BY name;

-- name: WriteDeadLetterRows :exec
-- engine: a copy gives queues their dead letter queues, once all exist.
UPDATE pgboss.queue q SET dead_letter = n."DeadLetter"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Name" text, "DeadLetter" text)
WHERE q.name = n."Name" AND q.dead_letter IS NULL;

-- name: ListJobRows :many
-- engine: a copy lists the jobs, in the order that breaks a fetch's ties: an index has equal keys in the order of their rows.
SELECT
  json_build_array(name, id)::text AS row_key,
  (
    COALESCE(octet_length(data::text), 0)::bigint + COALESCE(octet_length(output::text), 0)
    + COALESCE(octet_length(source_output::text), 0) + COALESCE(octet_length(trace_context::text), 0)
  )::bigint AS size
FROM pgboss.job j
ORDER BY j.name, j.created_on, j.ctid::tid;

-- name: ReadJobRows :many
-- engine: a copy reads jobs.
SELECT j.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) WITH ORDINALITY AS wanted (item, place)
JOIN pgboss.job j ON j.name = wanted.item ->> 0 AND j.id = (wanted.item ->> 1)::uuid
ORDER BY wanted.place;

-- name: WriteJobRows :exec
-- engine: a copy adds jobs, in order.
INSERT INTO pgboss.job (
  name, id, state, policy, priority, blocked, blocking, pending_dependencies, upsert_by_key,
  singleton_key, singleton_on, group_id, group_tier, retry_limit, retry_count, retry_delay,
  retry_backoff, retry_delay_max, expire_seconds, deletion_seconds, heartbeat_seconds, start_after,
  created_on, started_on, heartbeat_on, completed_on, keep_until, dead_letter, source_name, source_id,
  source_created_on, source_retry_count, source_root_id, source_output, trace_context, data, output
)
SELECT
  n."Name", n."ID", n."State"::pgboss.job_state, n."Policy", n."Priority", n."Blocked", n."Blocking", n."PendingDependencies",
  NULLIF(n."UpsertByKey", false), n."SingletonKey", n."SingletonOn" AT TIME ZONE 'UTC', n."GroupID", n."GroupTier",
  n."RetryLimit", n."RetryCount", n."RetryDelay", n."RetryBackoff", n."RetryDelayMax", n."ExpireSeconds",
  n."DeletionSeconds", n."HeartbeatSeconds", n."StartAfter", n."CreatedOn", n."StartedOn", n."HeartbeatOn",
  n."CompletedOn", n."KeepUntil", n."DeadLetter", n."SourceName", n."SourceID", n."SourceCreatedOn",
  n."SourceRetryCount", n."SourceRootID", n."SourceOutput"::jsonb, n."TraceContext"::jsonb, n."Data"::jsonb, n."Output"::jsonb
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "ID" uuid, "State" text, "Policy" text, "Priority" integer, "Blocked" boolean, "Blocking" boolean,
  "PendingDependencies" integer, "UpsertByKey" boolean, "SingletonKey" text, "SingletonOn" timestamptz, "GroupID" text,
  "GroupTier" text, "RetryLimit" integer, "RetryCount" integer, "RetryDelay" integer, "RetryBackoff" boolean,
  "RetryDelayMax" integer, "ExpireSeconds" integer, "DeletionSeconds" integer, "HeartbeatSeconds" integer,
  "StartAfter" timestamptz, "CreatedOn" timestamptz, "StartedOn" timestamptz, "HeartbeatOn" timestamptz,
  "CompletedOn" timestamptz, "KeepUntil" timestamptz, "DeadLetter" text, "SourceName" text, "SourceID" uuid,
  "SourceCreatedOn" timestamptz, "SourceRetryCount" integer, "SourceRootID" uuid, "SourceOutput" text,
  "TraceContext" text, "Data" text, "Output" text
)
ON CONFLICT DO NOTHING;

-- name: ListDependencyRows :many
-- engine: a copy lists the dependencies.
SELECT json_build_array(child_name, child_id, parent_name, parent_id)::text AS row_key, 0::bigint AS size FROM pgboss.job_dependency;

-- name: ReadDependencyRows :many
-- engine: a copy reads dependencies.
SELECT d.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.job_dependency d ON d.child_name = wanted.item ->> 0 AND d.child_id = (wanted.item ->> 1)::uuid
  AND d.parent_name = wanted.item ->> 2 AND d.parent_id = (wanted.item ->> 3)::uuid;

-- name: WriteDependencyRows :exec
-- engine: a copy adds dependencies.
INSERT INTO pgboss.job_dependency (child_name, child_id, parent_name, parent_id)
SELECT n."ChildName", n."ChildID", n."ParentName", n."ParentID"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("ChildName" text, "ChildID" uuid, "ParentName" text, "ParentID" uuid)
ON CONFLICT DO NOTHING;

-- name: ListScheduleRows :many
-- engine: a copy lists the schedules.
SELECT json_build_array(name, key)::text AS row_key, COALESCE(octet_length(data::text), 0)::bigint AS size FROM pgboss.schedule;

-- name: ReadScheduleRows :many
-- engine: a copy reads schedules, with their cursors.
SELECT s.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.schedule s ON s.name = wanted.item ->> 0 AND s.key = wanted.item ->> 1;

-- name: WriteScheduleRows :exec
-- engine: a copy adds schedules.
INSERT INTO pgboss.schedule (name, key, kind, cron, timezone, created_on, updated_on, last_job_id, sent_on, options, data)
SELECT
  n."Name", n."Key", n."Kind", n."Cron", n."Timezone", n."CreatedOn", n."UpdatedOn", n."LastJobID", n."SentOn",
  n."Options"::jsonb, n."Data"::jsonb
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "Key" text, "Kind" text, "Cron" text, "Timezone" text, "CreatedOn" timestamptz, "UpdatedOn" timestamptz,
  "LastJobID" uuid, "SentOn" timestamptz, "Options" text, "Data" text
)
ON CONFLICT DO NOTHING;

-- name: ListSubscriptionRows :many
-- engine: a copy lists the subscriptions.
SELECT json_build_array(event, name)::text AS row_key, 0::bigint AS size FROM pgboss.subscription;

-- name: ReadSubscriptionRows :many
-- engine: a copy reads subscriptions.
SELECT s.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.subscription s ON s.event = wanted.item ->> 0 AND s.name = wanted.item ->> 1;

-- name: WriteSubscriptionRows :exec
-- engine: a copy adds subscriptions.
INSERT INTO pgboss.subscription (event, name, created_on, updated_on)
SELECT n."Event", n."Name", n."CreatedOn", n."UpdatedOn"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Event" text, "Name" text, "CreatedOn" timestamptz, "UpdatedOn" timestamptz)
ON CONFLICT DO NOTHING;

-- name: ReadLastPass :one
-- engine: a copy reads the time of the last cron pass.
SELECT cron_on FROM pgboss.version;

-- name: WriteLastPass :exec
-- engine: a copy carries over the time of the last cron pass.
UPDATE pgboss.version SET cron_on = @cron_on;

-- name: IdentifyServer :one
-- engine: tells one running server from another, by whatever address it is reached.
SELECT pg_postmaster_start_time()::timestamptz;
