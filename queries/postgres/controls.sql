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
-- same-as: sqlite
SELECT c.max_size, c.start_delay, c.key_window, c.max_wait, c.rate_count, c.rate_per, c.namespace, c.priority,
  c.encrypt, c.labelled, c.sealed, c.enforced, c.name,
  EXISTS (SELECT 1 FROM pgboss.liteboss_window w WHERE w.name = c.name) AS held,
  l.max_active, l.group_rate_count, l.group_rate_per, l.history, COALESCE(l.parked, false)::boolean AS parked,
  COALESCE(l.stepped, false)::boolean AS stepped, COALESCE(l.watched, false)::boolean AS watched
FROM pgboss.liteboss_control c
LEFT JOIN pgboss.liteboss_later_control l ON l.name = c.name
WHERE c.name = ANY((SELECT sqlc.arg(names)::text)::text[]);

-- name: GetFirstControls :many
-- addition: GetControls, where there are only the first release's tables.
-- same-as: sqlite
SELECT c.max_size, c.start_delay, c.key_window, c.max_wait, c.rate_count, c.rate_per, c.namespace, c.priority,
  c.encrypt, c.labelled, c.sealed, c.enforced, c.name,
  EXISTS (SELECT 1 FROM pgboss.liteboss_window w WHERE w.name = c.name) AS held
FROM pgboss.liteboss_control c WHERE c.name = ANY(@names);

-- name: PutLaterControls :exec
-- addition: stores the rest of a queue's controls, after PutControls.
-- same-as: sqlite
INSERT INTO pgboss.liteboss_later_control (name, max_active, group_rate_count, group_rate_per, history, parked, stepped, watched)
SELECT c.name, @max_active::integer, @group_rate_count::integer, @group_rate_per::bigint, @history::integer, @parked::boolean,
  @stepped::boolean, @watched::boolean
FROM pgboss.liteboss_control c
WHERE c.name = @name
ON CONFLICT (name) DO UPDATE SET
  max_active = excluded.max_active, group_rate_count = excluded.group_rate_count, group_rate_per = excluded.group_rate_per,
  history = excluded.history, parked = excluded.parked, stepped = excluded.stepped, watched = excluded.watched;

-- name: PutControls :exec
-- addition: stores the controls of a queue that exists.
-- same-as: sqlite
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

-- name: RelyOnControls :execrows
-- addition: takes the lock that a label's or a window's foreign key takes.
SELECT 1 FROM pgboss.liteboss_control WHERE name = @name FOR KEY SHARE;

-- name: LockControlsToChange :execrows
-- addition: keeps out another change, but not those who rely on the controls.
SELECT 1 FROM pgboss.liteboss_control WHERE name = @name FOR NO KEY UPDATE;

-- name: LockIdleControls :execrows
-- addition: takes the controls, unless another transaction relies on them.
SELECT 1 FROM pgboss.liteboss_control WHERE name = @name FOR UPDATE SKIP LOCKED;

-- name: GetStandings :many
-- addition: locks jobs and reads where they are, for their transitions.
-- same-as: sqlite
SELECT id, state, retry_count, started_on FROM pgboss.job WHERE name = @name AND id = ANY(@ids) ORDER BY id FOR NO KEY UPDATE;

-- name: GetNamespace :many
-- addition: lists the queues at or under a path. The character after a slash is 0.
-- same-as: sqlite
-- reach: control
SELECT name, priority FROM pgboss.liteboss_control
WHERE namespace = @path::text OR (namespace > @path::text || '/' AND namespace < @path::text || '0')
ORDER BY priority DESC, name COLLATE "C";
