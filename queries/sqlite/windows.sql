-- name: ExtendWindow :one
-- addition: starts a key's open window afresh.
UPDATE liteboss_window SET closes_on = @closes_on
WHERE name = @name AND singleton_key = @singleton_key AND closes_on > CAST(@now AS INTEGER)
RETURNING id;

-- name: OpenWindow :exec
-- addition: opens a key's window.
INSERT INTO liteboss_window (id, name, singleton_key, closes_on) VALUES (@id, @name, @singleton_key, @closes_on) ON CONFLICT DO NOTHING;

-- name: AddHolds :exec
-- addition: puts jobs in a window.
INSERT INTO liteboss_hold (name, job_id, window_id)
SELECT CAST(@name AS TEXT), job.value, CAST(@window_id AS TEXT) FROM json_each(CAST(@ids AS TEXT)) AS job;

-- name: BlockJobs :exec
-- addition: keeps a window's jobs from every fetch.
UPDATE liteboss_job SET blocked = 1 WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: FirstClosing :one
-- addition: when the first of a queue's windows closes.
SELECT closes_on FROM liteboss_window WHERE name = @name ORDER BY closes_on LIMIT 1;

-- name: ClosedHolds :many
-- addition: lists the windows that have closed, with their jobs. One whose jobs are gone comes once, with none.
SELECT w.id, w.closes_on, h.job_id
FROM liteboss_window w
LEFT JOIN liteboss_hold h ON h.window_id = w.id
WHERE w.name = @name AND w.closes_on <= CAST(@now AS INTEGER)
ORDER BY w.closes_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReleaseJob :exec
-- addition: makes a job due from the time that its window closed.
UPDATE liteboss_job SET
  blocked = 0,
  deferred = start_after > CAST(@now AS INTEGER),
  start_after = max(start_after, CAST(@closed_on AS INTEGER)),
  keep_until = max(start_after, CAST(@closed_on AS INTEGER)) + (keep_until - start_after)
WHERE name = CAST(@name AS TEXT) AND id = @id AND blocked = 1;

-- name: DeleteHold :exec
-- addition: takes a job out of its window.
DELETE FROM liteboss_hold WHERE name = @name AND job_id = @job_id;

-- name: DeleteEmptyWindows :exec
-- addition: removes closed windows that hold no job.
DELETE FROM liteboss_window
WHERE id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND NOT EXISTS (SELECT 1 FROM liteboss_hold h WHERE h.window_id = liteboss_window.id);
