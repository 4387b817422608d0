-- name: EnlistEager :exec
-- addition: lists a registered instance as eager, or notes that it is still there.
INSERT INTO pgboss.liteboss_eager (instance, seen_on) SELECT i.id, now() FROM pgboss.instance i WHERE i.id = @id
ON CONFLICT (instance) DO UPDATE SET seen_on = now();

-- name: DelistEager :exec
-- addition: takes it off the list.
-- same-as: sqlite
DELETE FROM pgboss.liteboss_eager WHERE instance = @instance;

-- name: DeleteTiedClaims :exec
-- addition: forgets the claims that were tied to it.
-- same-as: sqlite
-- reach: claim
DELETE FROM pgboss.liteboss_claim WHERE instance = @instance AND tied;

-- name: GetEagerInstances :many
-- addition: lists the eager instances. One is beating until it has missed three heartbeats.
SELECT e.instance AS id, COALESCE(i.heartbeat_seconds, 0)::bigint AS heartbeat_seconds,
  COALESCE(i.heartbeat_on >= COALESCE(@now::timestamptz, pgboss.job_now()) - i.heartbeat_seconds * 3 * interval '1 second', false)::boolean AS beating,
  (e.seen_on < now() - interval '15 seconds')::boolean AS quiet
FROM pgboss.liteboss_eager e
LEFT JOIN pgboss.instance i ON i.id = e.instance;

-- name: ActiveAmong :many
-- addition: reads the claims on those of some jobs that are active, by their places from 0. The OFFSET has each looked up by itself.
SELECT (wanted.place - 1)::bigint AS place, own.retry_count, own.started_on
FROM json_array_elements(sqlc.arg(jobs)::text::json) WITH ORDINALITY AS wanted (item, place), LATERAL (
  SELECT j.state, j.retry_count, j.started_on FROM pgboss.job j WHERE j.name = wanted.item ->> 0 AND j.id = (wanted.item ->> 1)::uuid OFFSET 0
) AS own
WHERE own.state = 'active';

-- name: GetSchedulesVersion :one
-- addition: sums up the schedules, in a text that changes when one is set or removed.
-- reach: schedule
SELECT (count(*) || ':' || COALESCE(sum(extract(epoch FROM updated_on)::numeric), 0))::text FROM pgboss.schedule;
