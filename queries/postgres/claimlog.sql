-- name: LogClaim :exec
-- addition: notes which instance has claimed some jobs.
-- same-as: sqlite
INSERT INTO pgboss.liteboss_claim (name, started_on, first_id, instance, tied, job_ids)
VALUES (@name, @started_on, @first_id, @instance, @tied, @job_ids)
ON CONFLICT (name, started_on, first_id) DO UPDATE SET instance = excluded.instance, tied = excluded.tied, job_ids = excluded.job_ids;

-- name: GetClaimsAt :many
-- addition: reads a queue's entries of one instant.
-- same-as: sqlite
SELECT name, started_on, instance, job_ids FROM pgboss.liteboss_claim WHERE name = @name AND started_on = @started_on;

-- name: GetTiedClaims :many
-- addition: reads the entries that are tied to an instance, and may still have an active job.
-- reach: claim, claim
SELECT c.name, c.started_on, c.instance, c.job_ids FROM pgboss.liteboss_claim c
WHERE c.instance = @instance AND c.tied AND c.started_on IN (
  SELECT j.started_on FROM pgboss.job j
  WHERE j.state = 'active' AND j.name = ANY(ARRAY(SELECT DISTINCT o.name FROM pgboss.liteboss_claim o))
);

-- name: PruneClaimsOfQueue :exec
-- addition: deletes a queue's entries that have no active job.
-- same-as: sqlite
DELETE FROM pgboss.liteboss_claim c WHERE c.name = @name AND c.started_on NOT IN (
  SELECT j.started_on FROM pgboss.job j WHERE j.name = @name AND j.state = 'active' AND j.started_on IS NOT NULL
);

-- name: PruneClaimsOfInstance :exec
-- addition: deletes an instance's entries that have no active job.
-- reach: claim, claim
DELETE FROM pgboss.liteboss_claim c WHERE c.instance = @instance AND c.started_on NOT IN (
  SELECT j.started_on FROM pgboss.job j
  WHERE j.state = 'active' AND j.started_on IS NOT NULL AND j.name = ANY(ARRAY(SELECT DISTINCT o.name FROM pgboss.liteboss_claim o))
);
