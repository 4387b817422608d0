-- name: NotifyQueue :one
-- plan: notifyQueue
-- rules: returns(notify_count), own-columns(notify_count)
-- differs: name, queue [a50ac6] SQLite has no NOTIFY, so other processes watch a counter.
UPDATE liteboss_queue SET notify_count = notify_count + 1 WHERE name = @name RETURNING notify_count;

-- name: ProbeQueue :one
-- engine: after another connection's commit, tells whether a queue's workers have reason to wake.
SELECT
  q.notify_count,
  CAST(q.paused_on IS NULL AND EXISTS (
    SELECT 1 FROM liteboss_job j WHERE j.name = q.name AND j.state < 2 AND j.blocked = 0 AND j.deferred = 0
  ) AS BOOLEAN) AS ready,
  CAST(COALESCE((SELECT min(w.closes_on) FROM liteboss_window w WHERE w.name = q.name), 0) AS INTEGER) AS first_closing
FROM liteboss_queue q
WHERE q.name = @name;

-- name: TakeWriteLock :exec
-- engine: a write that changes nothing takes the lock for a caller's deferred transaction.
UPDATE liteboss_upkeep SET id = id WHERE id = 0;
