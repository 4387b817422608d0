-- name: AddRuns :many
-- addition: adds a run to the history of each of some jobs, with the output that the job now has if the run gave one.
-- The OFFSET has each job looked up by itself.
INSERT INTO pgboss.liteboss_run (name, job_id, number, retry_count, outcome, started_on, ended_on, instance, output)
SELECT
  @name::text, n.id, 1 + COALESCE((SELECT max(r.number) FROM pgboss.liteboss_run r WHERE r.name = @name::text AND r.job_id = n.id), 0),
  own.retry_count, n.outcome, n.started_on, GREATEST(COALESCE(@now::timestamptz, clock_timestamp()), own.created_on), n.instance,
  CASE WHEN n.has_output THEN own.output END
FROM json_to_recordset(sqlc.arg(runs)::text::json) AS n (id uuid, outcome text, started_on timestamptz, instance text, has_output boolean),
  LATERAL (SELECT j.retry_count, j.created_on, j.output FROM pgboss.job j WHERE j.name = @name::text AND j.id = n.id OFFSET 0) AS own
RETURNING job_id, number;

-- name: TrimRuns :exec
-- addition: deletes jobs' runs up to their numbers, which are an object by job id.
DELETE FROM pgboss.liteboss_run
WHERE name = @name AND job_id = ANY(@ids) AND number <= (sqlc.arg(numbers)::jsonb ->> job_id::text)::bigint;

-- name: GetRuns :many
-- addition: reads, after a number, those that are among a job's latest runs.
SELECT r.number, r.retry_count, r.outcome, r.started_on, r.ended_on, r.instance, r.output
FROM pgboss.liteboss_run r
WHERE r.name = @name AND r.job_id = @id AND r.number > @after::bigint
  AND r.number > (SELECT max(n.number) FROM pgboss.liteboss_run n WHERE n.name = @name AND n.job_id = @id) - @keep::bigint
  AND r.ended_on >= (SELECT j.created_on FROM pgboss.job j WHERE j.name = @name AND j.id = @id)
ORDER BY r.number
LIMIT @max_rows::integer;

-- name: DeleteRuns :exec
-- addition: deletes the histories of some of a queue's jobs, or of every one.
DELETE FROM pgboss.liteboss_run WHERE name = @name AND (@every::boolean OR job_id = ANY(@ids));

-- name: SweepRuns :one
-- addition: deletes, among the next runs after a job, those whose job is gone. It returns the last job that it looked at.
-- reach: run
WITH batch AS MATERIALIZED (
  SELECT DISTINCT r.name, r.job_id FROM pgboss.liteboss_run r
  WHERE (r.name, r.job_id) > (@after_name::text, @after_id::uuid)
  ORDER BY r.name, r.job_id
  LIMIT @max_rows::integer
), swept AS (
  DELETE FROM pgboss.liteboss_run d WHERE d.ctid = ANY(ARRAY(
    SELECT own.ctid FROM batch b, LATERAL (
      SELECT o.ctid, o.ended_on FROM pgboss.liteboss_run o WHERE o.name = b.name AND o.job_id = b.job_id OFFSET 0
    ) AS own
    WHERE (own.ended_on >= (SELECT j.created_on FROM pgboss.job j WHERE j.name = b.name AND j.id = b.job_id)) IS NOT TRUE
  ))
)
SELECT batch.name, batch.job_id AS id FROM batch ORDER BY batch.name DESC, batch.job_id DESC LIMIT 1;
