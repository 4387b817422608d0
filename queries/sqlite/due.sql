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
  WHERE d.name = CAST(@name AS TEXT) AND d.deferred = 1 AND d.state < 2 AND d.start_after <= CAST(@now AS INTEGER)
  LIMIT CAST(@max_rows AS INTEGER)
);
