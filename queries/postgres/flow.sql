-- name: InsertDependencies :exec
-- plan: insertDependencies
INSERT INTO pgboss.job_dependency (child_name, child_id, parent_name, parent_id)
SELECT d.child_name, d.child_id, d.parent_name, d.parent_id
FROM json_to_recordset(sqlc.arg(dependencies)::text::json) AS d (child_name text, child_id uuid, parent_name text, parent_id uuid)
ON CONFLICT DO NOTHING;

-- name: GetDependencies :many
-- plan: getDependencies
SELECT parent_name AS name, parent_id AS id FROM pgboss.job_dependency
WHERE child_name = @name AND child_id = @id AND (parent_name, parent_id) > (@after_name::text, @after_id::uuid)
ORDER BY parent_name, parent_id
LIMIT @max_rows::integer;

-- name: GetDependents :many
-- plan: getDependents
SELECT child_name AS name, child_id AS id FROM pgboss.job_dependency
WHERE parent_name = @name AND parent_id = @id AND (child_name, child_id) > (@after_name::text, @after_id::uuid)
ORDER BY child_name, child_id
LIMIT @max_rows::integer;

-- name: CompletedParents :many
-- plan: resolveFlowJobs
-- rules: returns(id, name), in-go(limit)
-- in-go: queue/postgres/flow.go ResolveFlows
SELECT name, id FROM pgboss.job
WHERE blocking AND state = 'completed' AND name = ANY(@names)
ORDER BY name, id
LIMIT @max_rows::integer
FOR UPDATE SKIP LOCKED;

-- name: UnblockChildren :many
-- plan: resolveFlowJobs
-- rules: returns(name), row-by-row
-- The children are locked in order first, since two passes may share some.
UPDATE pgboss.job j SET
  pending_dependencies = GREATEST(j.pending_dependencies - child.parents, 0),
  blocked = GREATEST(j.pending_dependencies - child.parents, 0) > 0,
  start_after = CASE WHEN GREATEST(j.pending_dependencies - child.parents, 0) = 0
    THEN GREATEST(j.start_after, COALESCE(@now::timestamptz, pgboss.job_now())) ELSE j.start_after END
FROM (
  SELECT c.name, c.id, done.parents
  FROM pgboss.job c
  JOIN (
    SELECT d.child_name, d.child_id, count(*) AS parents
    FROM pgboss.job_dependency d
    WHERE d.parent_name = @parent_name AND d.parent_id = ANY(@parent_ids)
    GROUP BY d.child_name, d.child_id
  ) AS done ON c.name = done.child_name AND c.id = done.child_id
  WHERE c.blocked
  ORDER BY c.name, c.id
  FOR UPDATE OF c
) AS child
WHERE j.name = child.name AND j.id = child.id
RETURNING j.name;

-- name: ClearBlocking :exec
-- plan: resolveFlowJobs
-- rules: row-by-row
UPDATE pgboss.job SET blocking = false WHERE name = @name AND id = ANY(@ids);

-- name: ChildBatchEdge :one
-- plan: cleanupDependencies
-- rules: variants
SELECT child_id FROM pgboss.job_dependency
WHERE child_name = @name AND (sqlc.narg(after)::uuid IS NULL OR child_id > sqlc.narg(after)::uuid)
ORDER BY child_id
LIMIT 1 OFFSET @skipped::integer;

-- name: DeleteDependenciesOfMissingChildren :exec
-- plan: cleanupDependencies
-- rules: variants, in-go(child_id, id)
-- in-go: internal/store/engines.go BatchEdge
-- The range is repeated for the jobs, so that an anti-join reads no more of them.
DELETE FROM pgboss.job_dependency d
WHERE d.child_name = @name AND (sqlc.narg(after)::uuid IS NULL OR d.child_id > sqlc.narg(after)::uuid) AND d.child_id <= @edge::uuid
  AND NOT EXISTS (
    SELECT 1 FROM pgboss.job j
    WHERE j.name = @name AND j.id = d.child_id
      AND (sqlc.narg(after)::uuid IS NULL OR j.id > sqlc.narg(after)::uuid) AND j.id <= @edge::uuid
  );

-- name: ParentBatchEdge :one
-- plan: cleanupDependencies
-- rules: variants
SELECT parent_id FROM pgboss.job_dependency
WHERE parent_name = @name AND (sqlc.narg(after)::uuid IS NULL OR parent_id > sqlc.narg(after)::uuid)
ORDER BY parent_id
LIMIT 1 OFFSET @skipped::integer;

-- name: DeleteDependenciesOfMissingParents :exec
-- plan: cleanupDependencies
-- rules: variants, in-go(id, parent_id)
-- in-go: internal/store/engines.go BatchEdge
-- The range is repeated for the jobs, so that an anti-join reads no more of them.
DELETE FROM pgboss.job_dependency d
WHERE d.parent_name = @name AND (sqlc.narg(after)::uuid IS NULL OR d.parent_id > sqlc.narg(after)::uuid) AND d.parent_id <= @edge::uuid
  AND NOT EXISTS (
    SELECT 1 FROM pgboss.job j
    WHERE j.name = @name AND j.id = d.parent_id
      AND (sqlc.narg(after)::uuid IS NULL OR j.id > sqlc.narg(after)::uuid) AND j.id <= @edge::uuid
  );
