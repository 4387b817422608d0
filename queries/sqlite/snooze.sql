-- name: PostponeJobs :many
-- addition: sends active jobs back to wait. With no started_on, the next claim counts no attempt.
-- Retention starts again at the new start. A flow's job may have been unblocked only after its keep_until.
-- Where stately has no room for a retry, the job is parked: it stays active.
UPDATE liteboss_job SET
  start_after = CAST(@next_start_after AS INTEGER),
  deferred = CAST(@next_start_after AS INTEGER) > CAST(@now AS INTEGER),
  keep_until = CAST(@next_start_after AS INTEGER) + keep_until - CASE WHEN keep_until > start_after THEN start_after ELSE created_on END,
  started_on = NULL, heartbeat_on = NULL, upsert_by_key = 0,
  state = CASE WHEN policy = 'stately' AND EXISTS (
    SELECT 1 FROM liteboss_job s
    WHERE s.name = liteboss_job.name AND s.policy = 'stately' AND s.state <= 2 AND s.state = 1
      AND COALESCE(s.singleton_key, '') = COALESCE(liteboss_job.singleton_key, '')
  ) THEN 2 ELSE 1 END
WHERE liteboss_job.name = CAST(@name AS TEXT) AND liteboss_job.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND liteboss_job.state = 2
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL
    OR (liteboss_job.retry_count = sqlc.narg(attempt) AND liteboss_job.started_on <= CAST(@claimed_on AS INTEGER)))
RETURNING id, state;

-- name: ParkedJobs :many
-- addition: lists a queue's parked jobs, in the order of a fetch.
SELECT id, start_after FROM liteboss_job INDEXED BY liteboss_job_active
WHERE name = CAST(@name AS TEXT) AND state = 2 AND started_on IS NULL
ORDER BY priority DESC, created_on;

-- name: ClaimParkedJob :execrows
-- addition: starts a parked job again.
UPDATE liteboss_job SET started_on = CAST(@now AS INTEGER), heartbeat_on = CAST(@now AS INTEGER), deferred = 0
WHERE name = CAST(@name AS TEXT) AND id = @id AND state = 2 AND started_on IS NULL;

-- name: ParkedQueues :many
-- addition: lists the queues that may have a parked job.
-- reach: later_control
SELECT name FROM liteboss_later_control WHERE parked = 1;
