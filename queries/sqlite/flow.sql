-- name: InsertDependency :exec
-- plan: insertDependencies
INSERT INTO liteboss_job_dependency (child_name, child_id, parent_name, parent_id)
VALUES (@child_name, @child_id, @parent_name, @parent_id)
ON CONFLICT DO NOTHING;

-- name: GetDependencies :many
-- plan: getDependencies
SELECT parent_name AS name, parent_id AS id FROM liteboss_job_dependency
WHERE child_name = @name AND child_id = @id
  AND (parent_name, parent_id) > (CAST(@after_name AS TEXT), CAST(@after_id AS TEXT))
ORDER BY parent_name, parent_id
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetDependents :many
-- plan: getDependents
SELECT child_name AS name, child_id AS id FROM liteboss_job_dependency
WHERE parent_name = @name AND parent_id = @id
  AND (child_name, child_id) > (CAST(@after_name AS TEXT), CAST(@after_id AS TEXT))
ORDER BY child_name, child_id
LIMIT CAST(@max_rows AS INTEGER);

-- name: CompletedParents :many
-- plan: resolveFlowJobs
-- rules: integers, one-writer, returns(id), in-go(limit)
-- in-go: queue/internal/sqlitestore/flow.go ResolveFlows
SELECT seq FROM liteboss_job
WHERE blocking = 1 AND state = 3 AND name IN (SELECT value FROM json_each(CAST(@names AS TEXT)))
ORDER BY name, id
LIMIT CAST(@max_rows AS INTEGER);

-- name: ChildrenOfParents :many
-- plan: resolveFlowJobs
-- rules: seq, returns(child_id, child_name), computes(parents), row-by-row
SELECT d.child_name, d.child_id, count(*) AS parents
FROM liteboss_job p
JOIN liteboss_job_dependency d ON d.parent_name = p.name AND d.parent_id = p.id
WHERE p.seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)))
GROUP BY d.child_name, d.child_id;

-- name: UnblockChild :exec
-- plan: resolveFlowJobs
-- rules: integers, one-writer, own-columns(deferred), in-go(blocked, pending_dependencies, start_after)
-- in-go: queue/internal/sqlitestore/flow.go ResolveFlows
UPDATE liteboss_job SET
  pending_dependencies = max(pending_dependencies - CAST(@parents AS INTEGER), 0),
  blocked = max(pending_dependencies - CAST(@parents AS INTEGER), 0) > 0,
  deferred = CASE WHEN deferred = 1 AND start_after <= CAST(@now AS INTEGER) THEN 0 ELSE deferred END,
  start_after = CASE WHEN max(pending_dependencies - CAST(@parents AS INTEGER), 0) = 0
    THEN max(start_after, CAST(@now AS INTEGER)) ELSE start_after END
WHERE name = CAST(@name AS TEXT) AND id = @id AND blocked = 1;

-- name: ClearBlocking :exec
-- plan: resolveFlowJobs
-- rules: integers, seq, row-by-row
UPDATE liteboss_job SET blocking = 0 WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));

-- name: ChildBatchEdge :one
-- plan: cleanupDependencies
SELECT child_id FROM liteboss_job_dependency
WHERE child_name = @name AND child_id > CAST(@after AS TEXT)
ORDER BY child_id
LIMIT 1 OFFSET CAST(@skipped AS INTEGER);

-- name: DeleteDependenciesOfMissingChildren :exec
-- plan: cleanupDependencies
-- rules: in-go(child_id)
-- in-go: internal/store/engines.go BatchEdge
-- differs: id [79f7b3] The job's id equals one that is already in range; the plan repeats the range for Postgres's planner.
DELETE FROM liteboss_job_dependency
WHERE child_name = @name AND child_id > CAST(@after AS TEXT) AND child_id <= CAST(@edge AS TEXT)
  AND NOT EXISTS (SELECT 1 FROM liteboss_job j WHERE j.name = child_name AND j.id = child_id);

-- name: ParentBatchEdge :one
-- plan: cleanupDependencies
SELECT parent_id FROM liteboss_job_dependency
WHERE parent_name = @name AND parent_id > CAST(@after AS TEXT)
ORDER BY parent_id
LIMIT 1 OFFSET CAST(@skipped AS INTEGER);

-- name: DeleteDependenciesOfMissingParents :exec
-- plan: cleanupDependencies
-- rules: in-go(parent_id)
-- in-go: internal/store/engines.go BatchEdge
-- differs: id [79f7b3] The job's id equals one that is already in range; the plan repeats the range for Postgres's planner.
DELETE FROM liteboss_job_dependency
WHERE parent_name = @name AND parent_id > CAST(@after AS TEXT) AND parent_id <= CAST(@edge AS TEXT)
  AND NOT EXISTS (SELECT 1 FROM liteboss_job j WHERE j.name = parent_name AND j.id = parent_id);
