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

-- name: WalkJobsFromPlace :many
-- addition: WalkJobs for a fetch that only quotas limit, from a place to the end of its priority. Go stops reading when it has enough.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred)
-- differs: created_on, priority [72c86c] A shortcut goes on from a place within one priority.
SELECT j.seq, j.group_id FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.deferred = 0
  AND NOT EXISTS (SELECT 1 FROM liteboss_queue q WHERE q.name = CAST(@name AS TEXT) AND q.paused_on IS NOT NULL)
  AND j.priority = CAST(@priority AS INTEGER) AND j.created_on >= CAST(@created_on AS INTEGER) AND j.start_after <= CAST(@now AS INTEGER)
ORDER BY j.created_on;
