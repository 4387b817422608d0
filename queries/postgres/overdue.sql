-- name: OverdueJobs :many
-- addition: finds the jobs that are past maxWait, apart from those whose key has no room for a failed job.
SELECT j.id, (CASE WHEN j.policy = 'key_strict_fifo' THEN j.singleton_key ELSE '' END)::text AS fifo_key
FROM pgboss.job j
WHERE j.name = @name AND (@every::boolean OR j.id = ANY(@ids)) AND j.state IN ('created', 'retry') AND NOT j.blocked
  AND j.start_after <= @due_by::timestamptz AND j.started_on IS NULL
  AND NOT EXISTS (
    SELECT 1 FROM pgboss.job k
    WHERE j.policy = 'key_strict_fifo' AND k.name = @name AND k.singleton_key = j.singleton_key AND k.id <> j.id
      AND k.policy = 'key_strict_fifo' AND k.state IN ('active', 'retry', 'failed')
  )
ORDER BY j.created_on, j.id
LIMIT @max_rows::integer
FOR UPDATE OF j SKIP LOCKED;
