-- An OFFSET has each job or record looked up by itself, whatever the planner believes of the tables. A list in a subquery
-- looks the same at any length, so that a prepared statement settles on one plan.

-- name: PutRecords :many
-- addition: stores records, unless they have ended or their jobs are not active under their claims. A signal needs no claim.
-- The lock keeps a claim from ending between the test and the commit.
INSERT INTO pgboss.liteboss_step AS r (
  name, job_id, scope, step, job_created_on, number, kind, started_on, due_on, ended_on,
  children, completed, failed, cancelled, dropped, sealed, output
)
SELECT
  @name::text, n.job_id, n.scope, n.step, own.created_on, n.number, n.kind, n.started_on, n.due_on, n.ended_on,
  n.children, 0, 0, 0, n.dropped, n.sealed, n.output
FROM json_to_recordset(sqlc.arg(records)::text::json) AS n (
    job_id uuid, attempt integer, claimed_on timestamptz, scope integer, step text, number integer, kind text,
    started_on timestamptz, due_on timestamptz, ended_on timestamptz, children integer, dropped integer, sealed boolean, output text
  ),
  LATERAL (
    SELECT j.created_on, j.state, j.retry_count, j.started_on FROM pgboss.job j WHERE j.name = @name::text AND j.id = n.job_id
    OFFSET 0 FOR NO KEY UPDATE
  ) AS own
WHERE n.attempt IS NULL OR (own.state = 'active' AND own.retry_count = n.attempt AND own.started_on <= n.claimed_on)
ON CONFLICT (name, job_id, scope, step) DO UPDATE SET
  job_created_on = excluded.job_created_on, number = excluded.number, kind = excluded.kind,
  started_on = excluded.started_on, due_on = excluded.due_on, ended_on = excluded.ended_on, children = excluded.children,
  completed = 0, failed = 0, cancelled = 0, dropped = excluded.dropped, sealed = excluded.sealed, output = excluded.output
WHERE r.ended_on IS NULL OR r.job_created_on < excluded.job_created_on
RETURNING r.job_id, r.scope, r.step;

-- name: GetRecords :many
-- addition: reads records.
SELECT own.* FROM json_to_recordset(sqlc.arg(keys)::text::json) AS n (job_id uuid, scope integer, step text), LATERAL (
  SELECT r.name, r.job_id, r.scope, r.step, r.job_created_on, r.number, r.kind, r.started_on, r.due_on, r.ended_on,
    r.children, r.completed, r.failed, r.cancelled, r.dropped, r.sealed, r.output
  FROM pgboss.liteboss_step r WHERE r.name = @name::text AND r.job_id = n.job_id AND r.scope = n.scope AND r.step = n.step OFFSET 0
) AS own
WHERE own.job_created_on >= (SELECT j.created_on FROM pgboss.job j WHERE j.name = @name::text AND j.id = own.job_id);

-- name: FirstScopes :many
-- addition: lists the two lowest scopes among each of some jobs' records.
SELECT own.job_id, own.scope FROM unnest((SELECT sqlc.arg(ids)::text)::uuid[]) AS n (id), LATERAL (
  SELECT r.job_id, r.scope FROM pgboss.liteboss_step r WHERE r.name = @name::text AND r.job_id = n.id ORDER BY r.scope LIMIT 2
) AS own;

-- name: ListSteps :many
-- addition: lists a job's steps after a number, without the outputs that are larger than max_bytes.
SELECT r.step, r.number, r.kind, r.started_on, r.due_on, r.ended_on, r.children, r.completed, r.failed, r.cancelled, r.dropped, r.sealed,
  COALESCE(CASE WHEN octet_length(r.output) <= @max_bytes::integer THEN r.output END, '')::text AS output,
  COALESCE(octet_length(r.output), 0)::integer AS size
FROM pgboss.liteboss_step r
WHERE r.name = @name AND r.job_id = @job_id AND r.scope = 3 AND r.number > @after::integer
  AND r.job_created_on >= (SELECT j.created_on FROM pgboss.job j WHERE j.name = @name AND j.id = @job_id)
ORDER BY r.number
LIMIT @max_rows::integer;

-- name: DeleteRecords :exec
-- addition: deletes some jobs' records: those of a range of scopes.
-- same-as: sqlite
DELETE FROM pgboss.liteboss_step
WHERE name = @name AND job_id = ANY(@ids) AND scope >= @first_scope::integer AND scope <= @last_scope::integer;

-- name: RecordedJobs :many
-- addition: lists the jobs that have records, after one. It has a row for each record, with whether that has lost its job.
-- reach: step
SELECT r.name, r.job_id, ((r.job_created_on >= (SELECT j.created_on FROM pgboss.job j WHERE j.name = r.name AND j.id = r.job_id)) IS NOT TRUE)::boolean AS gone
FROM pgboss.liteboss_step r
WHERE (r.name, r.job_id) > (@after_name::text, @after_id::uuid)
ORDER BY r.name, r.job_id
LIMIT @max_rows::integer;

-- name: DeleteStaleRecords :exec
-- addition: deletes those of some jobs' records whose job is gone.
DELETE FROM pgboss.liteboss_step r
WHERE r.name = @name AND r.job_id = ANY(@ids)
  AND (r.job_created_on >= (SELECT j.created_on FROM pgboss.job j WHERE j.name = @name AND j.id = r.job_id)) IS NOT TRUE;

-- name: UsesOfSteps :one
-- addition: tells whether a queue has a job with records, one that waits for another, and one that is waited for.
-- same-as: sqlite
-- reach: watch
SELECT
  EXISTS (SELECT 1 FROM pgboss.liteboss_step r WHERE r.name = @name::text) AS records,
  EXISTS (SELECT 1 FROM pgboss.liteboss_watch w WHERE w.waiter_name = @name::text) AS waiters,
  EXISTS (SELECT 1 FROM pgboss.liteboss_watch o WHERE o.name = @name::text) AS watches;

-- name: WakeJobs :execrows
-- addition: has those of some jobs that are suspended fall due now, even if they have been cancelled, since any process may resume them.
UPDATE pgboss.job j SET
  start_after = COALESCE(@now::timestamptz, pgboss.job_now()),
  keep_until = COALESCE(@now::timestamptz, pgboss.job_now()) + extract(epoch FROM j.keep_until - j.start_after) * interval '1 second'
WHERE j.name = @name AND j.id = ANY(@ids) AND (
  SELECT j.started_on IS NULL AND j.start_after > COALESCE(@now::timestamptz, pgboss.job_now())
  FROM pgboss.liteboss_step r
  WHERE r.name = @name AND r.job_id = j.id AND r.scope = 2 AND r.step = '' AND r.job_created_on >= j.created_on
);

-- name: UnsuspendedJobsByKey :many
-- addition: lists, oldest first, the queued jobs of a key that are not suspended.
-- same-as: sqlite
SELECT j.id FROM pgboss.job j
WHERE j.name = @name AND j.state < 'active' AND j.singleton_key = @singleton_key::text
  AND NOT EXISTS (SELECT 1 FROM pgboss.liteboss_step r WHERE r.name = j.name AND r.job_id = j.id AND r.scope = 2 AND r.job_created_on >= j.created_on)
ORDER BY j.created_on;
