-- name: LatestFinished :many
-- addition: lists the jobs that last came to a final state.
SELECT j.id, j.completed_on FROM liteboss_job j INDEXED BY liteboss_job_finished
WHERE j.name = CAST(@name AS TEXT) AND j.state = CAST(@state AS INTEGER) AND j.completed_on IS NOT NULL
ORDER BY j.completed_on DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: LatestRetries :many
-- addition: lists the latest jobs whose attempt has failed, and that wait for another or are in it.
-- repeats: fetchNextJob
-- rules: integers, seq, own-columns(deferred), variants
-- differs: blocked, created_on, group_id, priority, queue, retry_count, start_after, started_on, state [e7d158] It only shares the order of the ready jobs, and fetches none.
-- No index has those, so it looks where they gather: among the active jobs, at the front of the ready ones, and at both ends of the deferred ones.
SELECT j.id, j.started_on
FROM (
  SELECT a.seq FROM liteboss_job a INDEXED BY liteboss_job_active WHERE a.name = CAST(@name AS TEXT) AND a.state = 2
  UNION
  SELECT front.seq FROM (
    SELECT r.seq FROM liteboss_job r INDEXED BY liteboss_job_queued
    WHERE r.name = CAST(@name AS TEXT) AND r.state < 2 AND r.blocked = 0 AND r.deferred = 0
    ORDER BY r.priority DESC, r.created_on
    LIMIT CAST(@depth AS INTEGER)
  ) AS front
  UNION
  SELECT soonest.seq FROM (
    SELECT d.seq FROM liteboss_job d INDEXED BY liteboss_job_deferred
    WHERE d.name = CAST(@name AS TEXT) AND d.deferred = 1 AND d.state < 2
    ORDER BY d.start_after
    LIMIT CAST(@depth AS INTEGER)
  ) AS soonest
  UNION
  SELECT furthest.seq FROM (
    SELECT d.seq FROM liteboss_job d INDEXED BY liteboss_job_deferred
    WHERE d.name = CAST(@name AS TEXT) AND d.deferred = 1 AND d.state < 2
    ORDER BY d.start_after DESC
    LIMIT CAST(@depth AS INTEGER)
  ) AS furthest
) AS queued
CROSS JOIN liteboss_job j
WHERE j.seq = queued.seq AND (j.state = 1 OR j.retry_count > 0) AND j.started_on IS NOT NULL
ORDER BY j.started_on DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: HeldKeys :many
-- addition: lists the jobs that hold a FIFO key and cannot run now, with the ready jobs behind each.
-- repeats: fetchNextJob
-- rules: integers, distinct-on
-- differs: created_on, id, singleton_key, state [d211a4] It counts the jobs that a key's holder keeps from a fetch, in no order.
SELECT h.id, h.singleton_key, h.state, count(*) AS waiting
FROM liteboss_job h INDEXED BY liteboss_job_i8
CROSS JOIN liteboss_job j INDEXED BY liteboss_job_fifo_heads
WHERE h.name = CAST(@name AS TEXT) AND h.policy = 'key_strict_fifo' AND (h.state = 2 OR h.state = 1 OR h.state = 5)
  AND (h.state = 5 OR (h.state = 1 AND h.start_after > CAST(@now AS INTEGER)))
  AND j.name = h.name AND j.singleton_key = h.singleton_key
  AND j.policy = 'key_strict_fifo' AND j.state < 2 AND j.blocked = 0 AND j.start_after <= CAST(@now AS INTEGER)
GROUP BY h.singleton_key;

-- name: KeysAreBusy :one
-- addition: tells whether every ready job waits for an active one of its key, under a policy that runs one at a time.
SELECT CAST(EXISTS (
  SELECT 1 FROM liteboss_job a INDEXED BY liteboss_job_active
  WHERE a.name = CAST(@name AS TEXT) AND a.state = 2 AND a.policy IN ('singleton', 'stately', 'key_strict_fifo')
) AND NOT EXISTS (
  SELECT 1 FROM liteboss_job j INDEXED BY liteboss_job_queued
  WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.start_after <= CAST(@now AS INTEGER)
    AND COALESCE(j.singleton_key, '') NOT IN (
      SELECT COALESCE(k.singleton_key, '') FROM liteboss_job k INDEXED BY liteboss_job_active WHERE k.name = CAST(@name AS TEXT) AND k.state = 2
    )
) AS BOOLEAN);

-- name: StrandedJobs :many
-- addition: lists, among the first blocked jobs, those that wait for more parents than can still complete.
SELECT j.id
FROM (
  SELECT s.seq FROM liteboss_job s INDEXED BY liteboss_job_queued
  WHERE s.name = CAST(@name AS TEXT) AND s.state < 2 AND s.blocked = 1
  LIMIT CAST(@depth AS INTEGER)
) AS blocked_job
CROSS JOIN liteboss_job j
WHERE j.seq = blocked_job.seq AND j.pending_dependencies > (
  SELECT count(*) FROM liteboss_job_dependency d
  CROSS JOIN liteboss_job b
  WHERE d.child_name = j.name AND d.child_id = j.id AND b.name = d.parent_name AND b.id = d.parent_id
    AND (b.state <= 2 OR (b.state = 3 AND b.blocking = 1))
);

-- name: IsStranded :one
-- addition: the same for one job.
SELECT CAST(j.pending_dependencies > (
  SELECT count(*) FROM liteboss_job_dependency d
  CROSS JOIN liteboss_job b
  WHERE d.child_name = j.name AND d.child_id = j.id AND b.name = d.parent_name AND b.id = d.parent_id
    AND (b.state <= 2 OR (b.state = 3 AND b.blocking = 1))
) AS BOOLEAN) FROM liteboss_job j
WHERE j.name = CAST(@name AS TEXT) AND j.id = CAST(@id AS TEXT) AND j.state < 2 AND j.blocked = 1;

-- name: GetLostParent :one
-- addition: finds a job's parent that has failed or been cancelled, or else one that is gone.
SELECT d.parent_name, d.parent_id, CAST(COALESCE(b.state, -1) AS INTEGER) AS state FROM liteboss_job_dependency d
LEFT JOIN liteboss_job b ON b.name = d.parent_name AND b.id = d.parent_id
WHERE d.child_name = CAST(@name AS TEXT) AND d.child_id = CAST(@id AS TEXT) AND (b.state IS NULL OR b.state > 3)
ORDER BY b.state DESC
LIMIT 1;

-- name: ActiveStarts :many
-- addition: counts a queue's active jobs by when they were claimed.
SELECT j.started_on, count(*) AS jobs FROM liteboss_job j INDEXED BY liteboss_job_active
WHERE j.name = CAST(@name AS TEXT) AND j.state = 2 AND j.started_on IS NOT NULL
GROUP BY j.started_on;

-- name: UnstoppedInstances :many
-- addition: lists the instances that have not stopped, and that still counted as live at some time.
-- reach: instance
SELECT i.id, i.started_on, i.heartbeat_on, i.heartbeat_seconds, i.workers,
  CAST(COALESCE(json_extract(i.config, '$.eager') = 1, 0) AS BOOLEAN) AS eager
FROM liteboss_instance i
WHERE i.stopped_on IS NULL AND i.heartbeat_on >= CAST(@since AS INTEGER) - i.heartbeat_seconds * 3 * 1000000;
