-- name: GetGroupStarts :many
-- addition: reads a group rate limit's log, from a number on.
SELECT number, token, started_on, by_group FROM liteboss_group_start
WHERE name = CAST(@name AS TEXT) AND number >= CAST(@number AS INTEGER)
ORDER BY number;

-- name: AddGroupStarts :exec
-- addition: logs a fetch under a group rate limit.
INSERT INTO liteboss_group_start (name, number, token, started_on, by_group)
SELECT CAST(@name AS TEXT), 1 + COALESCE((SELECT max(n.number) FROM liteboss_group_start n WHERE n.name = CAST(@name AS TEXT)), 0),
  CAST(@token AS INTEGER), CAST(@now AS INTEGER), CAST(@by_group AS TEXT);

-- name: ForgetGroupStarts :exec
-- addition: trims that log, up to its first entry that still counts.
DELETE FROM liteboss_group_start WHERE liteboss_group_start.name = CAST(@name AS TEXT) AND liteboss_group_start.number < (
  SELECT o.number FROM liteboss_group_start o WHERE o.name = CAST(@name AS TEXT) AND o.started_on > CAST(@since AS INTEGER)
  ORDER BY o.number LIMIT 1
);

-- name: RewindGroupStarts :exec
-- addition: follows a clock that has stepped back.
UPDATE liteboss_group_start SET started_on = CAST(@now AS INTEGER) WHERE name = @name AND started_on > CAST(@now AS INTEGER);
