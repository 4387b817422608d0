-- name: GetStarts :one
-- addition: sums a rate limit's log from its two ends.
SELECT
  oldest.started_on AS oldest,
  CAST((SELECT max(n.started_on) FROM liteboss_start n WHERE n.name = oldest.name) AS INTEGER) AS newest,
  CAST((
    SELECT n.total FROM liteboss_start n WHERE n.name = oldest.name ORDER BY n.started_on DESC, n.total DESC LIMIT 1
  ) - oldest.total + oldest.jobs AS INTEGER) AS jobs
FROM liteboss_start oldest
WHERE oldest.name = @name AND oldest.started_on > CAST(@since AS INTEGER)
ORDER BY oldest.started_on, oldest.total
LIMIT 1;

-- name: AddStarts :exec
-- addition: logs a fetch under a rate limit.
INSERT INTO liteboss_start (name, started_on, total, jobs)
SELECT CAST(@name AS TEXT), CAST(@now AS INTEGER), CAST(@jobs AS INTEGER) + COALESCE((
  SELECT n.total FROM liteboss_start n WHERE n.name = CAST(@name AS TEXT) ORDER BY n.started_on DESC, n.total DESC LIMIT 1
), 0), CAST(@jobs AS INTEGER);

-- name: ForgetStarts :exec
-- addition: trims a rate limit's log.
DELETE FROM liteboss_start WHERE name = @name AND started_on <= CAST(@since AS INTEGER);

-- name: RewindStarts :exec
-- addition: follows a clock that has stepped back.
UPDATE liteboss_start SET started_on = CAST(@now AS INTEGER) WHERE name = @name AND started_on > CAST(@now AS INTEGER);
