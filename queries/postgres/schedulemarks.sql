-- name: GetPausedSchedules :many
-- addition: tells which of a page of schedules are paused.
-- same-as: sqlite
-- reach: schedule_mark
SELECT name, key FROM pgboss.liteboss_schedule_mark
WHERE paused AND (name, key) >= (@first_name::text, @first_key::text) AND (name, key) <= (@last_name::text, @last_key::text);

-- name: GetOwnedSchedules :many
-- addition: lists the schedules that an owner has declared.
-- same-as: sqlite
-- reach: schedule_mark
SELECT name, key FROM pgboss.liteboss_schedule_mark WHERE owner = @owner::text;

-- name: OwnSchedule :exec
-- addition: records who has declared a schedule.
-- same-as: sqlite
INSERT INTO pgboss.liteboss_schedule_mark (name, key, paused, owner) VALUES (@name, @key, false, @owner::text)
ON CONFLICT (name, key) DO UPDATE SET owner = excluded.owner;

-- name: HoldSchedule :execrows
-- addition: locks a schedule against the cron pass, and dates it anew, which is how an eager process learns of a change.
-- same-as: sqlite
UPDATE pgboss.schedule SET updated_on = COALESCE(@now::timestamptz, pgboss.job_now()) WHERE name = @name AND key = @key;

-- name: PauseSchedule :exec
-- addition: pauses a schedule.
-- same-as: sqlite
INSERT INTO pgboss.liteboss_schedule_mark (name, key, paused, owner) VALUES (@name, @key, true, NULL)
ON CONFLICT (name, key) DO UPDATE SET paused = true;

-- name: ResumeSchedule :execrows
-- addition: ends a schedule's pause.
-- same-as: sqlite
UPDATE pgboss.liteboss_schedule_mark SET paused = false WHERE name = @name AND key = @key AND paused;

-- name: SkipOccurrences :exec
-- addition: moves a schedule's cursor past the times of its pause.
-- same-as: sqlite
UPDATE pgboss.schedule SET sent_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE name = @name AND key = @key AND (sent_on IS NULL OR sent_on < COALESCE(@now::timestamptz, pgboss.job_now()));
