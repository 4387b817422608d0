-- name: PostponeJobs :many
-- addition: sends active jobs back to wait. With no started_on, the next claim counts no attempt.
-- Retention starts again at the new start. A flow's job may have been unblocked only after its keep_until.
-- Where stately has no room for a retry, the job is parked: it stays active. delays has microseconds by job id.
UPDATE pgboss.job j SET
  state = CASE WHEN j.policy = 'stately' AND (
    SELECT true FROM pgboss.job s
    WHERE s.name = @name AND s.policy = 'stately' AND s.state = 'retry' AND COALESCE(s.singleton_key, '') = COALESCE(j.singleton_key, '')
  ) THEN 'active' ELSE 'retry' END::pgboss.job_state,
  start_after = COALESCE(@now::timestamptz, clock_timestamp()) + (sqlc.arg(delays)::jsonb ->> j.id::text)::bigint * interval '1 microsecond',
  keep_until = COALESCE(@now::timestamptz, clock_timestamp()) + (sqlc.arg(delays)::jsonb ->> j.id::text)::bigint * interval '1 microsecond'
    + extract(epoch FROM j.keep_until - CASE WHEN j.keep_until > j.start_after THEN j.start_after ELSE j.created_on END) * interval '1 second',
  started_on = NULL, heartbeat_on = NULL, upsert_by_key = NULL
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state = 'active'
  AND (sqlc.arg(attempts)::jsonb ->> j.id::text IS NULL
    OR (j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
      AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz))
RETURNING j.id, j.state;

-- name: DelayRetries :exec
-- addition: follows FailJobs, for the jobs whose failure names the time of their retry.
-- With the test of the state, stale statistics can only lead to the retries, and not to the whole queue.
UPDATE pgboss.job j SET
  start_after = COALESCE(@now::timestamptz, clock_timestamp()) + (sqlc.arg(delays)::jsonb ->> j.id::text)::bigint * interval '1 microsecond',
  keep_until = COALESCE(@now::timestamptz, clock_timestamp()) + (sqlc.arg(delays)::jsonb ->> j.id::text)::bigint * interval '1 microsecond'
    + extract(epoch FROM j.keep_until - j.start_after) * interval '1 second'
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state = 'retry';

-- name: ParkedJobs :many
-- addition: lists a queue's parked jobs, in the order of a fetch.
-- same-as: sqlite
SELECT id, start_after FROM pgboss.job
WHERE name = @name AND state = 'active' AND started_on IS NULL
ORDER BY priority DESC, created_on;

-- name: ClaimParkedJob :execrows
-- addition: starts a parked job again.
UPDATE pgboss.job SET started_on = @now::timestamptz, heartbeat_on = @now::timestamptz
WHERE name = @name AND id = @id AND state = 'active' AND started_on IS NULL;

-- name: ParkedQueues :many
-- addition: lists the queues that may have a parked job.
-- same-as: sqlite
-- reach: later_control
SELECT name FROM pgboss.liteboss_later_control WHERE parked;
