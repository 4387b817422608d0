-- name: ExtendWindows :many
-- addition: starts keys' open windows afresh.
-- The lists in this file go through a subquery, which hides their length. With old statistics, the planner would read a
-- whole queue rather than look up a thousand rows.
UPDATE pgboss.liteboss_window w SET closes_on = @closes_on
FROM (
  SELECT o.id, o.closes_on FROM pgboss.liteboss_window o
  WHERE o.name = @name AND o.singleton_key = ANY(ARRAY(SELECT unnest(sqlc.arg(keys)::text::text[]))) AND o.closes_on > @now::timestamptz
) AS was
WHERE w.id = was.id AND w.closes_on > @now::timestamptz
RETURNING w.id, w.singleton_key, (w.closes_on < was.closes_on)::boolean AS sooner;

-- name: OpenWindows :exec
-- addition: opens windows, from an object of each one's id and key.
-- same-as: sqlite
INSERT INTO pgboss.liteboss_window (id, name, singleton_key, closes_on)
SELECT opened.key::uuid, @name::text, opened.value, @closes_on::timestamptz FROM json_each_text(sqlc.arg(windows)::text::json) AS opened;

-- name: HoldJobs :exec
-- addition: puts jobs in windows, and keeps them from every fetch. A deleted job may have left a hold under the id.
-- holds is an object of each job's id and window.
WITH held AS (
  UPDATE pgboss.job j SET blocked = true WHERE j.name = @name AND j.id = ANY(ARRAY(SELECT unnest(sqlc.arg(ids)::text::uuid[]))) RETURNING j.name, j.id
)
INSERT INTO pgboss.liteboss_hold (name, job_id, window_id)
SELECT held.name, held.id, (sqlc.arg(holds)::text::jsonb ->> held.id::text)::uuid FROM held
ON CONFLICT (name, job_id) DO UPDATE SET window_id = excluded.window_id;

-- name: FirstClosing :one
-- addition: when the first of a queue's windows closes.
-- same-as: sqlite
SELECT closes_on FROM pgboss.liteboss_window WHERE name = @name ORDER BY closes_on LIMIT 1;

-- name: LockClosedWindows :many
-- addition: takes the windows that have closed, unless a sender or another fetch has them.
SELECT id FROM pgboss.liteboss_window
WHERE name = @name AND closes_on > @since::timestamptz AND closes_on <= @now::timestamptz
ORDER BY closes_on
LIMIT @max_rows::integer
FOR UPDATE SKIP LOCKED;

-- name: LockClosedWindowsOf :many
-- addition: the same for the windows of some jobs.
SELECT w.id FROM pgboss.liteboss_window w
WHERE w.id = ANY(ARRAY(SELECT h.window_id FROM pgboss.liteboss_hold h WHERE h.name = @name AND h.job_id = ANY(ARRAY(SELECT unnest(sqlc.arg(ids)::text::uuid[])))))
  AND w.closes_on <= @now::timestamptz
FOR UPDATE SKIP LOCKED;

-- name: HeldJobs :many
-- addition: lists some of the jobs in windows.
SELECT job_id FROM pgboss.liteboss_hold WHERE window_id = ANY(ARRAY(SELECT unnest(sqlc.arg(window_ids)::text::uuid[])))
ORDER BY window_id
LIMIT @max_rows::integer;

-- name: ReleaseJobs :many
-- addition: makes those of some jobs that are in the given windows due, from the time that theirs closed.
-- IS TRUE makes the windows a hashed filter, where a join might read all their jobs.
WITH freed AS (
  DELETE FROM pgboss.liteboss_hold h
  WHERE h.name = @name AND h.job_id = ANY(ARRAY(SELECT unnest(sqlc.arg(ids)::text::uuid[])))
    AND (h.window_id IN (SELECT unnest(sqlc.arg(windows)::text::uuid[]))) IS TRUE
  RETURNING h.job_id, (SELECT w.closes_on FROM pgboss.liteboss_window w WHERE w.id = h.window_id) AS closes_on
), closed AS MATERIALIZED (
  SELECT jsonb_object_agg(freed.job_id, freed.closes_on) AS by_job FROM freed
), unblocked AS (
  UPDATE pgboss.job j SET
    blocked = false,
    start_after = GREATEST(j.start_after, ((SELECT by_job FROM closed) ->> j.id::text)::timestamptz),
    keep_until = GREATEST(j.start_after, ((SELECT by_job FROM closed) ->> j.id::text)::timestamptz)
      + extract(epoch FROM j.keep_until - j.start_after) * interval '1 second'
  WHERE j.name = @name AND j.id = ANY(ARRAY(SELECT freed.job_id FROM freed)) AND j.blocked AND j.pending_dependencies = 0
)
SELECT freed.job_id FROM freed;

-- name: DeleteEmptyWindows :exec
-- addition: removes closed windows that hold no job.
DELETE FROM pgboss.liteboss_window w
WHERE w.id = ANY(ARRAY(SELECT unnest(sqlc.arg(ids)::text::uuid[]))) AND (SELECT h.job_id FROM pgboss.liteboss_hold h WHERE h.window_id = w.id LIMIT 1) IS NULL;

-- name: IsHeld :one
-- addition: tells whether a job is in a window.
-- same-as: sqlite
SELECT EXISTS (SELECT 1 FROM pgboss.liteboss_hold WHERE name = @name AND job_id = @id);

-- name: FirstBlocked :many
-- addition: lists the blocked jobs that a fetch would take first.
-- repeats: fetchNextJob
-- same-as: sqlite
-- rules: in-go(start_after)
-- in-go: queue/postgres/windows.go FirstBlocked
-- differs: blocked, pending_dependencies, queue [3882b7] It lists the jobs that only a window holds back, paused or not.
SELECT j.id, j.priority, j.created_on FROM pgboss.job j
WHERE j.name = @name AND j.state IN ('created', 'retry') AND j.blocked AND j.start_after <= @start_by::timestamptz AND j.pending_dependencies = 0
ORDER BY j.priority DESC, j.created_on
LIMIT @max_rows::integer;

-- name: FirstReady :many
-- addition: lists the next jobs, with what may keep a fetch from taking them.
-- repeats: fetchNextJob
-- same-as: sqlite, except job_id, name
-- rules: own-columns(label)
-- differs: queue [9b8416] It only ranks the ready jobs against a window. The claim that follows tests for a pause.
SELECT j.priority, j.created_on, j.start_after, j.singleton_key, j.group_id,
  (NOT EXISTS (
    SELECT 1 FROM jsonb_each_text(NULLIF(sqlc.arg(labels)::text, 'null')::jsonb) AS wanted
    WHERE NOT EXISTS (
      SELECT 1 FROM pgboss.liteboss_label o WHERE o.name = @name AND o.job_id = j.id AND o.label = wanted.key AND o.value = wanted.value
    )
  ))::boolean AS labelled,
  (CASE @policy::text
    WHEN 'singleton' THEN EXISTS (
      SELECT 1 FROM pgboss.job a
      WHERE a.name = @name AND a.policy = 'singleton' AND a.state = 'active' AND COALESCE(a.singleton_key, '') = COALESCE(j.singleton_key, '')
    )
    WHEN 'stately' THEN EXISTS (
      SELECT 1 FROM pgboss.job s
      WHERE s.name = @name AND s.policy = 'stately' AND s.state = 'active' AND COALESCE(s.singleton_key, '') = COALESCE(j.singleton_key, '')
    )
    ELSE false
  END)::boolean AS key_busy,
  (CASE WHEN @limits_groups::boolean
    THEN (SELECT count(*) FROM pgboss.job g WHERE g.name = @name AND g.state = 'active' AND g.group_id = j.group_id)
    ELSE 0
  END)::bigint AS group_active
FROM pgboss.job j
WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked AND j.start_after <= @now::timestamptz
ORDER BY j.priority DESC, j.created_on
LIMIT @max_rows::integer;
