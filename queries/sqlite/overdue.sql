-- name: SetAsideJobs :exec
-- addition: takes jobs that are past maxWait out of the way of fetches, until the supervisor fails them.
UPDATE liteboss_job SET deferred = 2 WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));

-- name: BringBackJobs :exec
-- addition: undoes SetAsideJobs when maxWait changes.
UPDATE liteboss_job SET deferred = 0
WHERE seq IN (
  SELECT j.seq FROM liteboss_job j INDEXED BY liteboss_job_queued
  WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked IN (0, 1) AND j.deferred = 2
);

-- name: OverdueJobs :many
-- addition: finds the jobs that are past maxWait, apart from those whose key has no room for a failed job.
-- repeats: fetchNextJob
-- rules: integers, seq, in-go(start_after)
-- in-go: queue/internal/sqlitestore/overdue.go OverdueJobs
-- differs: created_on, id, policy, priority, queue, started_on [578f38] MaxWait takes the jobs that never started, oldest first, paused or not. Each job's own policy says whether its key can be held.
-- differs: state [ca5c54] A retry with no start has been snoozed, and so is never overdue.
-- reach: <> seq
SELECT j.id, CAST(CASE WHEN j.policy = 'key_strict_fifo' THEN j.singleton_key ELSE '' END AS TEXT) AS fifo_key
FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0
  AND j.start_after <= CAST(@due_by AS INTEGER) AND j.started_on IS NULL AND j.state = 0
  AND NOT EXISTS (
    SELECT 1 FROM liteboss_job k
    WHERE j.policy = 'key_strict_fifo' AND k.name = j.name AND k.singleton_key = j.singleton_key AND k.seq <> j.seq
      AND k.policy = 'key_strict_fifo' AND (k.state = 2 OR k.state = 1 OR k.state = 5)
  )
ORDER BY j.created_on, j.id
LIMIT CAST(@max_rows AS INTEGER);

-- name: StillOverdueJobs :many
-- addition: reads again, under the write lock, the jobs that OverdueJobs found on a reader.
-- repeats: fetchNextJob
-- rules: integers, seq, row-by-row, in-go(start_after)
-- in-go: queue/internal/sqlitestore/overdue.go OverdueJobs
-- differs: created_on, id, policy, priority, queue, started_on [578f38] As in OverdueJobs.
-- differs: state [ca5c54] A retry with no start has been snoozed, and so is never overdue.
-- reach: <> seq
SELECT j.id, CAST(CASE WHEN j.policy = 'key_strict_fifo' THEN j.singleton_key ELSE '' END AS TEXT) AS fifo_key
FROM liteboss_job j INDEXED BY liteboss_job_id
WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND j.state < 2 AND j.blocked = 0
  AND j.start_after <= CAST(@due_by AS INTEGER) AND j.started_on IS NULL AND j.state = 0
  AND NOT EXISTS (
    SELECT 1 FROM liteboss_job k
    WHERE j.policy = 'key_strict_fifo' AND k.name = j.name AND k.singleton_key = j.singleton_key AND k.seq <> j.seq
      AND k.policy = 'key_strict_fifo' AND (k.state = 2 OR k.state = 1 OR k.state = 5)
  )
ORDER BY j.created_on, j.id;
