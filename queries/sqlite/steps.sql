-- name: PutRecord :execrows
-- addition: stores a record, unless it has ended or its job is not active under the claim. A signal needs no claim.
INSERT INTO liteboss_step (
  name, job_id, scope, step, job_created_on, number, kind, started_on, due_on, ended_on,
  children, completed, failed, cancelled, dropped, sealed, output
)
SELECT
  j.name, j.id, CAST(@scope AS INTEGER), CAST(@step AS TEXT), j.created_on, CAST(@number AS INTEGER), CAST(@kind AS TEXT),
  CAST(@started_on AS INTEGER), CAST(sqlc.narg(due_on) AS INTEGER), CAST(sqlc.narg(ended_on) AS INTEGER),
  CAST(@children AS INTEGER), 0, 0, 0, CAST(@dropped AS INTEGER), CAST(@sealed AS BOOLEAN), CAST(sqlc.narg(output) AS TEXT)
FROM liteboss_job j
WHERE j.name = CAST(@name AS TEXT) AND j.id = @job_id AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL
  OR (j.state = 2 AND j.retry_count = sqlc.narg(attempt) AND j.started_on <= CAST(@claimed_on AS INTEGER)))
ON CONFLICT (name, job_id, scope, step) DO UPDATE SET
  job_created_on = excluded.job_created_on, number = excluded.number, kind = excluded.kind,
  started_on = excluded.started_on, due_on = excluded.due_on, ended_on = excluded.ended_on, children = excluded.children,
  completed = 0, failed = 0, cancelled = 0, dropped = excluded.dropped, sealed = excluded.sealed, output = excluded.output
WHERE liteboss_step.ended_on IS NULL OR liteboss_step.job_created_on < excluded.job_created_on;

-- name: GetRecords :many
-- addition: reads records, by an array of their job ids, scopes and names.
SELECT r.* FROM json_each(CAST(@keys AS TEXT)) AS wanted
CROSS JOIN liteboss_step r
WHERE r.name = CAST(@name AS TEXT) AND r.job_id = json_extract(wanted.value, '$[0]')
  AND r.scope = json_extract(wanted.value, '$[1]') AND r.step = json_extract(wanted.value, '$[2]')
  AND r.job_created_on >= (SELECT j.created_on FROM liteboss_job j WHERE j.name = r.name AND j.id = r.job_id);

-- name: FirstScopes :many
-- addition: lists the two lowest scopes among a job's records.
SELECT r.scope FROM liteboss_step r
WHERE r.name = CAST(@name AS TEXT) AND r.job_id = @job_id
ORDER BY r.scope
LIMIT 2;

-- name: ListSteps :many
-- addition: lists a job's steps after a number, without the outputs that are larger than max_bytes.
SELECT r.step, r.number, r.kind, r.started_on, r.due_on, r.ended_on, r.children, r.completed, r.failed, r.cancelled, r.dropped, r.sealed,
  CAST(COALESCE(CASE WHEN octet_length(r.output) <= CAST(@max_bytes AS INTEGER) THEN r.output END, '') AS TEXT) AS output,
  CAST(COALESCE(octet_length(r.output), 0) AS INTEGER) AS size
FROM liteboss_step r
WHERE r.name = CAST(@name AS TEXT) AND r.job_id = CAST(@job_id AS TEXT) AND r.scope = 3 AND r.number > CAST(@after AS INTEGER)
  AND r.job_created_on >= (SELECT j.created_on FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.id = CAST(@job_id AS TEXT))
ORDER BY r.number
LIMIT CAST(@max_rows AS INTEGER);

-- name: DeleteRecords :exec
-- addition: deletes some jobs' records: those of a range of scopes.
DELETE FROM liteboss_step
WHERE name = CAST(@name AS TEXT) AND job_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND scope >= CAST(@first_scope AS INTEGER) AND scope <= CAST(@last_scope AS INTEGER);

-- name: RecordedJobs :many
-- addition: lists the jobs that have records, after one. It has a row for each record, with whether that has lost its job.
-- reach: step
SELECT r.name, r.job_id, CAST(NOT EXISTS (
  SELECT 1 FROM liteboss_job j WHERE j.name = r.name AND j.id = r.job_id AND j.created_on <= r.job_created_on
) AS BOOLEAN) AS gone
FROM liteboss_step r
WHERE (r.name, r.job_id) > (CAST(@after_name AS TEXT), CAST(@after_id AS TEXT))
ORDER BY r.name, r.job_id
LIMIT CAST(@max_rows AS INTEGER);

-- name: DeleteStaleRecords :exec
-- addition: deletes those of some jobs' records whose job is gone.
DELETE FROM liteboss_step
WHERE liteboss_step.name = CAST(@name AS TEXT) AND liteboss_step.job_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND NOT EXISTS (
    SELECT 1 FROM liteboss_job j WHERE j.name = liteboss_step.name AND j.id = liteboss_step.job_id AND j.created_on <= liteboss_step.job_created_on
  );

-- name: UsesOfSteps :one
-- addition: tells whether a queue has a job with records, one that waits for another, and one that is waited for.
-- reach: watch
SELECT
  CAST(EXISTS (SELECT 1 FROM liteboss_step r WHERE r.name = CAST(@name AS TEXT)) AS BOOLEAN) AS records,
  CAST(EXISTS (SELECT 1 FROM liteboss_watch w WHERE w.waiter_name = CAST(@name AS TEXT)) AS BOOLEAN) AS waiters,
  CAST(EXISTS (SELECT 1 FROM liteboss_watch o WHERE o.name = CAST(@name AS TEXT)) AS BOOLEAN) AS watches;

-- name: WakeJobs :execrows
-- addition: has those of some jobs that are suspended fall due now, even if they have been cancelled, since any process may resume them.
UPDATE liteboss_job SET start_after = CAST(@now AS INTEGER), deferred = 0, keep_until = CAST(@now AS INTEGER) + (keep_until - start_after)
WHERE liteboss_job.name = CAST(@name AS TEXT) AND liteboss_job.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND liteboss_job.started_on IS NULL AND liteboss_job.start_after > CAST(@now AS INTEGER)
  AND EXISTS (
    SELECT 1 FROM liteboss_step r
    WHERE r.name = liteboss_job.name AND r.job_id = liteboss_job.id AND r.scope = 2 AND r.job_created_on >= liteboss_job.created_on
  );

-- name: UnsuspendedJobsByKey :many
-- addition: lists, oldest first, the queued jobs of a key that are not suspended.
SELECT j.id FROM liteboss_job j
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.singleton_key = CAST(@singleton_key AS TEXT)
  AND NOT EXISTS (SELECT 1 FROM liteboss_step r WHERE r.name = j.name AND r.job_id = j.id AND r.scope = 2 AND r.job_created_on >= j.created_on)
ORDER BY j.created_on;
