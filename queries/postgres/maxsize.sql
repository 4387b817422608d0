-- name: CountWaiting :one
-- addition: counts the jobs that maxSize limits.
SELECT count(*) FROM (
  SELECT 1 FROM pgboss.job WHERE name = @name AND state IN ('created', 'retry') LIMIT @enough::integer
) AS waiting;

-- name: SumIntake :one
-- addition: bounds the waiting jobs from above, by the last count and what has come since.
SELECT COALESCE(sum(jobs), 0)::bigint AS jobs,
  COALESCE(bool_or(counted AND at BETWEEN clock_timestamp() - interval '1 second' AND clock_timestamp()), false)::boolean AS fresh
FROM pgboss.liteboss_intake WHERE name = @name;

-- name: AddIntake :exec
-- addition: notes jobs that have joined the unfinished ones. It only inserts, and so waits for nobody.
INSERT INTO pgboss.liteboss_intake (name, jobs) SELECT c.name, sqlc.arg(jobs)::bigint FROM pgboss.liteboss_control c WHERE c.name = @name;

-- name: RecountIntake :one
-- addition: counts the waiting jobs, and starts the bound afresh. That includes the active ones, which may wait again.
WITH waiting AS (
  SELECT count(*) AS jobs FROM (
    SELECT 1 FROM pgboss.job j WHERE j.name = @name AND j.state IN ('created', 'retry') LIMIT @enough::integer
  ) AS few
), forgotten AS (
  DELETE FROM pgboss.liteboss_intake f WHERE f.name = @name
), noted AS (
  INSERT INTO pgboss.liteboss_intake (name, jobs, counted)
  SELECT @name, w.jobs + (SELECT count(*) FROM pgboss.job a WHERE a.name = @name AND a.state = 'active'), true FROM waiting w
)
SELECT waiting.jobs FROM waiting;

-- name: ForgetIntake :exec
-- addition: drops the rows that are too old to be part of a fresh bound.
DELETE FROM pgboss.liteboss_intake f WHERE f.name = @name AND f.id IN (
  SELECT o.id FROM pgboss.liteboss_intake o WHERE o.name = @name AND o.at < clock_timestamp() - interval '1 minute' FOR UPDATE SKIP LOCKED
);
