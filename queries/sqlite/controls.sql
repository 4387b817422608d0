-- name: GetControls :many
-- addition: reads queues' controls.
SELECT max_size, start_delay, key_window, max_wait, rate_count, rate_per, namespace, priority, encrypt, labelled, sealed, enforced, name
FROM liteboss_control WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT)));

-- name: IsEnforced :one
-- addition: tells why an insert stored nothing.
SELECT CAST(EXISTS (SELECT 1 FROM liteboss_control WHERE name = @name AND enforced = 1) AS BOOLEAN);

-- name: PutControls :exec
-- addition: stores the controls of a queue that exists.
INSERT INTO liteboss_control (
  name, max_size, start_delay, key_window, max_wait, rate_count, rate_per, namespace, priority, encrypt, labelled, sealed, enforced
)
SELECT
  q.name, CAST(@max_size AS INTEGER), CAST(@start_delay AS INTEGER), CAST(@key_window AS INTEGER), CAST(@max_wait AS INTEGER),
  CAST(@rate_count AS INTEGER), CAST(@rate_per AS INTEGER), CAST(@namespace AS TEXT), CAST(@priority AS INTEGER),
  CAST(@encrypt AS BOOLEAN), CAST(@labelled AS BOOLEAN), CAST(@sealed AS BOOLEAN), CAST(@enforced AS BOOLEAN)
FROM liteboss_queue q
WHERE q.name = @name
ON CONFLICT (name) DO UPDATE SET
  max_size = excluded.max_size, start_delay = excluded.start_delay, key_window = excluded.key_window, max_wait = excluded.max_wait,
  rate_count = excluded.rate_count, rate_per = excluded.rate_per, namespace = excluded.namespace, priority = excluded.priority,
  encrypt = excluded.encrypt, labelled = excluded.labelled, sealed = excluded.sealed, enforced = excluded.enforced;

-- name: GetNamespace :many
-- addition: lists the queues at or under a path. The character after a slash is 0.
SELECT name, priority FROM liteboss_control
WHERE namespace = CAST(@path AS TEXT) OR (namespace > CAST(@path AS TEXT) || '/' AND namespace < CAST(@path AS TEXT) || '0')
ORDER BY priority DESC, name;

-- name: RecountWaiting :exec
-- addition: starts the waiting count of a queue with a maxSize.
UPDATE liteboss_control SET waiting = (
  SELECT count(*) FROM liteboss_job j INDEXED BY liteboss_job_queued WHERE j.name = CAST(@name AS TEXT) AND j.state < 2
)
WHERE liteboss_control.name = CAST(@name AS TEXT) AND max_size > 0;

-- name: AddWaiting :exec
-- addition: counts inserted or claimed jobs, which no trigger sees.
UPDATE liteboss_control SET waiting = waiting + CAST(@jobs AS INTEGER) WHERE name = @name AND max_size > 0;

-- name: GetWaiting :one
-- addition: reads the waiting count.
SELECT waiting FROM liteboss_control WHERE name = @name;

-- name: SetRootID :exec
-- addition: keeps the id that a redriven job's ciphertext is bound to.
UPDATE liteboss_job SET source_root_id = CAST(@root_id AS TEXT) WHERE name = CAST(@name AS TEXT) AND id = @id;

-- name: UnfinishedJobs :many
-- addition: tells Await which of its jobs to go on waiting for.
SELECT id FROM liteboss_job INDEXED BY liteboss_job_id
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state < 3;

-- name: GetStarts :one
-- addition: sums a rate limit's log from its two ends.
SELECT
  oldest.started_on AS oldest,
  CAST((SELECT max(n.started_on) FROM liteboss_start n WHERE n.name = oldest.name) AS INTEGER) AS newest,
  CAST((
    SELECT n.total FROM liteboss_start n WHERE n.name = oldest.name ORDER BY n.started_on DESC, n.total DESC LIMIT 1
  ) - oldest.total + oldest.jobs AS INTEGER) AS jobs
FROM liteboss_start oldest
WHERE oldest.name = @name AND oldest.started_on > CAST(@since AS INTEGER)
ORDER BY oldest.started_on, oldest.total
LIMIT 1;

-- name: AddStarts :exec
-- addition: logs a fetch under a rate limit.
INSERT INTO liteboss_start (name, started_on, total, jobs)
SELECT CAST(@name AS TEXT), CAST(@now AS INTEGER), CAST(@jobs AS INTEGER) + COALESCE((
  SELECT n.total FROM liteboss_start n WHERE n.name = CAST(@name AS TEXT) ORDER BY n.started_on DESC, n.total DESC LIMIT 1
), 0), CAST(@jobs AS INTEGER);

-- name: ForgetStarts :exec
-- addition: trims a rate limit's log.
DELETE FROM liteboss_start WHERE name = @name AND started_on <= CAST(@since AS INTEGER);

-- name: RewindStarts :exec
-- addition: follows a clock that has stepped back.
UPDATE liteboss_start SET started_on = CAST(@now AS INTEGER) WHERE name = @name AND started_on > CAST(@now AS INTEGER);
