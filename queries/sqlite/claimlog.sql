-- name: LogClaim :exec
-- addition: notes which instance has claimed some jobs.
INSERT INTO liteboss_claim (name, started_on, first_id, instance, tied, job_ids)
VALUES (@name, @started_on, @first_id, @instance, @tied, @job_ids)
ON CONFLICT (name, started_on, first_id) DO UPDATE SET instance = excluded.instance, tied = excluded.tied, job_ids = excluded.job_ids;

-- name: GetClaimsAt :many
-- addition: reads a queue's entries of one instant.
SELECT name, started_on, instance, job_ids FROM liteboss_claim WHERE name = @name AND started_on = @started_on;

-- name: GetTiedClaims :many
-- addition: reads the entries that are tied to an instance, and may still have an active job.
-- reach: claim, claim
SELECT c.name, c.started_on, c.instance, c.job_ids FROM liteboss_claim c
WHERE c.instance = @instance AND c.tied = 1 AND c.started_on IN (
  SELECT j.started_on FROM liteboss_job j INDEXED BY liteboss_job_active
  WHERE j.state = 2 AND j.name IN (SELECT o.name FROM liteboss_claim o)
);

-- name: PruneClaimsOfQueue :exec
-- addition: deletes a queue's entries that have no active job.
DELETE FROM liteboss_claim WHERE liteboss_claim.name = CAST(@name AS TEXT) AND liteboss_claim.started_on NOT IN (
  SELECT j.started_on FROM liteboss_job j INDEXED BY liteboss_job_active
  WHERE j.name = CAST(@name AS TEXT) AND j.state = 2 AND j.started_on IS NOT NULL
);

-- name: PruneClaimsOfInstance :exec
-- addition: deletes an instance's entries that have no active job.
-- reach: claim, claim
DELETE FROM liteboss_claim WHERE liteboss_claim.instance = CAST(@instance AS TEXT) AND liteboss_claim.started_on NOT IN (
  SELECT j.started_on FROM liteboss_job j INDEXED BY liteboss_job_active
  WHERE j.state = 2 AND j.started_on IS NOT NULL AND j.name IN (SELECT o.name FROM liteboss_claim o)
);
