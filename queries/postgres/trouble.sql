-- name: LatestFinished :many
-- addition: lists the jobs that last completed or failed.
SELECT j.id, j.completed_on, j.state FROM pgboss.job j
WHERE j.name = @name AND j.completed_on IS NOT NULL AND j.state IN ('completed', 'failed')
ORDER BY j.completed_on DESC
LIMIT @max_rows::integer;

-- name: LatestRetries :many
-- addition: lists the latest jobs whose attempt has failed, and that wait for another or are in it.
SELECT j.id, j.started_on FROM pgboss.job j
WHERE j.name = @name AND j.state IN ('retry', 'active') AND (j.state = 'retry' OR j.retry_count > 0) AND j.started_on IS NOT NULL
ORDER BY j.started_on DESC
LIMIT @max_rows::integer;

-- name: HeldKeys :many
-- addition: lists the jobs that hold a FIFO key and cannot run now, with the ready jobs behind each.
-- repeats: fetchNextJob
-- rules: distinct-on
-- differs: created_on, id, singleton_key, start_after, state [983fc1] It counts the jobs that a key's holder keeps from a fetch, in no order.
SELECT h.id, h.singleton_key, h.state, behind.waiting
FROM pgboss.job h, LATERAL (
  SELECT count(*) AS waiting FROM pgboss.job j
  WHERE j.name = h.name AND j.singleton_key = h.singleton_key
    AND j.policy = 'key_strict_fifo' AND j.state < 'active' AND NOT j.blocked AND j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now())
) AS behind
WHERE h.name = @name AND h.policy = 'key_strict_fifo' AND h.state IN ('retry', 'failed')
  AND (h.state = 'failed' OR h.start_after > COALESCE(@now::timestamptz, pgboss.job_now())) AND behind.waiting > 0;

-- name: KeysAreBusy :one
-- addition: tells whether every ready job waits for an active one of its key, under a policy that runs one at a time.
SELECT (EXISTS (
  SELECT 1 FROM pgboss.job a WHERE a.name = @name AND a.state = 'active' AND a.policy IN ('singleton', 'stately', 'key_strict_fifo')
) AND NOT EXISTS (
  SELECT 1 FROM pgboss.job j
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked AND j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now())
    AND COALESCE(j.singleton_key, '') NOT IN (SELECT COALESCE(k.singleton_key, '') FROM pgboss.job k WHERE k.name = @name AND k.state = 'active')
))::boolean;

-- name: StrandedJobs :many
-- addition: lists, among the first blocked jobs, those that wait for more parents than can still complete.
-- Each state is read by itself, since only then does the index have its blocked jobs in order.
SELECT j.id
FROM (
  (
    SELECT s.name, s.id, s.pending_dependencies FROM pgboss.job s WHERE s.name = @name AND s.state = 'retry' AND s.blocked
    ORDER BY s.start_after LIMIT @depth::integer
  ) UNION ALL (
    SELECT s.name, s.id, s.pending_dependencies FROM pgboss.job s WHERE s.name = @name AND s.state = 'created' AND s.blocked
    ORDER BY s.start_after LIMIT @depth::integer
  )
  LIMIT @depth::integer
) AS j
WHERE j.pending_dependencies > (
  SELECT count(*) FROM pgboss.job_dependency d, LATERAL (
    SELECT p.state, p.blocking FROM pgboss.job p WHERE p.name = d.parent_name AND p.id = d.parent_id OFFSET 0
  ) AS parent
  WHERE d.child_name = j.name AND d.child_id = j.id AND (parent.state <= 'active' OR (parent.state = 'completed' AND parent.blocking))
);

-- name: IsStranded :one
-- addition: the same for one job.
SELECT (j.pending_dependencies > (
  SELECT count(*) FROM pgboss.job_dependency d, LATERAL (
    SELECT p.state, p.blocking FROM pgboss.job p WHERE p.name = d.parent_name AND p.id = d.parent_id OFFSET 0
  ) AS parent
  WHERE d.child_name = j.name AND d.child_id = j.id AND (parent.state <= 'active' OR (parent.state = 'completed' AND parent.blocking))
))::boolean FROM pgboss.job j
WHERE j.name = @name AND j.id = @id AND j.state < 'active' AND j.blocked;

-- name: GetLostParent :one
-- addition: finds a job's parent that has failed or been cancelled, or else one that is gone.
SELECT d.parent_name, d.parent_id, COALESCE(p.state::text, '')::text AS state FROM pgboss.job_dependency d
LEFT JOIN pgboss.job p ON p.name = d.parent_name AND p.id = d.parent_id
WHERE d.child_name = @name AND d.child_id = @id AND (p.state IS NULL OR p.state > 'completed')
ORDER BY p.state DESC NULLS LAST
LIMIT 1;

-- name: ActiveStarts :many
-- addition: counts a queue's active jobs by when they were claimed.
-- same-as: sqlite
SELECT j.started_on, count(*) AS jobs FROM pgboss.job j
WHERE j.name = @name AND j.state = 'active' AND j.started_on IS NOT NULL
GROUP BY j.started_on;

-- name: UnstoppedInstances :many
-- addition: lists the instances that have not stopped, and that still counted as live at some time.
-- reach: instance
SELECT i.id, i.started_on, i.heartbeat_on, i.heartbeat_seconds, i.workers,
  COALESCE(i.config ->> 'eager' = 'true', false)::boolean AS eager
FROM pgboss.instance i
WHERE i.stopped_on IS NULL AND i.heartbeat_on >= sqlc.arg(since)::timestamptz - i.heartbeat_seconds * 3 * interval '1 second';
