-- name: SomeJobsInState :many
-- addition: finds, by the index of a state, up to max_rows of the jobs that may be in it.
SELECT q.seq FROM liteboss_job q INDEXED BY liteboss_job_queued
WHERE CAST(@state AS INTEGER) < 2 AND q.name = CAST(@name AS TEXT) AND q.state < 2
UNION ALL
SELECT a.seq FROM liteboss_job a INDEXED BY liteboss_job_active
WHERE CAST(@state AS INTEGER) = 2 AND a.name = CAST(@name AS TEXT) AND a.state = 2
UNION ALL
SELECT f.seq FROM liteboss_job f INDEXED BY liteboss_job_finished
WHERE f.name = CAST(@name AS TEXT) AND f.state = CAST(@state AS INTEGER) AND f.completed_on IS NOT NULL
LIMIT CAST(@max_rows AS INTEGER);

-- name: SomeMatchingJobs :many
-- addition: the same for a filter that no index serves. Reading forwards is several times quicker than backwards.
SELECT j.seq FROM liteboss_job j INDEXED BY liteboss_job_created
WHERE j.name = CAST(@name AS TEXT)
  AND (CAST(@state AS INTEGER) = -1 OR j.state = CAST(@state AS INTEGER))
  AND (CAST(sqlc.narg(singleton_key) AS TEXT) IS NULL OR j.singleton_key = sqlc.narg(singleton_key))
LIMIT CAST(@max_rows AS INTEGER);

-- name: SomeWaitingJobs :many
-- addition: the same for the jobs that are blocked, or else for those that are deferred.
SELECT b.seq FROM liteboss_job b INDEXED BY liteboss_job_queued
WHERE CAST(@only_blocked AS BOOLEAN) AND b.name = CAST(@name AS TEXT) AND b.state < 2 AND b.blocked = 1
UNION ALL
SELECT d.seq FROM liteboss_job d INDEXED BY liteboss_job_deferred
WHERE NOT CAST(@only_blocked AS BOOLEAN) AND d.name = CAST(@name AS TEXT) AND d.deferred = 1 AND d.state < 2
LIMIT CAST(@max_rows AS INTEGER);

-- name: NewestFinished :one
-- addition: finds when the newest job of a final state was created, up to a time.
SELECT j.created_on FROM liteboss_job j INDEXED BY liteboss_job_finished
WHERE j.name = CAST(@name AS TEXT) AND j.state = CAST(@state AS INTEGER) AND j.completed_on IS NOT NULL
  AND j.created_on <= CAST(@before_created_on AS INTEGER)
ORDER BY j.created_on DESC
LIMIT 1;

-- name: StretchOfJobs :many
-- addition: lists the next jobs before a position, newest first, from the index alone.
SELECT j.seq, j.created_on FROM liteboss_job j INDEXED BY liteboss_job_created
WHERE j.name = CAST(@name AS TEXT) AND j.created_on >= CAST(@since AS INTEGER) AND j.created_on <= CAST(@before_created_on AS INTEGER)
  AND (j.created_on < CAST(@before_created_on AS INTEGER) OR j.seq < CAST(@before_seq AS INTEGER))
ORDER BY j.created_on DESC, j.seq DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetJobSeqs :many
-- addition: finds the row numbers of some jobs.
SELECT j.seq FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)));

-- name: BrowseJobs :many
-- addition: applies a filter to the jobs that one of the queries above has found. A state of -1 is any.
SELECT j.seq, j.id, j.created_on, j.state, j.blocking, j.dead_letter, j.source_name, j.source_id FROM liteboss_job j NOT INDEXED
WHERE j.seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)))
  AND j.name = CAST(@name AS TEXT) AND j.created_on >= CAST(@since AS INTEGER) AND j.created_on <= CAST(@before_created_on AS INTEGER)
  AND (j.created_on < CAST(@before_created_on AS INTEGER) OR j.seq < CAST(@before_seq AS INTEGER))
  AND (CAST(@state AS INTEGER) = -1 OR j.state = CAST(@state AS INTEGER))
  AND (CAST(sqlc.narg(singleton_key) AS TEXT) IS NULL OR j.singleton_key = sqlc.narg(singleton_key))
  AND (CAST(sqlc.narg(group_id) AS TEXT) IS NULL OR j.group_id = sqlc.narg(group_id))
  AND (CAST(sqlc.narg(source_name) AS TEXT) IS NULL OR j.source_name = sqlc.narg(source_name))
  AND (NOT CAST(@queued AS BOOLEAN) OR j.state < 2)
  AND (NOT CAST(@only_blocked AS BOOLEAN) OR j.blocked = 1)
  AND (NOT CAST(@only_deferred AS BOOLEAN) OR (j.blocked = 0 AND j.start_after > CAST(@now AS INTEGER)))
  AND (NOT CAST(@only_postponed AS BOOLEAN) OR ((j.state = 1 OR j.state = 2) AND j.started_on IS NULL))
  AND (NOT CAST(@only_stranded AS BOOLEAN) OR j.pending_dependencies > (
    SELECT count(*) FROM liteboss_job_dependency d
    CROSS JOIN liteboss_job b
    WHERE d.child_name = j.name AND d.child_id = j.id AND b.name = d.parent_name AND b.id = d.parent_id
      AND (b.state <= 2 OR (b.state = 3 AND b.blocking = 1))
  ))
  AND (CAST(@fragment AS TEXT) = ''
    OR instr(lower(COALESCE(j.data, (SELECT p.data FROM liteboss_payload p WHERE p.seq = j.seq))), CAST(@fragment AS TEXT)) > 0
    OR instr(lower(j.output), CAST(@fragment AS TEXT)) > 0 OR instr(lower(j.source_output), CAST(@fragment AS TEXT)) > 0)
ORDER BY j.created_on DESC, j.seq DESC;

-- name: PeekAtJobs :many
-- addition: reads a few columns of some jobs, and their JSON unless that is over max_bytes.
SELECT sized.id, sized.state, sized.blocking, sized.group_id, sized.source_root_id,
  CAST(sized.size > CAST(@max_bytes AS INTEGER) AS BOOLEAN) AS cut,
  CAST(COALESCE(CASE WHEN sized.size <= CAST(@max_bytes AS INTEGER) THEN sized.data END, '') AS TEXT) AS data,
  CAST(COALESCE(CASE WHEN sized.size <= CAST(@max_bytes AS INTEGER) THEN sized.output END, '') AS TEXT) AS output,
  CAST(COALESCE(CASE WHEN sized.size <= CAST(@max_bytes AS INTEGER) THEN sized.source_output END, '') AS TEXT) AS source_output
FROM (
  SELECT j.id, j.state, j.blocking, j.group_id, j.source_root_id, COALESCE(j.data, p.data) AS data, j.output, j.source_output,
    COALESCE(octet_length(j.data), octet_length(p.data), 0) + COALESCE(octet_length(j.output), 0) + COALESCE(octet_length(j.source_output), 0) AS size
  FROM liteboss_job j
  LEFT JOIN liteboss_payload p ON p.seq = j.seq
  WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
) AS sized;

-- name: QueuesWithJob :many
-- addition: lists the queues that have a job with an id.
-- reach: queue
SELECT q.name FROM liteboss_queue q
WHERE EXISTS (SELECT 1 FROM liteboss_job j WHERE j.name = q.name AND j.id = CAST(@id AS TEXT))
ORDER BY q.name;

-- name: CountStates :one
-- addition: counts a queue's jobs in the states that Sample does not. Only the retries take a look at each row.
SELECT
  (SELECT count(*) FROM liteboss_job j INDEXED BY liteboss_job_queued WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.state = 1) AS retry,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.state = 3 AND j.completed_on IS NOT NULL) AS completed,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.state = 4 AND j.completed_on IS NOT NULL) AS cancelled,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.state = 5 AND j.completed_on IS NOT NULL) AS failed;

-- name: BlockedChildren :many
-- addition: lists the queued jobs that one of some jobs blocks.
SELECT DISTINCT j.name, j.id FROM liteboss_job_dependency d INDEXED BY liteboss_job_dependency_parent
CROSS JOIN liteboss_job j
WHERE d.parent_name = CAST(@name AS TEXT) AND d.parent_id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
  AND j.name = d.child_name AND j.id = d.child_id AND j.state < 2 AND j.blocked = 1;

-- name: GetJobInTheWay :one
-- addition: finds a job for which a unique index keeps another from moving to a state.
-- reach: <> seq
SELECT k.id, k.state FROM liteboss_job j
CROSS JOIN liteboss_job k INDEXED BY liteboss_job_created
WHERE j.name = CAST(@name AS TEXT) AND j.id = CAST(@id AS TEXT)
  AND k.name = j.name AND k.seq <> j.seq AND COALESCE(k.singleton_key, '') = COALESCE(j.singleton_key, '')
  AND ((k.policy = 'exclusive' AND k.state <= 2)
    OR (k.singleton_on = j.singleton_on AND k.state <> 4)
    OR (k.state = CAST(@state AS INTEGER) AND (k.policy = 'stately' OR (k.state = 0 AND (k.policy = 'short' OR (k.upsert_by_key = 1 AND j.upsert_by_key = 1))))))
LIMIT 1;
