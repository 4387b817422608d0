-- name: NotifyQueue :one
-- plan: notifyQueue
-- rules: returns(notify_count), own-columns(notify_count)
-- differs: name, queue [a50ac6] SQLite has no NOTIFY, so other processes watch a counter.
UPDATE liteboss_queue SET notify_count = notify_count + 1 WHERE name = @name RETURNING notify_count;

-- name: QueuesWithJobs :many
-- engine: lists the queues that have queued jobs. It steps through the index from name to name, so an empty queue costs nothing.
-- reach: job
WITH RECURSIVE step(name) AS (
  SELECT CAST('' AS TEXT) AS name
  UNION ALL
  SELECT (SELECT j.name FROM liteboss_job j INDEXED BY liteboss_job_queued WHERE j.name > step.name AND j.state < 2 ORDER BY j.name LIMIT 1)
  FROM step WHERE step.name IS NOT NULL
)
SELECT CAST(step.name AS TEXT) AS name FROM step WHERE step.name > '' LIMIT CAST(@max_rows AS INTEGER);

-- name: ProbeQueues :many
-- engine: tells whether each queue's workers have reason to wake, now or later.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred)
-- differs: blocked, created_on, priority, queue, start_after [93b9e6] It asks whether a job is ready and when the next is due, not which one. The pause is returned for Go to test.
SELECT
  q.name,
  q.notify_count,
  CAST(q.paused_on IS NOT NULL AS BOOLEAN) AS paused,
  CAST(EXISTS (
    SELECT 1 FROM liteboss_job j WHERE j.name = q.name AND j.state < 2 AND j.blocked = 0 AND j.deferred = 0
  ) AS BOOLEAN) AS ready,
  CAST(COALESCE((
    SELECT j.start_after FROM liteboss_job j WHERE j.name = q.name AND j.deferred = 1 AND j.state < 2 ORDER BY j.start_after LIMIT 1
  ), 0) AS INTEGER) AS next_due,
  CAST(COALESCE((SELECT min(w.closes_on) FROM liteboss_window w WHERE w.name = q.name), 0) AS INTEGER) AS first_closing
FROM liteboss_queue q
WHERE q.name IN (SELECT value FROM json_each(CAST(@names AS TEXT)));

-- name: EndedJobs :many
-- addition: tells Await which of its jobs, by their places from 0, have finished or are gone.
SELECT CAST(wanted.key AS INTEGER) AS place
FROM json_each(CAST(@jobs AS TEXT)) AS wanted
WHERE NOT EXISTS (
  SELECT 1 FROM liteboss_job j INDEXED BY liteboss_job_id
  WHERE j.name = json_extract(wanted.value, '$[0]') AND j.id = json_extract(wanted.value, '$[1]') AND j.state < 3
);

-- name: TakeWriteLock :exec
-- engine: a write that changes nothing takes the lock for a caller's deferred transaction.
UPDATE liteboss_upkeep SET id = id WHERE id = 0;
