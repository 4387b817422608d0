-- name: WeighNextJobs :one
-- addition: counts the first max_rows ready jobs and as many that have fallen due, and sizes the largest. octet_length reads no text.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred), in-go(start_after)
-- in-go: queue/internal/sqlitestore/search.go dueBy
-- differs: blocked, created_on, priority, queue, start_after [80dbf2] It only estimates what a fetch would read. Jobs with deferred = 0 are due, and those that have fallen due come in any order.
SELECT count(*) AS jobs, CAST(COALESCE(max(
    COALESCE(octet_length(j.data), octet_length(p.data), 0) + COALESCE(octet_length(j.output), 0) + COALESCE(octet_length(j.source_output), 0)
    + COALESCE(octet_length(j.singleton_key), 0) + COALESCE(octet_length(j.group_id), 0) + COALESCE(octet_length(j.group_tier), 0)
  ), 0) AS INTEGER) AS largest
FROM (
  SELECT ready.seq FROM (
    SELECT r.seq FROM liteboss_job r INDEXED BY liteboss_job_queued
    WHERE r.name = CAST(@name AS TEXT) AND r.state < 2 AND r.blocked = 0 AND r.deferred = 0
    ORDER BY r.priority DESC, r.created_on
    LIMIT CAST(@max_rows AS INTEGER)
  ) AS ready
  UNION ALL
  SELECT fallen.seq FROM (
    SELECT d.seq FROM liteboss_job d INDEXED BY liteboss_job_deferred
    WHERE d.name = CAST(@name AS TEXT) AND d.deferred = 1 AND d.state < 2 AND d.start_after <= CAST(@due AS INTEGER)
    LIMIT CAST(@max_rows AS INTEGER)
  ) AS fallen
) AS upcoming
CROSS JOIN liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.seq = upcoming.seq;

-- name: WeighJobs :many
-- addition: sizes the jobs that FindJobs would read.
-- repeats: findJobs
-- rules: integers, variants
-- differs: singleton_key, state [b0fbd5] A search by key is not weighed. The option states is ours, and NULL unless it is given.
SELECT CAST(
    COALESCE(octet_length(j.data), octet_length(p.data), 0) + COALESCE(octet_length(j.output), 0) + COALESCE(octet_length(j.source_output), 0)
    + COALESCE(octet_length(j.singleton_key), 0) + COALESCE(octet_length(j.group_id), 0) + COALESCE(octet_length(j.group_tier), 0)
  AS INTEGER) AS size
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT)
  AND (NOT CAST(@queued AS BOOLEAN) OR j.state < 2)
  AND (CAST(sqlc.narg(states) AS TEXT) IS NULL OR j.state IN (SELECT value FROM json_each(CAST(sqlc.narg(states) AS TEXT))))
  AND j.created_on >= CAST(@after_created_on AS INTEGER)
  AND (j.created_on, j.id) > (CAST(@after_created_on AS INTEGER), CAST(@after_id AS TEXT))
ORDER BY j.created_on, j.id
LIMIT CAST(@max_rows AS INTEGER);

-- name: WeighJob :many
-- addition: sizes one job, if it exists.
SELECT CAST(
    COALESCE(octet_length(j.data), octet_length(p.data), 0) + COALESCE(octet_length(j.output), 0) + COALESCE(octet_length(j.source_output), 0)
    + COALESCE(octet_length(j.singleton_key), 0) + COALESCE(octet_length(j.group_id), 0) + COALESCE(octet_length(j.group_tier), 0)
  AS INTEGER) AS size
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT) AND j.id = @id;
