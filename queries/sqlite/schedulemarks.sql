-- name: GetPausedSchedules :many
-- addition: tells which of a page of schedules are paused.
-- reach: schedule_mark
SELECT name, key FROM liteboss_schedule_mark
WHERE paused = 1 AND (name, key) >= (CAST(@first_name AS TEXT), CAST(@first_key AS TEXT))
  AND (name, key) <= (CAST(@last_name AS TEXT), CAST(@last_key AS TEXT));

-- name: GetOwnedSchedules :many
-- addition: lists the schedules that an owner has declared.
-- reach: schedule_mark
SELECT name, key FROM liteboss_schedule_mark WHERE owner = CAST(@owner AS TEXT);

-- name: OwnSchedule :exec
-- addition: records who has declared a schedule.
INSERT INTO liteboss_schedule_mark (name, key, paused, owner) VALUES (@name, @key, 0, CAST(@owner AS TEXT))
ON CONFLICT (name, key) DO UPDATE SET owner = excluded.owner;

-- name: HoldSchedule :execrows
-- addition: locks a schedule against the cron pass, and dates it anew, which is how an eager process learns of a change.
UPDATE liteboss_schedule SET updated_on = @now WHERE name = @name AND key = @key;

-- name: PauseSchedule :exec
-- addition: pauses a schedule.
INSERT INTO liteboss_schedule_mark (name, key, paused, owner) VALUES (@name, @key, 1, NULL)
ON CONFLICT (name, key) DO UPDATE SET paused = 1;

-- name: ResumeSchedule :execrows
-- addition: ends a schedule's pause.
UPDATE liteboss_schedule_mark SET paused = 0 WHERE name = @name AND key = @key AND paused = 1;

-- name: SkipOccurrences :exec
-- addition: moves a schedule's cursor past the times of its pause.
UPDATE liteboss_schedule SET sent_on = CAST(@now AS INTEGER)
WHERE name = @name AND key = @key AND (sent_on IS NULL OR sent_on < CAST(@now AS INTEGER));
