-- name: CountRunning :one
-- addition: counts the active jobs, apart from any that are parked. In a queue with none, it reads only the index.
SELECT count(*) FROM liteboss_job INDEXED BY liteboss_job_active
WHERE name = CAST(@name AS TEXT) AND state = 2 AND (NOT CAST(@parked AS BOOLEAN) OR started_on IS NOT NULL);
