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

-- name: BrowseJobs :many
-- addition: lists a page of a queue's jobs, newest first. A state of -1 is any.
SELECT j.id FROM liteboss_job j INDEXED BY liteboss_job_created
WHERE j.name = CAST(@name AS TEXT) AND j.created_on <= CAST(@before_created_on AS INTEGER)
  AND (j.created_on < CAST(@before_created_on AS INTEGER) OR j.seq < COALESCE((
    SELECT b.seq FROM liteboss_job b WHERE b.name = CAST(@name AS TEXT) AND b.id = CAST(@before_id AS TEXT)
  ), 9223372036854775807))
  AND (CAST(@state AS INTEGER) = -1 OR j.state = CAST(@state AS INTEGER))
  AND (CAST(sqlc.narg(singleton_key) AS TEXT) IS NULL OR j.singleton_key = sqlc.narg(singleton_key))
ORDER BY j.created_on DESC, j.seq DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: BrowseAmongJobs :many
-- addition: BrowseJobs among those that SomeJobsInState or SomeMatchingJobs found.
SELECT j.id FROM liteboss_job j NOT INDEXED
WHERE j.seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)))
  AND j.name = CAST(@name AS TEXT) AND j.created_on <= CAST(@before_created_on AS INTEGER)
  AND (j.created_on < CAST(@before_created_on AS INTEGER) OR j.seq < COALESCE((
    SELECT b.seq FROM liteboss_job b WHERE b.name = CAST(@name AS TEXT) AND b.id = CAST(@before_id AS TEXT)
  ), 9223372036854775807))
  AND (CAST(@state AS INTEGER) = -1 OR j.state = CAST(@state AS INTEGER))
  AND (CAST(sqlc.narg(singleton_key) AS TEXT) IS NULL OR j.singleton_key = sqlc.narg(singleton_key))
ORDER BY j.created_on DESC, j.seq DESC
LIMIT CAST(@max_rows AS INTEGER);
