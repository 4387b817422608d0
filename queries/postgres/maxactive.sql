-- name: CountRunning :one
-- addition: counts the active jobs, apart from any that are parked.
-- same-as: sqlite
SELECT count(*) FROM pgboss.job WHERE name = @name AND state = 'active' AND (NOT @parked::boolean OR started_on IS NOT NULL);
