-- name: GetStarts :one
-- addition: sums a rate limit's log from its two ends.
SELECT oldest.started_on AS oldest, newest.started_on AS newest, (newest.total - oldest.total + oldest.jobs)::bigint AS jobs
FROM (
  SELECT o.started_on, o.total, o.jobs FROM pgboss.liteboss_start o WHERE o.name = @name AND o.started_on > @since::timestamptz
  ORDER BY o.started_on, o.total LIMIT 1
) AS oldest, (
  SELECT n.started_on, n.total FROM pgboss.liteboss_start n WHERE n.name = @name ORDER BY n.started_on DESC, n.total DESC LIMIT 1
) AS newest;

-- name: AddStarts :exec
-- addition: logs a fetch under a rate limit, and trims the log.
WITH forgotten AS (
  DELETE FROM pgboss.liteboss_start f WHERE f.name = @name::text AND f.started_on <= @since::timestamptz
)
INSERT INTO pgboss.liteboss_start (name, started_on, total, jobs)
SELECT @name::text, @now::timestamptz, sqlc.arg(jobs)::bigint + COALESCE((
  SELECT n.total FROM pgboss.liteboss_start n WHERE n.name = @name::text ORDER BY n.started_on DESC, n.total DESC LIMIT 1
), 0), @jobs::bigint;

-- name: RewindStarts :exec
-- addition: follows a clock that has stepped back.
-- same-as: sqlite
UPDATE pgboss.liteboss_start SET started_on = @now::timestamptz WHERE name = @name AND started_on > @now::timestamptz;
