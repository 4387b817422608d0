-- The later additions' tables in a copy, as copy.sql describes.

-- name: ListLaterControlRows :many
-- addition: a copy lists the queues that have later controls.
-- reach: later_control
SELECT json_build_array(name)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_later_control
WHERE sqlc.arg(after)::text = '[]' OR name > sqlc.arg(after)::text::json ->> 0
ORDER BY name
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadLaterControlRows :many
-- addition: a copy reads them.
-- same-as: sqlite
SELECT c.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_later_control c ON c.name = wanted.item ->> 0;

-- name: WriteLaterControlRows :exec
-- addition: a copy adds them.
INSERT INTO pgboss.liteboss_later_control (name, max_active, group_rate_count, group_rate_per, history, parked, stepped, watched)
SELECT n."Name", n."MaxActive", n."GroupRateCount", n."GroupRatePer", n."History", n."Parked", n."Stepped", n."Watched"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "MaxActive" integer, "GroupRateCount" integer, "GroupRatePer" bigint, "History" integer, "Parked" boolean,
  "Stepped" boolean, "Watched" boolean
)
ON CONFLICT DO NOTHING;

-- name: ListGroupStartRows :many
-- addition: a copy lists the group rate limits' logs.
-- reach: group_start
SELECT json_build_array(name, number)::text AS row_key, length(by_group)::bigint AS size FROM pgboss.liteboss_group_start
WHERE sqlc.arg(after)::text = '[]' OR (name, number) > (sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::bigint)
ORDER BY name, number
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadGroupStartRows :many
-- addition: a copy reads them.
-- same-as: sqlite
SELECT e.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_group_start e ON e.name = wanted.item ->> 0 AND e.number = (wanted.item ->> 1)::bigint;

-- name: WriteGroupStartRows :exec
-- addition: a copy adds to them.
INSERT INTO pgboss.liteboss_group_start (name, number, token, started_on, by_group)
SELECT n."Name", n."Number", n."Token", n."StartedOn", n."ByGroup"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Name" text, "Number" bigint, "Token" bigint, "StartedOn" timestamptz, "ByGroup" text)
ON CONFLICT DO NOTHING;

-- name: ListRunRows :many
-- addition: a copy lists the runs of the jobs that exist.
-- reach: run
SELECT json_build_array(r.name, r.job_id, r.number)::text AS row_key, COALESCE(length(r.output::text), 0)::bigint AS size
FROM pgboss.liteboss_run r
WHERE EXISTS (SELECT 1 FROM pgboss.job j WHERE j.name = r.name AND j.id = r.job_id AND j.created_on <= r.ended_on)
  AND (sqlc.arg(after)::text = '[]' OR (r.name, r.job_id, r.number) > (
    sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::uuid, (sqlc.arg(after)::text::json ->> 2)::bigint
  ))
ORDER BY r.name, r.job_id, r.number
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadRunRows :many
-- addition: a copy reads runs.
SELECT r.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_run r ON r.name = wanted.item ->> 0 AND r.job_id = (wanted.item ->> 1)::uuid AND r.number = (wanted.item ->> 2)::bigint;

-- name: WriteRunRows :exec
-- addition: a copy adds runs.
INSERT INTO pgboss.liteboss_run (name, job_id, number, retry_count, outcome, started_on, ended_on, instance, output)
SELECT n."Name", n."JobID", n."Number", n."RetryCount", n."Outcome", n."StartedOn", n."EndedOn", n."Instance", n."Output"::jsonb
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "JobID" uuid, "Number" bigint, "RetryCount" integer, "Outcome" text, "StartedOn" timestamptz, "EndedOn" timestamptz,
  "Instance" text, "Output" text
)
ON CONFLICT DO NOTHING;

-- name: ListStepRows :many
-- addition: a copy lists the records of steps.
-- reach: step
SELECT json_build_array(name, job_id, scope, step)::text AS row_key, COALESCE(length(output), 0)::bigint AS size FROM pgboss.liteboss_step
WHERE sqlc.arg(after)::text = '[]' OR (name, job_id, scope, step) > (
  sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::uuid, (sqlc.arg(after)::text::json ->> 2)::integer,
  sqlc.arg(after)::text::json ->> 3
)
ORDER BY name, job_id, scope, step
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadStepRows :many
-- addition: a copy reads them.
-- same-as: sqlite
SELECT r.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_step r ON r.name = wanted.item ->> 0
  AND r.job_id = (wanted.item ->> 1)::uuid
  AND r.scope = (wanted.item ->> 2)::integer
  AND r.step = wanted.item ->> 3;

-- name: WriteStepRows :exec
-- addition: a copy adds them.
INSERT INTO pgboss.liteboss_step (
  name, job_id, scope, step, job_created_on, number, kind, started_on, due_on, ended_on, children, completed, failed, cancelled,
  dropped, sealed, output
)
SELECT
  n."Name", n."JobID", n."Scope", n."Step", n."JobCreatedOn", n."Number", n."Kind", n."StartedOn", n."DueOn", n."EndedOn",
  n."Children", n."Completed", n."Failed", n."Cancelled", n."Dropped", n."Sealed", n."Output"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "JobID" uuid, "Scope" integer, "Step" text, "JobCreatedOn" timestamptz, "Number" integer, "Kind" text,
  "StartedOn" timestamptz, "DueOn" timestamptz, "EndedOn" timestamptz, "Children" integer, "Completed" integer, "Failed" integer,
  "Cancelled" integer, "Dropped" integer, "Sealed" boolean, "Output" text
)
ON CONFLICT DO NOTHING;

-- name: ListWatchRows :many
-- addition: a copy lists the watches.
-- reach: watch
SELECT json_build_array(name, job_id, waiter_name, waiter_id, step)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_watch
WHERE sqlc.arg(after)::text = '[]' OR (name, job_id, waiter_name, waiter_id, step) > (
  sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::uuid, sqlc.arg(after)::text::json ->> 2,
  (sqlc.arg(after)::text::json ->> 3)::uuid, sqlc.arg(after)::text::json ->> 4
)
ORDER BY name, job_id, waiter_name, waiter_id, step
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadWatchRows :many
-- addition: a copy reads them.
-- same-as: sqlite
SELECT r.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_watch r ON r.name = wanted.item ->> 0
  AND r.job_id = (wanted.item ->> 1)::uuid
  AND r.waiter_name = wanted.item ->> 2
  AND r.waiter_id = (wanted.item ->> 3)::uuid
  AND r.step = wanted.item ->> 4;

-- name: WriteWatchRows :exec
-- addition: a copy adds them.
INSERT INTO pgboss.liteboss_watch (
  name, job_id, waiter_name, waiter_id, step, job_created_on, waiter_created_on, counted
)
SELECT
  n."Name", n."JobID", n."WaiterName", n."WaiterID", n."Step", n."JobCreatedOn", n."WaiterCreatedOn", n."Counted"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "JobID" uuid, "WaiterName" text, "WaiterID" uuid, "Step" text, "JobCreatedOn" timestamptz,
  "WaiterCreatedOn" timestamptz, "Counted" boolean
)
ON CONFLICT DO NOTHING;

-- name: ListScheduleMarkRows :many
-- addition: a copy lists the schedules' marks.
-- reach: schedule_mark
SELECT json_build_array(name, key)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_schedule_mark
WHERE sqlc.arg(after)::text = '[]' OR (name, key) > (sqlc.arg(after)::text::json ->> 0, sqlc.arg(after)::text::json ->> 1)
ORDER BY name, key
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadScheduleMarkRows :many
-- addition: a copy reads them.
-- same-as: sqlite
SELECT m.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_schedule_mark m ON m.name = wanted.item ->> 0 AND m.key = wanted.item ->> 1;

-- name: WriteScheduleMarkRows :exec
-- addition: a copy adds them.
INSERT INTO pgboss.liteboss_schedule_mark (name, key, paused, owner)
SELECT n."Name", n."Key", n."Paused", n."Owner"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Name" text, "Key" text, "Paused" boolean, "Owner" text)
ON CONFLICT DO NOTHING;
