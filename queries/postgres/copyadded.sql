-- The additions' tables in a copy, as copy.sql describes.

-- name: ListControlRows :many
-- addition: a copy lists the queues that have controls.
-- reach: control
SELECT json_build_array(name)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_control
WHERE sqlc.arg(after)::text = '[]' OR name > sqlc.arg(after)::text::json ->> 0
ORDER BY name
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadControlRows :many
-- addition: a copy reads controls.
-- same-as: sqlite
SELECT c.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_control c ON c.name = wanted.item ->> 0;

-- name: WriteControlRows :exec
-- addition: a copy adds controls.
INSERT INTO pgboss.liteboss_control (
  name, max_size, start_delay, key_window, max_wait, rate_count, rate_per, namespace, priority, encrypt, labelled, sealed, enforced
)
SELECT
  n."Name", n."MaxSize", n."StartDelay", n."KeyWindow", n."MaxWait", n."RateCount", n."RatePer", n."Namespace", n."Priority",
  n."Encrypt", n."Labelled", n."Sealed", n."Enforced"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "MaxSize" integer, "StartDelay" bigint, "KeyWindow" bigint, "MaxWait" bigint, "RateCount" integer, "RatePer" bigint,
  "Namespace" text, "Priority" integer, "Encrypt" boolean, "Labelled" boolean, "Sealed" boolean, "Enforced" boolean
)
ON CONFLICT DO NOTHING;

-- name: ListLabelRows :many
-- addition: a copy lists the labels of the jobs that exist.
-- reach: label
SELECT json_build_array(l.name, l.job_id, l.label)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_label l
WHERE EXISTS (SELECT 1 FROM pgboss.job j WHERE j.name = l.name AND j.id = l.job_id)
  AND (sqlc.arg(after)::text = '[]' OR (l.name, l.job_id, l.label) > (
    sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::uuid, sqlc.arg(after)::text::json ->> 2
  ))
ORDER BY l.name, l.job_id, l.label
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadLabelRows :many
-- addition: a copy reads labels.
SELECT l.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_label l ON l.name = wanted.item ->> 0 AND l.job_id = (wanted.item ->> 1)::uuid AND l.label = wanted.item ->> 2;

-- name: WriteLabelRows :exec
-- addition: a copy adds labels.
INSERT INTO pgboss.liteboss_label (name, job_id, label, value)
SELECT n."Name", n."JobID", n."Label", n."Value"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Name" text, "JobID" uuid, "Label" text, "Value" text)
ON CONFLICT DO NOTHING;

-- name: ListWindowRows :many
-- addition: a copy lists the windows.
-- reach: window
SELECT json_build_array(id)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_window
WHERE sqlc.arg(after)::text = '[]' OR id > (sqlc.arg(after)::text::json ->> 0)::uuid
ORDER BY id
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadWindowRows :many
-- addition: a copy reads windows.
-- same-as: sqlite
SELECT w.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_window w ON w.id = (wanted.item ->> 0)::uuid;

-- name: WriteWindowRows :exec
-- addition: a copy adds windows.
INSERT INTO pgboss.liteboss_window (id, name, singleton_key, closes_on)
SELECT n."ID", n."Name", n."SingletonKey", n."ClosesOn"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("ID" uuid, "Name" text, "SingletonKey" text, "ClosesOn" timestamptz)
ON CONFLICT DO NOTHING;

-- name: ListHoldRows :many
-- addition: a copy lists the jobs that windows hold.
-- reach: hold
SELECT json_build_array(name, job_id)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_hold
WHERE sqlc.arg(after)::text = '[]' OR (name, job_id) > (sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::uuid)
ORDER BY name, job_id
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadHoldRows :many
-- addition: a copy reads holds.
-- same-as: sqlite
SELECT h.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_hold h ON h.name = wanted.item ->> 0 AND h.job_id = (wanted.item ->> 1)::uuid;

-- name: WriteHoldRows :exec
-- addition: a copy adds holds.
INSERT INTO pgboss.liteboss_hold (name, job_id, window_id)
SELECT n."Name", n."JobID", n."WindowID"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Name" text, "JobID" uuid, "WindowID" uuid)
ON CONFLICT DO NOTHING;

-- name: ListStartRows :many
-- addition: a copy lists the rate limits' logs.
-- reach: start
SELECT json_build_array(name, total)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_start
WHERE sqlc.arg(after)::text = '[]' OR (name, total) > (sqlc.arg(after)::text::json ->> 0, (sqlc.arg(after)::text::json ->> 1)::bigint)
ORDER BY name, total
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadStartRows :many
-- addition: a copy reads the rate limits' logs.
-- same-as: sqlite
SELECT s.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_start s ON s.name = wanted.item ->> 0 AND s.total = (wanted.item ->> 1)::bigint;

-- name: WriteStartRows :exec
-- addition: a copy adds to the rate limits' logs.
INSERT INTO pgboss.liteboss_start (name, started_on, total, jobs)
SELECT n."Name", n."StartedOn", n."Total", n."Jobs"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Name" text, "StartedOn" timestamptz, "Total" bigint, "Jobs" bigint)
ON CONFLICT DO NOTHING;

-- name: ListLedgerRows :many
-- addition: a copy lists the ledgers that have an entry.
-- reach: ledger
SELECT json_build_array(name)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_ledger
WHERE (sqlc.arg(after)::text = '[]' OR name > sqlc.arg(after)::text::json ->> 0) AND completed + failed + dropped > 0
ORDER BY name
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadLedgerRows :many
-- addition: a copy reads ledgers.
-- same-as: sqlite, except join, through
SELECT l.* FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_ledger l ON l.name = wanted.item ->> 0;

-- name: WriteLedgerRows :exec
-- addition: a copy adds ledgers, or fills empty ones.
INSERT INTO pgboss.liteboss_ledger AS l (name, through, completed, failed, dropped)
SELECT n."Name", n."Through", n."Completed", n."Failed", n."Dropped"
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
  "Name" text, "Through" timestamptz, "Completed" bigint, "Failed" bigint, "Dropped" bigint
)
ON CONFLICT (name) DO UPDATE SET
  through = excluded.through, completed = excluded.completed, failed = excluded.failed, dropped = excluded.dropped
WHERE l.completed + l.failed + l.dropped = 0;

-- name: ListPlainRows :many
-- addition: a copy lists the records of plain payloads.
SELECT json_build_array(head)::text AS row_key, 0::bigint AS size FROM pgboss.liteboss_plain
WHERE sqlc.arg(after)::text = '[]' OR head > sqlc.arg(after)::text::json ->> 0
ORDER BY head
LIMIT sqlc.arg(max_rows)::bigint;

-- name: ReadPlainRows :many
-- addition: a copy reads them.
-- same-as: sqlite
SELECT r.head FROM json_array_elements(sqlc.arg(row_keys)::text::json) AS wanted (item)
JOIN pgboss.liteboss_plain r ON r.head = wanted.item ->> 0;

-- name: WritePlainRows :exec
-- addition: a copy adds them.
INSERT INTO pgboss.liteboss_plain (head)
SELECT n."Head" FROM json_to_recordset(sqlc.arg(records)::text::json) AS n ("Head" text)
ON CONFLICT DO NOTHING;
