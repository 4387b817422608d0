-- name: TimedOutJobs :many
-- plan: failJobsByTimeout
-- rules: returns(id, name)
-- differs: lock [7e4c50] The lock keeps the job as it is until FailJobs. One that another transaction is settling is left to it.
SELECT name, id FROM pgboss.job
WHERE state = 'active' AND name = ANY(@names)
  AND started_on + expire_seconds * interval '1 second' < COALESCE(@now::timestamptz, pgboss.job_now())
LIMIT @max_rows::integer
FOR UPDATE SKIP LOCKED;

-- name: SilentJobs :many
-- plan: failJobsByHeartbeat
-- rules: returns(id, name)
-- differs: lock [7e4c50] The lock keeps the job as it is until FailJobs. One that another transaction is settling is left to it.
SELECT name, id FROM pgboss.job
WHERE state = 'active' AND name = ANY(@names) AND heartbeat_seconds IS NOT NULL
  AND heartbeat_on + heartbeat_seconds * interval '1 second' < COALESCE(@now::timestamptz, pgboss.job_now())
LIMIT @max_rows::integer
FOR UPDATE SKIP LOCKED;

-- name: FailJobs :many
-- plan: failJobsById, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs, failJobsByTimeout, failJobsByHeartbeat
-- rules: returns(dead_letter, id, state), row-by-row, variants, in-go(id, output)
-- in-go: queue/postgres/fail.go failJobs
-- differs: heartbeat_on, heartbeat_seconds, started_on [635175] TimedOutJobs and SilentJobs make these tests, and hold the rows that pass.
-- differs: output [967271] Go binds the output of an expiry.
-- differs: retry_count [7576fe] An expiry binds no attempts, which turns the fence off.
-- ours: claims: The tokens of claims.
-- fenced is set if every job has an attempt. Stale statistics can then only lead to the active jobs, and not to the whole queue.
-- An UPDATE cannot skip a row that a policy has no room for, so the jobs are taken out and put back: as planned
-- where they fit, and as failed where they do not. Attempts, claims, outputs and dead letters' ids are objects by job id.
WITH taken AS (
  DELETE FROM pgboss.job j
  WHERE j.name = @name AND j.id = ANY(@ids) AND j.state < 'completed' AND (NOT @fenced::boolean OR j.state = 'active')
    AND (sqlc.arg(attempts)::jsonb ->> j.id::text IS NULL
      OR (j.state = 'active' AND j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
        AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz))
  RETURNING j.*
), fitted AS (
  INSERT INTO pgboss.job (
    state, completed_on, start_after, keep_until, output,
    id, name, priority, data, policy, retry_limit, retry_count, retry_delay, retry_backoff, retry_delay_max, expire_seconds,
    deletion_seconds, heartbeat_seconds, singleton_key, singleton_on, group_id, group_tier, created_on, started_on, dead_letter,
    blocked, blocking, pending_dependencies, source_name, source_id, source_created_on, source_retry_count, source_output,
    source_root_id, trace_context
  )
  SELECT
    (CASE WHEN @terminal::boolean THEN 'failed'
      ELSE CASE WHEN retry_count < retry_limit THEN 'retry' ELSE 'failed' END END)::pgboss.job_state,
    CASE WHEN @terminal::boolean THEN COALESCE(@now::timestamptz, pgboss.job_now())
      ELSE CASE WHEN retry_count < retry_limit THEN NULL ELSE COALESCE(@now::timestamptz, pgboss.job_now()) END END,
    planned.start,
    planned.start + extract(epoch FROM keep_until - start_after) * interval '1 second',
    COALESCE(sqlc.arg(outputs)::jsonb -> id::text, sqlc.narg(output)::jsonb),
    id, name, priority, data, policy, retry_limit, retry_count, retry_delay, retry_backoff, retry_delay_max, expire_seconds,
    deletion_seconds, heartbeat_seconds, singleton_key, singleton_on, group_id, group_tier, created_on, started_on, dead_letter,
    blocked, blocking, pending_dependencies, source_name, source_id, source_created_on, source_retry_count, source_output,
    source_root_id, trace_context
  FROM taken, LATERAL (
    SELECT CASE
      WHEN retry_count = retry_limit THEN start_after
      WHEN NOT retry_backoff THEN COALESCE(@now::timestamptz, pgboss.job_now()) + retry_delay * interval '1 second'
      ELSE COALESCE(@now::timestamptz, pgboss.job_now())
        + LEAST(retry_delay_max, GREATEST(retry_delay, 1) * (doubled.half + doubled.half * random())) * interval '1 second'
    END AS start
    FROM (SELECT 2 ^ LEAST(16, retry_count + 1) / 2 AS half) AS doubled
  ) AS planned
  ON CONFLICT DO NOTHING
  RETURNING *
), crowded_out AS (
  INSERT INTO pgboss.job (
    state, completed_on, start_after, keep_until, output,
    id, name, priority, data, policy, retry_limit, retry_count, retry_delay, retry_backoff, retry_delay_max, expire_seconds,
    deletion_seconds, heartbeat_seconds, singleton_key, singleton_on, group_id, group_tier, created_on, started_on, dead_letter,
    blocked, blocking, pending_dependencies, source_name, source_id, source_created_on, source_retry_count, source_output,
    source_root_id, trace_context
  )
  SELECT
    'failed', COALESCE(@now::timestamptz, pgboss.job_now()), start_after, keep_until,
    COALESCE(sqlc.arg(outputs)::jsonb -> id::text, sqlc.narg(output)::jsonb),
    id, name, priority, data, policy, retry_limit, retry_count, retry_delay, retry_backoff, retry_delay_max, expire_seconds,
    deletion_seconds, heartbeat_seconds, singleton_key, singleton_on, group_id, group_tier, created_on, started_on, dead_letter,
    blocked, blocking, pending_dependencies, source_name, source_id, source_created_on, source_retry_count, source_output,
    source_root_id, trace_context
  FROM taken
  WHERE taken.id NOT IN (SELECT fitted.id FROM fitted)
  RETURNING *
), put_back AS (
  SELECT * FROM fitted UNION ALL SELECT * FROM crowded_out
), dead_letters AS (
  INSERT INTO pgboss.job (
    id, name, priority, data, retry_limit, retry_backoff, retry_delay, start_after, created_on, keep_until,
    deletion_seconds, expire_seconds, singleton_key, group_id, group_tier, heartbeat_seconds,
    source_name, source_id, source_created_on, source_retry_count, source_output, source_root_id, trace_context
  )
  SELECT
    (sqlc.arg(letter_ids)::jsonb ->> p.id::text)::uuid, p.dead_letter, p.priority, p.data, q.retry_limit, q.retry_backoff, q.retry_delay,
    COALESCE(@now::timestamptz, pgboss.job_now()), COALESCE(@now::timestamptz, pgboss.job_now()),
    COALESCE(@now::timestamptz, pgboss.job_now()) + q.retention_seconds * interval '1 second',
    q.deletion_seconds, q.expire_seconds, p.singleton_key, p.group_id, p.group_tier, q.heartbeat_seconds,
    p.name, p.id, p.created_on, p.retry_count, p.output, COALESCE(p.source_root_id, p.id), p.trace_context
  FROM put_back p
  JOIN pgboss.queue q ON q.name = p.dead_letter
  WHERE p.state = 'failed'
)
SELECT put_back.id, put_back.state, put_back.dead_letter FROM put_back;
