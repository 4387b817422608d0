-- name: BeforeClaim :one
-- engine: when the first deferred job falls due, or the end of time, and in the same statement whether the queue has features.
SELECT
  CAST(COALESCE((
    SELECT j.start_after FROM liteboss_job j
    WHERE j.name = CAST(@name AS TEXT) AND j.deferred = 1 AND j.state < 2
    ORDER BY j.start_after
    LIMIT 1
  ), 9223372036854775807) AS INTEGER) AS next_due,
  CAST(EXISTS (SELECT 1 FROM liteboss_control c WHERE c.name = CAST(@name AS TEXT) AND c.enforced = 1) AS BOOLEAN) AS featured;

-- name: PromoteDueJobs :execrows
-- engine: moves deferred jobs that have fallen due to where NextJobs looks.
UPDATE liteboss_job SET deferred = 0
WHERE seq IN (
  SELECT d.seq FROM liteboss_job d
  WHERE d.name = CAST(@name AS TEXT) AND d.deferred = 1 AND d.state < 2
    AND d.start_after > CAST(@since AS INTEGER) AND d.start_after <= CAST(@now AS INTEGER)
  LIMIT CAST(@max_rows AS INTEGER)
);

-- name: NextDueAfter :one
-- engine: NextDue, of the jobs that have not fallen due.
SELECT start_after FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND deferred = 1 AND state < 2 AND start_after > CAST(@now AS INTEGER)
ORDER BY start_after
LIMIT 1;

-- name: DueJobsOfPriority :many
-- engine: the deferred jobs that have fallen due, in the order of a fetch, from a place to the end of its priority.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred)
-- differs: created_on, priority [72c86c] It goes on from a place within one priority.
-- differs: queue [9b8416] These jobs are only promoted. The claim that follows tests for a pause.
SELECT j.seq, j.priority, j.created_on FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.deferred = 1
  AND j.priority = CAST(@priority AS INTEGER) AND j.created_on >= CAST(@created_on AS INTEGER) AND j.start_after <= CAST(@now AS INTEGER)
ORDER BY j.created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: DueJobsBelowPriority :many
-- engine: those that follow.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred)
-- differs: priority [def2e5] It goes on below a priority.
-- differs: queue [9b8416] These jobs are only promoted. The claim that follows tests for a pause.
SELECT j.seq, j.priority, j.created_on FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.deferred = 1
  AND j.priority < CAST(@priority AS INTEGER) AND j.start_after <= CAST(@now AS INTEGER)
ORDER BY j.priority DESC, j.created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: PromoteJobs :exec
-- engine: PromoteDueJobs for some jobs.
UPDATE liteboss_job SET deferred = 0 WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));

-- name: IsDeferred :one
-- engine: tells whether a job has yet to be promoted.
SELECT CAST(EXISTS (SELECT 1 FROM liteboss_job WHERE seq = CAST(@seq AS INTEGER) AND deferred = 1 AND state < 2) AS BOOLEAN);
