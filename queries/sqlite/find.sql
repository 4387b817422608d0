-- name: GetJob :one
-- plan: getJobById, findJobsAnchor
-- rules: returns(data, deferred, trace_context, upsert_by_key), own-columns(payload)
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT) AND j.id = @id;

-- name: GetJobs :many
-- addition: reads the jobs that Await has found finished.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: FindJobs :many
-- plan: findJobs
-- rules: integers, returns(data, deferred, trace_context, upsert_by_key), own-columns(payload), variants
-- differs: state [da5fdb] The option states is ours, and NULL unless it is given.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT)
  AND (CAST(sqlc.narg(singleton_key) AS TEXT) IS NULL OR j.singleton_key = sqlc.narg(singleton_key))
  AND (NOT CAST(@queued AS BOOLEAN) OR j.state < 2)
  AND (CAST(sqlc.narg(states) AS TEXT) IS NULL OR j.state IN (SELECT value FROM json_each(CAST(sqlc.narg(states) AS TEXT))))
  AND j.created_on >= CAST(@after_created_on AS INTEGER)
  AND (j.created_on, j.id) > (CAST(@after_created_on AS INTEGER), CAST(@after_id AS TEXT))
ORDER BY j.created_on, j.id
LIMIT CAST(@max_rows AS INTEGER);

-- name: FindQueuedJobsByKey :many
-- plan: findJobs
-- rules: integers, returns(data, deferred, trace_context, upsert_by_key), own-columns(payload)
-- differs: state [da5fdb] The option states is ours, and NULL unless it is given.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j INDEXED BY liteboss_job_queued_key
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT)
  AND j.singleton_key = CAST(@singleton_key AS TEXT)
  AND j.state < 2
  AND (CAST(sqlc.narg(states) AS TEXT) IS NULL OR j.state IN (SELECT value FROM json_each(CAST(sqlc.narg(states) AS TEXT))))
  AND j.created_on >= CAST(@after_created_on AS INTEGER)
  AND (j.created_on, j.id) > (CAST(@after_created_on AS INTEGER), CAST(@after_id AS TEXT))
ORDER BY j.created_on, j.id
LIMIT CAST(@max_rows AS INTEGER);

-- name: FindJobByID :many
-- plan: findJobs
-- rules: integers, returns(data, deferred, trace_context, upsert_by_key), own-columns(payload), variants, in-go(data)
-- in-go: internal/store/engines.go FilterInGo
-- differs: created_on, id, limit [301cc1] An id gives at most one row, so there is no order, limit or bound for an index.
-- differs: state [da5fdb] The option states is ours, and NULL unless it is given.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT)
  AND j.id = @id
  AND (CAST(sqlc.narg(singleton_key) AS TEXT) IS NULL OR j.singleton_key = sqlc.narg(singleton_key))
  AND (NOT CAST(@queued AS BOOLEAN) OR j.state < 2)
  AND (CAST(sqlc.narg(states) AS TEXT) IS NULL OR j.state IN (SELECT value FROM json_each(CAST(sqlc.narg(states) AS TEXT))))
  AND (j.created_on, j.id) > (CAST(@after_created_on AS INTEGER), CAST(@after_id AS TEXT));

-- name: GetBlockedKeys :many
-- plan: getBlockedKeys
-- rules: integers
SELECT DISTINCT CAST(singleton_key AS TEXT) AS blocked_key FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND policy = 'key_strict_fifo' AND state = 5
  AND singleton_key > CAST(@after AS TEXT)
ORDER BY singleton_key
LIMIT CAST(@max_rows AS INTEGER);
