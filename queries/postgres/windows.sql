-- name: ExtendWindow :one
-- addition: starts a key's open window afresh.
UPDATE pgboss.liteboss_window w SET closes_on = @closes_on
FROM pgboss.liteboss_window was
WHERE w.name = @name AND w.singleton_key = @singleton_key AND w.closes_on > @now::timestamptz AND was.id = w.id
RETURNING w.id, (w.closes_on < was.closes_on)::boolean AS sooner;

-- name: OpenWindow :exec
-- addition: opens a key's window.
INSERT INTO pgboss.liteboss_window (id, name, singleton_key, closes_on) VALUES (@id, @name, @singleton_key, @closes_on);

-- name: HoldJobs :exec
-- addition: puts jobs in a window, and keeps them from every fetch. A deleted job may have left a hold under the id.
WITH held AS (
  UPDATE pgboss.job j SET blocked = true WHERE j.name = @name AND j.id = ANY(@ids) RETURNING j.name, j.id
)
INSERT INTO pgboss.liteboss_hold (name, job_id, window_id)
SELECT held.name, held.id, @window_id::uuid FROM held
ON CONFLICT (name, job_id) DO UPDATE SET window_id = excluded.window_id;

-- name: FirstClosing :one
-- addition: when the first of a queue's windows closes.
SELECT closes_on FROM pgboss.liteboss_window WHERE name = @name ORDER BY closes_on LIMIT 1;

-- name: LockClosedWindows :many
-- addition: takes the windows that have closed, unless a sender or another fetch has them.
SELECT id FROM pgboss.liteboss_window
WHERE name = @name AND closes_on <= @now::timestamptz
ORDER BY closes_on
LIMIT @max_rows::integer
FOR UPDATE SKIP LOCKED;

-- name: ReleaseJobs :one
-- addition: makes jobs due from the time that their window closed.
WITH freed AS (
  DELETE FROM pgboss.liteboss_hold h
  WHERE h.name = @name AND h.job_id IN (
    SELECT b.job_id FROM pgboss.liteboss_hold b WHERE b.window_id = ANY(@window_ids) LIMIT @max_rows::integer
  )
  RETURNING h.job_id, h.window_id
), unblocked AS (
  UPDATE pgboss.job j SET
    blocked = false,
    start_after = GREATEST(j.start_after, w.closes_on),
    keep_until = GREATEST(j.start_after, w.closes_on) + extract(epoch FROM j.keep_until - j.start_after) * interval '1 second'
  FROM freed, pgboss.liteboss_window w
  WHERE j.name = @name AND j.id = freed.job_id AND w.id = freed.window_id AND j.blocked AND j.pending_dependencies = 0
)
SELECT count(*) FROM freed;

-- name: DeleteWindows :exec
-- addition: removes closed windows once their jobs are released.
DELETE FROM pgboss.liteboss_window WHERE id = ANY(@ids);
