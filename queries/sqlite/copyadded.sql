-- The additions' tables in a copy, as copy.sql describes.

-- name: ListControlRows :many
-- addition: a copy lists the queues that have controls. It writes them with PutControls.
-- reach: control
SELECT CAST(json_array(name) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_control
WHERE name > COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), '')
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadControlRows :many
-- addition: a copy reads controls.
SELECT
  c.max_size, c.start_delay, c.key_window, c.max_wait, c.rate_count, c.rate_per, c.namespace, c.priority,
  c.encrypt, c.labelled, c.sealed, c.enforced, c.name
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_control c
WHERE c.name = json_extract(wanted.value, '$[0]');

-- name: ListLabelRows :many
-- addition: a copy lists the labels.
-- reach: job, label
SELECT CAST(json_array(j.name, j.id, l.label, l.seq) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size
FROM liteboss_label l
CROSS JOIN liteboss_job j
WHERE j.seq = l.seq AND (l.seq, l.label) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[3]'), 0), COALESCE(json_extract(CAST(@after AS TEXT), '$[2]'), '')
)
ORDER BY l.seq, l.label
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadLabelRows :many
-- addition: a copy reads labels.
SELECT l.label, l.value, j.name, j.id AS job_id
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_job j
CROSS JOIN liteboss_label l
WHERE j.name = json_extract(wanted.value, '$[0]') AND j.id = json_extract(wanted.value, '$[1]')
  AND l.seq = j.seq AND l.label = json_extract(wanted.value, '$[2]');

-- name: WriteLabelRow :exec
-- addition: a copy adds a label.
INSERT INTO liteboss_label (seq, label, value, name, lane, priority, created_on)
SELECT
  j.seq, CAST(@label AS TEXT), CAST(@value AS TEXT), j.name,
  CASE WHEN j.state < 2 AND j.blocked = 0 THEN j.deferred END, j.priority, j.created_on
FROM liteboss_job j
WHERE j.name = CAST(@name AS TEXT) AND j.id = @job_id
ON CONFLICT DO NOTHING;

-- name: ListWindowRows :many
-- addition: a copy lists the windows.
-- reach: window
SELECT CAST(json_array(id) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_window
WHERE id > COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), '')
ORDER BY id
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadWindowRows :many
-- addition: a copy reads windows. It adds them with OpenWindow.
SELECT w.id, w.name, w.singleton_key, w.closes_on
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_window w
WHERE w.id = json_extract(wanted.value, '$[0]');

-- name: ListHoldRows :many
-- addition: a copy lists the jobs that windows hold.
-- reach: hold
SELECT CAST(json_array(name, job_id) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_hold
WHERE (name, job_id) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), '')
)
ORDER BY name, job_id
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadHoldRows :many
-- addition: a copy reads holds.
SELECT h.name, h.job_id, h.window_id
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_hold h
WHERE h.name = json_extract(wanted.value, '$[0]') AND h.job_id = json_extract(wanted.value, '$[1]');

-- name: WriteHoldRow :exec
-- addition: a copy adds a hold.
INSERT INTO liteboss_hold (name, job_id, window_id) VALUES (@name, @job_id, @window_id) ON CONFLICT DO NOTHING;

-- name: ListStartRows :many
-- addition: a copy lists the rate limits' logs.
-- reach: start
SELECT CAST(json_array(name, total) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_start
WHERE (name, total) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), 0)
)
ORDER BY name, total
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadStartRows :many
-- addition: a copy reads the rate limits' logs.
SELECT s.name, s.started_on, s.total, s.jobs FROM liteboss_start s
WHERE (s.name, s.total) IN (
  SELECT json_extract(wanted.value, '$[0]'), json_extract(wanted.value, '$[1]') FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
);

-- name: WriteStartRow :exec
-- addition: a copy adds to a rate limit's log.
INSERT INTO liteboss_start (name, started_on, total, jobs) VALUES (@name, @started_on, @total, @jobs) ON CONFLICT DO NOTHING;

-- name: ListLedgerRows :many
-- addition: a copy lists the ledgers that have an entry.
-- reach: ledger
SELECT CAST(json_array(name) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_ledger
WHERE name > COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), '') AND completed + failed + dropped > 0
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadLedgerRows :many
-- addition: a copy reads ledgers. The join makes NULL of a time that has never moved.
SELECT l.name, moved.through, l.completed, l.failed, l.dropped
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_ledger l
LEFT JOIN liteboss_ledger moved ON moved.name = l.name AND moved.through > -9223372036854775807
WHERE l.name = json_extract(wanted.value, '$[0]');

-- name: WriteLedgerRow :exec
-- addition: a copy adds a ledger, or fills an empty one.
INSERT INTO liteboss_ledger (name, through, completed, failed, dropped)
VALUES (@name, COALESCE(CAST(sqlc.narg(through) AS INTEGER), -9223372036854775807), @completed, @failed, @dropped)
ON CONFLICT (name) DO UPDATE SET
  through = excluded.through, completed = excluded.completed, failed = excluded.failed, dropped = excluded.dropped
WHERE completed + failed + dropped = 0;

-- name: ListPlainRows :many
-- addition: a copy lists the records of plain payloads. It writes them with PutPlain.
SELECT CAST(json_array(head) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_plain
WHERE head > COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), '')
ORDER BY head
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadPlainRows :many
-- addition: a copy reads them.
SELECT head FROM liteboss_plain
WHERE head IN (SELECT json_extract(wanted.value, '$[0]') FROM json_each(CAST(@row_keys AS TEXT)) AS wanted);
