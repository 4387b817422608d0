-- Each table of a copy has three queries. List pages through its keys, which are JSON arrays, from the empty array on,
-- and gives the bytes of JSON in each row. Read takes an array of keys, and names its columns as on SQLite. Write adds
-- the rows that are not there. It takes an array of objects with the names of Read's Go fields, in which JSON comes as
-- text, so that a JSON null stays apart from NULL.

-- name: ListQueueRows :many
-- engine: a copy lists the queues.
-- same-as: sqlite
-- reach: queue
SELECT json_build_array(name)::text AS row_key, 0::bigint AS size FROM pgboss.queue
WHERE name > COALESCE(sqlc.arg(after)::text::json ->> 0, '')
ORDER BY name
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadQueueRows :many
-- engine: a copy reads the queues' settings.
-- same-as: sqlite
SELECT
  q.name, q.policy, q.partition AS partitioned, q.table_name, q.retry_limit, q.retry_delay, q.retry_backoff, q.retry_delay_max,
  q.expire_seconds, q.retention_seconds, q.deletion_seconds, q.heartbeat_seconds, q.warning_queued, q.notify,
  q.paused_on, q.created_on, q.updated_on
FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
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
-- same-as: sqlite
-- reach: queue
SELECT json_build_array(name)::text AS row_key, 0::bigint AS size FROM pgboss.queue
WHERE name > COALESCE(sqlc.arg(after)::text::json ->> 0, '') AND dead_letter IS NOT NULL
ORDER BY name
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadDeadLetterRows :many
-- engine: a copy reads the queues' dead letter queues.
-- same-as: sqlite
SELECT q.name, q.dead_letter FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.queue q ON q.name = wanted.item ->> 0 AND q.dead_letter IS NOT NULL;

-- name: WriteDeadLetterRows :exec
-- engine: a copy gives queues their dead letter queues, once all exist.
UPDATE pgboss.queue q SET dead_letter = n."DeadLetter"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Name" text, "DeadLetter" text)
WHERE q.name = n."Name" AND q.dead_letter IS NULL;

-- name: ListJobRows :many
-- engine: a copy lists the jobs, in the order that breaks a fetch's ties: an index has equal keys in the order of their rows.
-- reach: job
SELECT
  json_build_array(j.name, j.id, j.created_on, j.ctid::tid)::text AS row_key,
  (
    COALESCE(octet_length(data::text), 0)::bigint + COALESCE(octet_length(output::text), 0)
    + COALESCE(octet_length(source_output::text), 0) + COALESCE(octet_length(trace_context::text), 0)
  )::bigint AS size
FROM pgboss.job j
WHERE (j.name, j.created_on, j.ctid::tid) > (
  COALESCE(sqlc.arg(after)::text::json ->> 0, ''), COALESCE(sqlc.arg(after)::text::json ->> 2, '-infinity')::timestamptz,
  COALESCE(sqlc.arg(after)::text::json ->> 3, '(0,0)')::tid
)
ORDER BY j.name, j.created_on, j.ctid::tid
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadJobRows :many
-- engine: a copy reads jobs.
SELECT
  j.name, j.id, j.state, j.policy, j.priority, j.blocked, j.blocking, j.pending_dependencies,
  (j.upsert_by_key IS TRUE)::boolean AS upsert_by_key,
  j.singleton_key, j.singleton_on, j.group_id, j.group_tier, j.retry_limit, j.retry_count, j.retry_delay,
  j.retry_backoff, j.retry_delay_max, j.expire_seconds, j.deletion_seconds, j.heartbeat_seconds, j.start_after,
  j.created_on, j.started_on, j.heartbeat_on, j.completed_on, j.keep_until, j.dead_letter, j.source_name, j.source_id,
  j.source_created_on, j.source_retry_count, j.source_root_id, j.source_output, j.trace_context, j.data, j.output
FROM json_array_elements(sqlc.arg(row_keys)::text::json) WITH ORDINALITY AS wanted (item, place)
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
-- reach: job_dependency
SELECT json_build_array(child_name, child_id, parent_name, parent_id)::text AS row_key, 0::bigint AS size
FROM pgboss.job_dependency
WHERE sqlc.arg(after)::text = '[]' OR (child_name, child_id, parent_name, parent_id) > (
  sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::uuid,
  sqlc.arg(after)::text::json ->> 2, (sqlc.arg(after)::text::json ->> 3)::uuid
)
ORDER BY child_name, child_id, parent_name, parent_id
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadDependencyRows :many
-- engine: a copy reads dependencies.
-- same-as: sqlite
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
-- reach: schedule
SELECT json_build_array(name, key)::text AS row_key, COALESCE(octet_length(data::text), 0)::bigint AS size
FROM pgboss.schedule
WHERE sqlc.arg(after)::text = '[]' OR (name, key) > (sqlc.arg(after)::text::json ->> 0, sqlc.arg(after)::text::json ->> 1)
ORDER BY name, key
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadScheduleRows :many
-- engine: a copy reads schedules, with their cursors.
-- same-as: sqlite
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
-- reach: subscription
SELECT json_build_array(event, name)::text AS row_key, 0::bigint AS size FROM pgboss.subscription
WHERE sqlc.arg(after)::text = '[]' OR (event, name) > (sqlc.arg(after)::text::json ->> 0, sqlc.arg(after)::text::json ->> 1)
ORDER BY event, name
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadSubscriptionRows :many
-- engine: a copy reads subscriptions.
-- same-as: sqlite
SELECT s.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.subscription s ON s.event = wanted.item ->> 0 AND s.name = wanted.item ->> 1;

-- name: WriteSubscriptionRows :exec
-- engine: a copy adds subscriptions.
INSERT INTO pgboss.subscription (event, name, created_on, updated_on)
SELECT n."Event", n."Name", n."CreatedOn", n."UpdatedOn"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Event" text, "Name" text, "CreatedOn" timestamptz, "UpdatedOn" timestamptz)
ON CONFLICT DO NOTHING;

-- name: ListLastPassRows :many
-- engine: a copy lists the one row that has the time of the last cron pass.
SELECT '[1]'::text AS row_key, 0::bigint AS size FROM pgboss.version
WHERE sqlc.arg(after)::text = '[]'
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadLastPassRows :many
-- engine: a copy reads the time of the last cron pass.
-- same-as: sqlite, except id
SELECT 1::bigint AS id, v.cron_on FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
CROSS JOIN pgboss.version v;

-- name: WriteLastPassRows :exec
-- engine: a copy keeps the later of two last cron passes.
UPDATE pgboss.version v SET cron_on = GREATEST(v.cron_on, n."CronOn")
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("CronOn" timestamptz);

-- name: IdentifyServer :one
-- engine: tells one running server from another, by whatever address it is reached.
SELECT pg_postmaster_start_time()::timestamptz;
