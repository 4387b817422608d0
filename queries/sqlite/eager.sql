-- name: EnlistEager :exec
-- addition: lists a registered instance as eager.
INSERT INTO liteboss_eager (instance) SELECT i.id FROM liteboss_instance i WHERE i.id = @id ON CONFLICT DO NOTHING;

-- name: DelistEager :exec
-- addition: takes it off the list.
DELETE FROM liteboss_eager WHERE instance = @instance;

-- name: DeleteTiedClaims :exec
-- addition: forgets the claims that were tied to it.
-- reach: claim
DELETE FROM liteboss_claim WHERE instance = @instance AND tied = 1;

-- name: GetEagerInstances :many
-- addition: lists the eager instances. One is beating until it has missed three heartbeats.
SELECT e.instance AS id, CAST(COALESCE(i.heartbeat_seconds, 0) AS INTEGER) AS heartbeat_seconds,
  CAST(COALESCE(i.heartbeat_on >= CAST(@now AS INTEGER) - i.heartbeat_seconds * 3 * 1000000, 0) AS BOOLEAN) AS beating,
  CAST(0 AS BOOLEAN) AS quiet
FROM liteboss_eager e
LEFT JOIN liteboss_instance i ON i.id = e.instance;

-- name: ActiveAmong :many
-- addition: reads the claims on those of some jobs that are active, by their places from 0.
SELECT CAST(wanted.key AS INTEGER) AS place, j.retry_count, j.started_on
FROM json_each(CAST(@jobs AS TEXT)) AS wanted
CROSS JOIN liteboss_job j INDEXED BY liteboss_job_id
WHERE j.name = json_extract(wanted.value, '$[0]') AND j.id = json_extract(wanted.value, '$[1]') AND j.state = 2;

-- name: GetSchedulesVersion :one
-- addition: sums up the schedules, in a text that changes when one is set or removed.
-- reach: schedule
SELECT CAST(count(*) || ':' || COALESCE(sum(updated_on % 1000000007), 0) AS TEXT) FROM liteboss_schedule;
