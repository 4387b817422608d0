-- name: NotifyQueue :exec
-- plan: notifyQueue
SELECT pg_notify(@channel::text, @name::text);

-- name: QueuesWithJobs :many
-- engine: lists the queues that have queued jobs. It steps through the index from name to name, so an empty queue costs nothing.
-- reach: job
-- The order is that of job_i11, so that no index with finished jobs can serve it.
WITH RECURSIVE step(name) AS (
  SELECT ''::text AS name
  UNION ALL
  SELECT (
    SELECT j.name FROM pgboss.job j WHERE j.name > step.name AND j.state < 'active' AND NOT j.blocked
    ORDER BY j.name, j.priority DESC, j.created_on
    LIMIT 1
  )
  FROM step WHERE step.name IS NOT NULL
)
SELECT step.name::text AS name FROM step WHERE step.name > '' LIMIT @max_rows::integer;

-- name: ProbeWindows :many
-- addition: tells when the first window closes, of each queue that has any.
-- reach: control
SELECT w.name, COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz AS at, f.closes_on
FROM pgboss.liteboss_control w,
  LATERAL (SELECT o.closes_on FROM pgboss.liteboss_window o WHERE o.name = w.name ORDER BY o.closes_on LIMIT 1) f
WHERE w.enforced;

-- name: ProbeQueues :many
-- engine: tells whether each queue's workers have reason to wake, now or later.
-- repeats: fetchNextJob
-- rules: row-by-row
-- differs: created_on, priority, start_after, state [efcbe5] It asks when the first job of each waiting state is due, and not which job is next.
-- differs: paused_on, queue [c9fc1a] The queue's own row is at hand, so a paused queue gives no row.
-- Each subquery reads one entry of job_i14.
SELECT
  q.name,
  COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz AS at,
  min((
    SELECT j.start_after FROM pgboss.job j
    WHERE j.name = q.name AND j.state = waiting.state AND j.state IN ('created', 'retry') AND NOT j.blocked
    ORDER BY j.start_after
    LIMIT 1
  ))::timestamptz AS first_start,
  min((
    SELECT j.start_after FROM pgboss.job j
    WHERE j.name = q.name AND j.state = waiting.state AND j.state IN ('created', 'retry') AND NOT j.blocked
      AND j.start_after > COALESCE(@now::timestamptz, pgboss.job_now())
    ORDER BY j.start_after
    LIMIT 1
  ))::timestamptz AS next_due
FROM pgboss.queue q, (SELECT 'created'::pgboss.job_state AS state UNION ALL SELECT 'retry') AS waiting
WHERE q.name = ANY(@names) AND q.paused_on IS NULL
GROUP BY q.name;

-- name: EndedJobs :many
-- addition: tells Await which of its jobs, by their places from 0, have finished or are gone. The OFFSET has each looked up by itself.
-- same-as: sqlite, except offset, place
SELECT (wanted.place - 1)::bigint AS place
FROM json_array_elements(sqlc.arg(jobs)::text::json) WITH ORDINALITY AS wanted (item, place)
WHERE NOT EXISTS (
  SELECT 1 FROM pgboss.job j WHERE j.name = wanted.item ->> 0 AND j.id = (wanted.item ->> 1)::uuid AND j.state < 'completed' OFFSET 0
);
