-- name: RecountWaiting :exec
-- addition: starts the waiting count of a queue with a maxSize.
UPDATE liteboss_control SET waiting = (
  SELECT count(*) FROM liteboss_job j INDEXED BY liteboss_job_queued WHERE j.name = CAST(@name AS TEXT) AND j.state < 2
)
WHERE liteboss_control.name = CAST(@name AS TEXT) AND max_size > 0;

-- name: AddWaiting :exec
-- addition: counts inserted or claimed jobs, which no trigger sees.
UPDATE liteboss_control SET waiting = waiting + CAST(@jobs AS INTEGER) WHERE name = @name AND max_size > 0;

-- name: GetWaiting :one
-- addition: reads the waiting count.
SELECT waiting FROM liteboss_control WHERE name = @name;
