-- name: GetQueueStamp :one
-- addition: reads what changes with every write to a queue's row.
SELECT xmin::text FROM pgboss.queue WHERE name = @name;

-- name: RestampQueue :exec
-- addition: makes every process look at a queue's controls again.
UPDATE pgboss.queue SET updated_on = updated_on WHERE name = @name;

-- name: GetWallTime :one
-- addition: reads the database's clock, which within a transaction job_now does not.
SELECT COALESCE(@now::timestamptz, clock_timestamp())::timestamptz;

-- name: GetSnapshot :one
-- addition: tells Await whether any transaction has ended.
SELECT pg_current_snapshot()::text;

-- name: GetControls :many
-- addition: reads queues' controls.
SELECT max_size, start_delay, key_window, max_wait, rate_count, rate_per, namespace, priority, encrypt, labelled, sealed, enforced, name
FROM pgboss.liteboss_control WHERE name = ANY(@names);

-- name: PutControls :exec
-- addition: stores the controls of a queue that exists.
INSERT INTO pgboss.liteboss_control (
  name, max_size, start_delay, key_window, max_wait, rate_count, rate_per, namespace, priority, encrypt, labelled, sealed, enforced
)
SELECT
  q.name, @max_size::integer, @start_delay::bigint, @key_window::bigint, @max_wait::bigint, @rate_count::integer, @rate_per::bigint,
  @namespace::text, @priority::integer, @encrypt::boolean, @labelled::boolean, @sealed::boolean, @enforced::boolean
FROM pgboss.queue q
WHERE q.name = @name
ON CONFLICT (name) DO UPDATE SET
  max_size = excluded.max_size, start_delay = excluded.start_delay, key_window = excluded.key_window, max_wait = excluded.max_wait,
  rate_count = excluded.rate_count, rate_per = excluded.rate_per, namespace = excluded.namespace, priority = excluded.priority,
  encrypt = excluded.encrypt, labelled = excluded.labelled, sealed = excluded.sealed, enforced = excluded.enforced;

-- name: GetNamespace :many
-- addition: lists the queues at or under a path. The character after a slash is 0.
SELECT name, priority FROM pgboss.liteboss_control
WHERE namespace = @path::text OR (namespace > @path::text || '/' AND namespace < @path::text || '0')
ORDER BY priority DESC, name COLLATE "C";

-- name: CountWaiting :one
-- addition: counts the jobs that maxSize limits.
SELECT count(*) FROM (
  SELECT 1 FROM pgboss.job WHERE name = @name AND state IN ('created', 'retry') LIMIT @enough::integer
) AS waiting;

-- name: SetRootID :exec
-- addition: keeps the id that a redriven job's ciphertext is bound to.
UPDATE pgboss.job SET source_root_id = @root_id::uuid WHERE name = @name AND id = @id;

-- name: UnfinishedJobs :many
-- addition: tells Await which of its jobs to go on waiting for.
SELECT id FROM pgboss.job WHERE name = @name AND id = ANY(@ids) AND state < 'completed';

-- name: GetStarts :one
-- addition: sums a rate limit's log from its two ends.
SELECT oldest.started_on AS oldest, newest.started_on AS newest, (newest.total - oldest.total + oldest.jobs)::bigint AS jobs
FROM (
  SELECT o.started_on, o.total, o.jobs FROM pgboss.liteboss_start o WHERE o.name = @name AND o.started_on > @since::timestamptz
  ORDER BY o.started_on, o.total LIMIT 1
) AS oldest, (
  SELECT n.started_on, n.total FROM pgboss.liteboss_start n WHERE n.name = @name ORDER BY n.started_on DESC, n.total DESC LIMIT 1
) AS newest;

-- name: AddStarts :exec
-- addition: logs a fetch under a rate limit, and trims the log.
WITH forgotten AS (
  DELETE FROM pgboss.liteboss_start f WHERE f.name = @name::text AND f.started_on <= @since::timestamptz
)
INSERT INTO pgboss.liteboss_start (name, started_on, total, jobs)
SELECT @name::text, @now::timestamptz, sqlc.arg(jobs)::bigint + COALESCE((
  SELECT n.total FROM pgboss.liteboss_start n WHERE n.name = @name::text ORDER BY n.started_on DESC, n.total DESC LIMIT 1
), 0), @jobs::bigint;

-- name: RewindStarts :exec
-- addition: follows a clock that has stepped back.
UPDATE pgboss.liteboss_start SET started_on = @now::timestamptz WHERE name = @name AND started_on > @now::timestamptz;
