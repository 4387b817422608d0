-- name: EndOfStretch :one
-- addition: finds the time that is some jobs before another.
SELECT j.created_on FROM pgboss.job j
WHERE j.name = @name AND j.created_on >= @since::timestamptz AND j.created_on < @before_created_on::timestamptz
ORDER BY j.created_on DESC
LIMIT 1 OFFSET @skipped::integer;

-- name: BrowseJobs :many
-- addition: lists the jobs that match a filter, newest first. The test of completed_on lets its index serve a final state.
SELECT j.id, j.created_on, j.state, j.blocking, j.dead_letter, j.source_name, j.source_id FROM pgboss.job j
WHERE j.name = @name AND j.created_on >= @since::timestamptz AND j.created_on <= @before_created_on::timestamptz
  AND (j.created_on, j.id) < (@before_created_on::timestamptz, @before_id::uuid)
  AND (sqlc.narg(ids)::text IS NULL OR j.id = ANY(sqlc.narg(ids)::text::uuid[]))
  AND (sqlc.narg(state)::text IS NULL OR j.state = sqlc.narg(state)::text::pgboss.job_state)
  AND (NOT @finished::boolean OR j.completed_on IS NOT NULL)
  AND (sqlc.narg(singleton_key)::text IS NULL OR j.singleton_key = sqlc.narg(singleton_key)::text)
  AND (sqlc.narg(group_id)::text IS NULL OR j.group_id = sqlc.narg(group_id)::text)
  AND (sqlc.narg(source_name)::text IS NULL OR j.source_name = sqlc.narg(source_name)::text)
  AND (NOT @queued::boolean OR j.state IN ('created', 'retry'))
  AND (NOT @only_blocked::boolean OR j.blocked)
  AND (NOT @only_deferred::boolean OR (NOT j.blocked AND j.start_after > COALESCE(@now::timestamptz, pgboss.job_now())))
  AND (NOT @only_postponed::boolean OR (j.state IN ('retry', 'active') AND j.started_on IS NULL))
  AND (NOT @only_stranded::boolean OR j.pending_dependencies > (
    SELECT count(*) FROM pgboss.job_dependency d, LATERAL (
      SELECT p.state, p.blocking FROM pgboss.job p WHERE p.name = d.parent_name AND p.id = d.parent_id OFFSET 0
    ) AS parent
    WHERE d.child_name = j.name AND d.child_id = j.id AND (parent.state <= 'active' OR (parent.state = 'completed' AND parent.blocking))
  ))
  AND (@fragment::text = '' OR strpos(lower(j.data::text COLLATE "C"), @fragment::text) > 0
    OR strpos(lower(j.output::text COLLATE "C"), @fragment::text) > 0 OR strpos(lower(j.source_output::text COLLATE "C"), @fragment::text) > 0)
ORDER BY j.created_on DESC, j.id DESC
LIMIT @max_rows::integer;

-- name: PeekAtJobs :many
-- addition: reads a few columns of some jobs, and their JSON unless that is over max_bytes. The OFFSET has each looked up by itself.
SELECT sized.id, sized.state, sized.blocking, sized.group_id, sized.source_root_id,
  (sized.size > @max_bytes::integer)::boolean AS cut,
  COALESCE(CASE WHEN sized.size <= @max_bytes::integer THEN sized.data::text END, '')::text AS data,
  COALESCE(CASE WHEN sized.size <= @max_bytes::integer THEN sized.output::text END, '')::text AS output,
  COALESCE(CASE WHEN sized.size <= @max_bytes::integer THEN sized.source_output::text END, '')::text AS source_output
FROM unnest((SELECT sqlc.arg(ids)::text)::uuid[]) AS wanted (id), LATERAL (
  SELECT j.id, j.state, j.blocking, j.group_id, j.source_root_id, j.data, j.output, j.source_output,
    COALESCE(octet_length(j.data::text), 0) + COALESCE(octet_length(j.output::text), 0) + COALESCE(octet_length(j.source_output::text), 0) AS size
  FROM pgboss.job j WHERE j.name = @name AND j.id = wanted.id OFFSET 0
) AS sized;

-- name: QueuesWithJob :many
-- addition: lists the queues that have a job with an id. The OFFSET has each queue looked at by itself.
-- reach: queue
SELECT q.name FROM pgboss.queue q, LATERAL (SELECT 1 FROM pgboss.job j WHERE j.name = q.name AND j.id = @id OFFSET 0) AS own
ORDER BY q.name;

-- name: CountStates :one
-- addition: counts a queue's jobs in the states that Sample does not.
SELECT
  (SELECT count(*) FROM pgboss.job j WHERE j.name = @name AND j.state = 'retry') AS retry,
  count(*) FILTER (WHERE f.state = 'completed') AS completed,
  count(*) FILTER (WHERE f.state = 'cancelled') AS cancelled,
  count(*) FILTER (WHERE f.state = 'failed') AS failed
FROM pgboss.job f
WHERE f.name = @name AND f.completed_on IS NOT NULL;

-- name: BlockedChildren :many
-- addition: lists the queued jobs that one of some jobs blocks.
SELECT child.child_name AS name, child.child_id AS id FROM (
  SELECT DISTINCT d.child_name, d.child_id FROM pgboss.job_dependency d WHERE d.parent_name = @name AND d.parent_id = ANY(sqlc.arg(ids)::text::uuid[])
) AS child, LATERAL (
  SELECT j.state, j.blocked FROM pgboss.job j WHERE j.name = child.child_name AND j.id = child.child_id OFFSET 0
) AS own
WHERE own.state < 'active' AND own.blocked;

-- name: GetJobInTheWay :one
-- addition: finds a job for which a unique index keeps another from moving to a state.
-- reach: <> id
SELECT k.id, k.state FROM pgboss.job j, pgboss.job k
WHERE j.name = @name AND j.id = @id
  AND k.name = j.name AND k.id <> j.id AND COALESCE(k.singleton_key, '') = COALESCE(j.singleton_key, '')
  AND ((k.policy = 'exclusive' AND k.state <= 'active')
    OR (k.singleton_on = j.singleton_on AND k.state <> 'cancelled')
    OR (k.state = sqlc.arg(state)::text::pgboss.job_state
      AND (k.policy = 'stately' OR (k.state = 'created' AND (k.policy = 'short' OR (k.upsert_by_key AND j.upsert_by_key))))))
LIMIT 1;
