-- An OFFSET has each job or watch looked up by itself, whatever the planner believes of the tables.

-- name: AddWatches :exec
-- addition: has a job wait for the ends of some of a queue's jobs.
INSERT INTO pgboss.liteboss_watch (name, job_id, waiter_name, waiter_id, step, job_created_on, waiter_created_on, counted)
SELECT
  @name::text, n.id, @waiter_name::text, @waiter_id::uuid, @step::text, own.created_on,
  (SELECT waiter.created_on FROM pgboss.job waiter WHERE waiter.name = @waiter_name::text AND waiter.id = @waiter_id::uuid), false
FROM unnest(sqlc.arg(ids)::text::uuid[]) AS n (id),
  LATERAL (SELECT j.created_on FROM pgboss.job j WHERE j.name = @name::text AND j.id = n.id OFFSET 0) AS own
ON CONFLICT (name, job_id, waiter_name, waiter_id, step) DO UPDATE SET
  job_created_on = excluded.job_created_on, waiter_created_on = excluded.waiter_created_on, counted = false;

-- name: WatchesOnJobs :many
-- addition: locks the watches on some jobs and reads them, with where those stand.
SELECT own.name, own.job_id, own.waiter_name, own.waiter_id, own.step, own.counted,
  COALESCE(standing.state::text, '')::text AS state, COALESCE(standing.blocking, false)::boolean AS blocking,
  ((own.waiter_created_on >= (
    SELECT waiter.created_on FROM pgboss.job waiter WHERE waiter.name = own.waiter_name AND waiter.id = own.waiter_id
  )) IS TRUE)::boolean AS has_waiter
FROM unnest(sqlc.arg(ids)::text::uuid[]) AS n (id)
CROSS JOIN LATERAL (
  SELECT w.name, w.job_id, w.waiter_name, w.waiter_id, w.step, w.counted, w.job_created_on, w.waiter_created_on FROM pgboss.liteboss_watch w
  WHERE w.name = @name::text AND w.job_id = n.id OFFSET 0 FOR UPDATE
) AS own
LEFT JOIN LATERAL (
  SELECT j.state, j.blocking, j.created_on FROM pgboss.job j WHERE j.name = @name::text AND j.id = n.id OFFSET 0
) AS standing ON standing.created_on <= own.job_created_on;

-- name: WatchesOfWaiters :many
-- addition: lists the watches that some jobs keep.
-- same-as: sqlite
-- reach: watch
SELECT w.name, w.job_id, w.waiter_name, w.waiter_id, w.step FROM pgboss.liteboss_watch w
WHERE w.waiter_name = @name AND w.waiter_id = ANY(@ids);

-- name: WatchedJobs :many
-- addition: lists a queue's jobs that are waited for.
-- same-as: sqlite
SELECT DISTINCT job_id FROM pgboss.liteboss_watch WHERE name = @name;

-- name: StaleWatches :many
-- addition: lists the watches of a queue's jobs that an end, a cancel or a deletion has gone past, with where their waiters stand.
-- reach: watch
SELECT w.name, w.job_id, w.waiter_name, w.waiter_id, w.step, COALESCE(waiter.state::text, '')::text AS state, COALESCE(waiter.blocked, false)::boolean AS blocked
FROM pgboss.liteboss_watch w
LEFT JOIN LATERAL (
  SELECT o.state, o.blocked, o.created_on FROM pgboss.job o WHERE o.name = @name::text AND o.id = w.waiter_id OFFSET 0
) AS waiter ON waiter.created_on <= w.waiter_created_on
WHERE w.waiter_name = @name::text AND (
  waiter.state IS NULL OR CASE WHEN w.step = '' THEN NOT waiter.blocked ELSE waiter.state = 'cancelled' END
  OR (
    SELECT j.created_on <= w.job_created_on AND (j.state < 'completed' OR (w.counted AND j.state > 'completed'))
    FROM pgboss.job j WHERE j.name = w.name AND j.id = w.job_id
  ) IS NOT TRUE
)
LIMIT @max_rows::integer;

-- name: DeleteWatches :exec
-- addition: ends watches.
DELETE FROM pgboss.liteboss_watch d WHERE d.ctid = ANY(ARRAY(
  SELECT own.ctid
  FROM json_to_recordset(sqlc.arg(watches)::text::json) AS n (name text, job_id uuid, waiter_name text, waiter_id uuid, step text), LATERAL (
    SELECT w.ctid, w.waiter_name, w.waiter_id, w.step FROM pgboss.liteboss_watch w WHERE w.name = n.name AND w.job_id = n.job_id OFFSET 0
  ) AS own
  WHERE own.waiter_name = n.waiter_name AND own.waiter_id = n.waiter_id AND own.step = n.step
));

-- name: SetWatchCounted :exec
-- addition: notes that a flow's parent has been counted off.
-- same-as: sqlite
UPDATE pgboss.liteboss_watch SET counted = true
WHERE name = @name AND job_id = @job_id AND waiter_name = @waiter_name AND waiter_id = @waiter_id AND step = @step;

-- name: CountChildren :many
-- addition: adds to a gather's counts, and ends it with its last child.
UPDATE pgboss.liteboss_step SET
  completed = completed + @completed::integer, failed = failed + @failed::integer,
  cancelled = cancelled + @cancelled::integer, dropped = dropped + @dropped::integer,
  ended_on = CASE WHEN completed + failed + cancelled + dropped + @ended::integer >= children THEN COALESCE(@now::timestamptz, clock_timestamp()) END
WHERE name = @name AND job_id = @job_id AND scope = 3 AND step = @step AND ended_on IS NULL
RETURNING ended_on;

-- name: CountOffParents :exec
-- addition: UnblockChildren for one child, whose parents need not have completed.
UPDATE pgboss.job j SET
  pending_dependencies = GREATEST(j.pending_dependencies - @parents::integer, 0),
  blocked = j.pending_dependencies > @parents::integer,
  start_after = CASE WHEN j.pending_dependencies > @parents::integer THEN j.start_after
    ELSE GREATEST(j.start_after, COALESCE(@now::timestamptz, pgboss.job_now())) END
WHERE j.name = @name AND j.id = @id AND j.blocked;
