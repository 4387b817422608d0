-- name: NotifyQueue :exec
-- plan: notifyQueue
SELECT pg_notify(@channel::text, @name::text);

-- name: ProbeQueues :many
-- engine: tells whether each queue's workers have reason to wake, now or later.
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
