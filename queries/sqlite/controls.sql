-- name: GetControls :many
-- addition: reads queues' controls.
SELECT c.max_size, c.start_delay, c.key_window, c.max_wait, c.rate_count, c.rate_per, c.namespace, c.priority,
  c.encrypt, c.labelled, c.sealed, c.enforced, c.name,
  CAST(EXISTS (SELECT 1 FROM liteboss_window w WHERE w.name = c.name) AS BOOLEAN) AS held,
  l.max_active, l.group_rate_count, l.group_rate_per, l.history, CAST(COALESCE(l.parked, 0) AS BOOLEAN) AS parked,
  CAST(COALESCE(l.stepped, 0) AS BOOLEAN) AS stepped, CAST(COALESCE(l.watched, 0) AS BOOLEAN) AS watched
FROM liteboss_control c
LEFT JOIN liteboss_later_control l ON l.name = c.name
WHERE c.name IN (SELECT value FROM json_each(CAST(@names AS TEXT)));

-- name: GetFirstControls :many
-- addition: GetControls, where there are only the first release's tables.
SELECT c.max_size, c.start_delay, c.key_window, c.max_wait, c.rate_count, c.rate_per, c.namespace, c.priority,
  c.encrypt, c.labelled, c.sealed, c.enforced, c.name,
  CAST(EXISTS (SELECT 1 FROM liteboss_window w WHERE w.name = c.name) AS BOOLEAN) AS held
FROM liteboss_control c WHERE c.name IN (SELECT value FROM json_each(CAST(@names AS TEXT)));

-- name: PutLaterControls :exec
-- addition: stores the rest of a queue's controls, after PutControls.
INSERT INTO liteboss_later_control (name, max_active, group_rate_count, group_rate_per, history, parked, stepped, watched)
SELECT
  c.name, CAST(@max_active AS INTEGER), CAST(@group_rate_count AS INTEGER), CAST(@group_rate_per AS INTEGER),
  CAST(@history AS INTEGER), CAST(@parked AS BOOLEAN), CAST(@stepped AS BOOLEAN), CAST(@watched AS BOOLEAN)
FROM liteboss_control c
WHERE c.name = @name
ON CONFLICT (name) DO UPDATE SET
  max_active = excluded.max_active, group_rate_count = excluded.group_rate_count, group_rate_per = excluded.group_rate_per,
  history = excluded.history, parked = excluded.parked, stepped = excluded.stepped, watched = excluded.watched;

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

-- name: GetStandings :many
-- addition: reads where jobs are, for their transitions.
SELECT id, state, retry_count, started_on FROM liteboss_job INDEXED BY liteboss_job_id
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: GetNamespace :many
-- addition: lists the queues at or under a path. The character after a slash is 0.
-- reach: control
SELECT name, priority FROM liteboss_control
WHERE namespace = CAST(@path AS TEXT) OR (namespace > CAST(@path AS TEXT) || '/' AND namespace < CAST(@path AS TEXT) || '0')
ORDER BY priority DESC, name;
