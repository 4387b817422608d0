-- The later additions' tables in a copy, as copy.sql describes.

-- name: ListLaterControlRows :many
-- addition: a copy lists the queues that have later controls. It writes them with PutLaterControls.
-- reach: later_control
SELECT CAST(json_array(name) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_later_control
WHERE name > COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), '')
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadLaterControlRows :many
-- addition: a copy reads them.
SELECT c.name, c.max_active, c.group_rate_count, c.group_rate_per, c.history, c.parked, c.stepped, c.watched
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_later_control c
WHERE c.name = json_extract(wanted.value, '$[0]');

-- name: ListGroupStartRows :many
-- addition: a copy lists the group rate limits' logs.
-- reach: group_start
SELECT CAST(json_array(name, number) AS TEXT) AS row_key, CAST(length(by_group) AS INTEGER) AS size FROM liteboss_group_start
WHERE (name, number) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), 0)
)
ORDER BY name, number
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadGroupStartRows :many
-- addition: a copy reads them.
SELECT e.name, e.number, e.token, e.started_on, e.by_group
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_group_start e
WHERE e.name = json_extract(wanted.value, '$[0]') AND e.number = json_extract(wanted.value, '$[1]');

-- name: WriteGroupStartRow :exec
-- addition: a copy adds to them.
INSERT INTO liteboss_group_start (name, number, token, started_on, by_group) VALUES (@name, @number, @token, @started_on, @by_group)
ON CONFLICT DO NOTHING;

-- name: ListRunRows :many
-- addition: a copy lists the runs.
-- reach: job, run
SELECT CAST(json_array(j.name, j.id, r.number, r.seq) AS TEXT) AS row_key, CAST(COALESCE(length(r.output), 0) AS INTEGER) AS size
FROM liteboss_run r
CROSS JOIN liteboss_job j
WHERE j.seq = r.seq AND (r.seq, r.number) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[3]'), 0), COALESCE(json_extract(CAST(@after AS TEXT), '$[2]'), 0)
)
ORDER BY r.seq, r.number
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadRunRows :many
-- addition: a copy reads runs.
SELECT j.name, j.id AS job_id, r.number, r.retry_count, r.outcome, r.started_on, r.ended_on, r.instance, r.output
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_job j
CROSS JOIN liteboss_run r
WHERE j.name = json_extract(wanted.value, '$[0]') AND j.id = json_extract(wanted.value, '$[1]')
  AND r.seq = j.seq AND r.number = json_extract(wanted.value, '$[2]');

-- name: WriteRunRow :exec
-- addition: a copy adds a run.
INSERT INTO liteboss_run (seq, number, retry_count, outcome, started_on, ended_on, instance, output)
SELECT
  j.seq, CAST(@number AS INTEGER), CAST(@retry_count AS INTEGER), CAST(@outcome AS TEXT), CAST(@started_on AS INTEGER),
  CAST(@ended_on AS INTEGER), CAST(@instance AS TEXT), CAST(sqlc.narg(output) AS TEXT)
FROM liteboss_job j
WHERE j.name = CAST(@name AS TEXT) AND j.id = @job_id
ON CONFLICT DO NOTHING;

-- name: ListStepRows :many
-- addition: a copy lists the records of steps.
-- reach: step
SELECT CAST(json_array(name, job_id, scope, step) AS TEXT) AS row_key, CAST(COALESCE(length(output), 0) AS INTEGER) AS size FROM liteboss_step
WHERE (name, job_id, scope, step) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), ''),
  COALESCE(json_extract(CAST(@after AS TEXT), '$[2]'), 0), COALESCE(json_extract(CAST(@after AS TEXT), '$[3]'), '')
)
ORDER BY name, job_id, scope, step
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadStepRows :many
-- addition: a copy reads them.
SELECT r.* FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_step r
WHERE r.name = json_extract(wanted.value, '$[0]')
  AND r.job_id = json_extract(wanted.value, '$[1]')
  AND r.scope = json_extract(wanted.value, '$[2]')
  AND r.step = json_extract(wanted.value, '$[3]');

-- name: WriteStepRow :exec
-- addition: a copy adds one.
INSERT INTO liteboss_step (
  name, job_id, scope, step, job_created_on, number, kind, started_on, due_on, ended_on, children, completed, failed, cancelled,
  dropped, sealed, output
) VALUES (
  @name, @job_id, @scope, @step, @job_created_on, @number, @kind, @started_on, @due_on, @ended_on, @children, @completed, @failed,
  @cancelled, @dropped, @sealed, @output
)
ON CONFLICT DO NOTHING;

-- name: ListWatchRows :many
-- addition: a copy lists the watches.
-- reach: watch
SELECT CAST(json_array(name, job_id, waiter_name, waiter_id, step) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_watch
WHERE (name, job_id, waiter_name, waiter_id, step) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), ''),
  COALESCE(json_extract(CAST(@after AS TEXT), '$[2]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[3]'), ''),
  COALESCE(json_extract(CAST(@after AS TEXT), '$[4]'), '')
)
ORDER BY name, job_id, waiter_name, waiter_id, step
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadWatchRows :many
-- addition: a copy reads them.
SELECT r.* FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_watch r
WHERE r.name = json_extract(wanted.value, '$[0]')
  AND r.job_id = json_extract(wanted.value, '$[1]')
  AND r.waiter_name = json_extract(wanted.value, '$[2]')
  AND r.waiter_id = json_extract(wanted.value, '$[3]')
  AND r.step = json_extract(wanted.value, '$[4]');

-- name: WriteWatchRow :exec
-- addition: a copy adds one.
INSERT INTO liteboss_watch (
  name, job_id, waiter_name, waiter_id, step, job_created_on, waiter_created_on, counted
) VALUES (
  @name, @job_id, @waiter_name, @waiter_id, @step, @job_created_on, @waiter_created_on, @counted
)
ON CONFLICT DO NOTHING;

-- name: ListScheduleMarkRows :many
-- addition: a copy lists the schedules' marks.
-- reach: schedule_mark
SELECT CAST(json_array(name, key) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_schedule_mark
WHERE (name, key) > (COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), ''))
ORDER BY name, key
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadScheduleMarkRows :many
-- addition: a copy reads them.
SELECT m.* FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_schedule_mark m
WHERE m.name = json_extract(wanted.value, '$[0]') AND m.key = json_extract(wanted.value, '$[1]');

-- name: WriteScheduleMarkRow :exec
-- addition: a copy adds one.
INSERT INTO liteboss_schedule_mark (name, key, paused, owner) VALUES (@name, @key, @paused, @owner) ON CONFLICT DO NOTHING;
