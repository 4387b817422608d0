-- name: OverdueJobs :many
-- addition: finds the jobs that are past maxWait, apart from those whose key has no room for a failed job.
-- repeats: fetchNextJob
-- rules: in-go(start_after)
-- in-go: queue/postgres/overdue.go OverdueJobs
-- differs: created_on, id, priority, queue, started_on [a867fe] MaxWait takes the jobs that never started, oldest first, paused or not. A scalar subquery finds the job that holds a FIFO key.
-- differs: state [ca5c54] A retry with no start has been snoozed, and so is never overdue.
-- A scalar subquery is a probe of the key's index, whatever the planner believes of the table.
SELECT j.id, (CASE WHEN j.policy = 'key_strict_fifo' THEN j.singleton_key ELSE '' END)::text AS fifo_key
FROM pgboss.job j
WHERE j.name = @name AND j.state = 'created' AND NOT j.blocked
  AND j.start_after <= @due_by::timestamptz AND j.started_on IS NULL
  AND (j.policy IS DISTINCT FROM 'key_strict_fifo' OR j.id = COALESCE((
    SELECT k.id FROM pgboss.job k
    WHERE k.name = @name AND k.singleton_key = j.singleton_key AND k.policy = 'key_strict_fifo' AND k.state IN ('active', 'retry', 'failed')
  ), j.id))
ORDER BY j.created_on, j.id
LIMIT @max_rows::integer;

-- name: StillOverdueJobs :many
-- addition: reads again, and locks, the jobs that OverdueJobs found.
-- repeats: fetchNextJob
-- rules: row-by-row, in-go(start_after)
-- in-go: queue/postgres/overdue.go OverdueJobs
-- differs: created_on, id, job, policy, priority, queue, started_on [7e8f3a] As in OverdueJobs.
-- differs: state [ca5c54] A retry with no start has been snoozed, and so is never overdue.
-- They are found by id alone, so that no index of all the queued jobs is read instead.
WITH listed AS MATERIALIZED (
  SELECT l.id, l.state, l.blocked, l.start_after, l.started_on, l.created_on, l.policy, l.singleton_key FROM pgboss.job l
  WHERE l.name = @name AND l.id = ANY(ARRAY(SELECT unnest(sqlc.arg(ids)::text::uuid[])))
  FOR UPDATE SKIP LOCKED
)
SELECT j.id, (CASE WHEN j.policy = 'key_strict_fifo' THEN j.singleton_key ELSE '' END)::text AS fifo_key
FROM listed j
WHERE j.state = 'created' AND NOT j.blocked AND j.start_after <= @due_by::timestamptz AND j.started_on IS NULL
  AND (j.policy IS DISTINCT FROM 'key_strict_fifo' OR j.id = COALESCE((
    SELECT k.id FROM pgboss.job k
    WHERE k.name = @name AND k.singleton_key = j.singleton_key AND k.policy = 'key_strict_fifo' AND k.state IN ('active', 'retry', 'failed')
  ), j.id))
ORDER BY j.created_on, j.id;
