-- name: ExtendWindows :many
-- addition: starts keys' open windows afresh.
UPDATE liteboss_window SET closes_on = @closes_on
WHERE id IN (
  SELECT w.id FROM liteboss_window w INDEXED BY liteboss_window_key
  WHERE w.name = CAST(@name AS TEXT) AND w.singleton_key IN (SELECT value FROM json_each(CAST(@keys AS TEXT))) AND w.closes_on > CAST(@now AS INTEGER)
)
RETURNING id, singleton_key;

-- name: OpenWindow :exec
-- addition: opens a key's window, for a copy.
INSERT INTO liteboss_window (id, name, singleton_key, closes_on) VALUES (@id, @name, @singleton_key, @closes_on) ON CONFLICT DO NOTHING;

-- name: OpenWindows :exec
-- addition: opens windows, from an object of each one's id and key.
INSERT INTO liteboss_window (id, name, singleton_key, closes_on)
SELECT opened.key, CAST(@name AS TEXT), opened.value, CAST(@closes_on AS INTEGER) FROM json_each(CAST(@windows AS TEXT)) AS opened;

-- name: AddHolds :exec
-- addition: puts jobs in windows, from an object of each one's id and window.
INSERT INTO liteboss_hold (name, job_id, window_id)
SELECT CAST(@name AS TEXT), job.key, job.value FROM json_each(CAST(@holds AS TEXT)) AS job;

-- name: BlockJobs :exec
-- addition: keeps a window's jobs from every fetch.
UPDATE liteboss_job SET blocked = 1 WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: FirstClosing :one
-- addition: when the first of a queue's windows closes.
SELECT closes_on FROM liteboss_window WHERE name = @name ORDER BY closes_on LIMIT 1;

-- name: ClosedHolds :many
-- addition: lists the windows that have closed, with their jobs. One whose jobs are gone comes once, with none.
SELECT w.id, h.job_id
FROM liteboss_window w
LEFT JOIN liteboss_hold h ON h.window_id = w.id
WHERE w.name = CAST(@name AS TEXT) AND w.closes_on > CAST(@since AS INTEGER) AND w.closes_on <= CAST(@now AS INTEGER)
ORDER BY w.closes_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: ClosedHoldsOf :many
-- addition: lists those of some jobs whose windows have closed.
SELECT w.id, h.job_id
FROM liteboss_hold h
CROSS JOIN liteboss_window w
WHERE h.name = CAST(@name AS TEXT) AND h.job_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND w.id = h.window_id AND w.closes_on <= CAST(@now AS INTEGER);

-- name: ReleaseJobs :exec
-- addition: makes held jobs due from the time that their window closed.
UPDATE liteboss_job SET
  blocked = 0,
  deferred = start_after > CAST(@now AS INTEGER),
  start_after = max(start_after, (
    SELECT w.closes_on FROM liteboss_hold h JOIN liteboss_window w ON w.id = h.window_id
    WHERE h.name = liteboss_job.name AND h.job_id = liteboss_job.id
  )),
  keep_until = (keep_until - start_after) + max(start_after, (
    SELECT w.closes_on FROM liteboss_hold h JOIN liteboss_window w ON w.id = h.window_id
    WHERE h.name = liteboss_job.name AND h.job_id = liteboss_job.id
  ))
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND blocked = 1;

-- name: DeleteHolds :exec
-- addition: takes jobs out of their windows.
DELETE FROM liteboss_hold WHERE name = CAST(@name AS TEXT) AND job_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: DeleteEmptyWindows :exec
-- addition: removes closed windows that hold no job.
DELETE FROM liteboss_window
WHERE id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND NOT EXISTS (SELECT 1 FROM liteboss_hold h WHERE h.window_id = liteboss_window.id);

-- name: IsHeld :one
-- addition: tells whether a job is in a window.
SELECT CAST(EXISTS (SELECT 1 FROM liteboss_hold WHERE name = CAST(@name AS TEXT) AND job_id = CAST(@id AS TEXT)) AS BOOLEAN);

-- name: FirstBlocked :many
-- addition: lists the blocked jobs that a fetch would take first, in one of the two runs of the index.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred), in-go(start_after)
-- in-go: queue/internal/sqlitestore/windows.go FirstBlocked
-- differs: blocked, pending_dependencies, queue [3882b7] It lists the jobs that only a window holds back, paused or not.
SELECT j.id, j.priority, j.created_on FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 1 AND j.deferred = CAST(@deferred AS BOOLEAN)
  AND j.start_after <= CAST(@start_by AS INTEGER) AND j.pending_dependencies = 0
ORDER BY j.priority DESC, j.created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: FirstReady :many
-- addition: lists the next jobs, with what may keep a fetch from taking them.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred, label)
-- differs: queue [9b8416] It only ranks the ready jobs against a window. The claim that follows tests for a pause.
SELECT j.priority, j.created_on, j.start_after, j.singleton_key, j.group_id,
  CAST(NOT EXISTS (
    SELECT 1 FROM json_each(CAST(@labels AS TEXT)) AS wanted
    WHERE NOT EXISTS (SELECT 1 FROM liteboss_label o WHERE o.seq = j.seq AND o.label = wanted.key AND o.value = wanted.value)
  ) AS BOOLEAN) AS labelled,
  CAST(CASE CAST(@policy AS TEXT)
    WHEN 'singleton' THEN EXISTS (
      SELECT 1 FROM liteboss_job a
      WHERE a.name = j.name AND a.policy = 'singleton' AND a.state = 2 AND COALESCE(a.singleton_key, '') = COALESCE(j.singleton_key, '')
    )
    WHEN 'stately' THEN EXISTS (
      SELECT 1 FROM liteboss_job s
      WHERE s.name = j.name AND s.policy = 'stately' AND s.state <= 2 AND s.state = 2 AND COALESCE(s.singleton_key, '') = COALESCE(j.singleton_key, '')
    )
    ELSE 0
  END AS BOOLEAN) AS key_busy,
  CAST(CASE WHEN CAST(@limits_groups AS BOOLEAN)
    THEN (SELECT count(*) FROM liteboss_job g WHERE g.name = j.name AND g.state = 2 AND g.group_id = j.group_id)
    ELSE 0
  END AS INTEGER) AS group_active
FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.deferred = 0 AND j.start_after <= CAST(@now AS INTEGER)
ORDER BY j.priority DESC, j.created_on
LIMIT CAST(@max_rows AS INTEGER);
