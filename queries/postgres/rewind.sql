-- name: PassStamp :one
-- addition: finds a clock that has stepped back from the cron or flow pass, a schedule's cursor or a heartbeat.
-- reach: instance, schedule
SELECT GREATEST(
  (SELECT max(GREATEST(v.cron_on, v.flow_on)) FROM pgboss.version v),
  (SELECT max(s.sent_on) FROM pgboss.schedule s),
  (SELECT max(i.heartbeat_on) FROM pgboss.instance i)
)::timestamptz AS latest, COALESCE(sqlc.arg(now)::timestamptz, pgboss.job_now())::timestamptz AS at;

-- name: RewindClaims :exec
-- addition: frees the cron and flow passes and pg-boss's own, and ends a rest from counting.
-- same-as: sqlite, except bam_on, monitor_backoff_on, reindex_on
UPDATE pgboss.version SET
  cron_on = CASE WHEN cron_on <= sqlc.arg(now)::timestamptz THEN cron_on END,
  flow_on = CASE WHEN flow_on <= sqlc.arg(now)::timestamptz THEN flow_on END,
  bam_on = CASE WHEN bam_on <= sqlc.arg(now)::timestamptz THEN bam_on END,
  reindex_on = CASE WHEN reindex_on <= sqlc.arg(now)::timestamptz THEN reindex_on END,
  monitor_backoff_on = NULL;

-- name: RewindCursors :exec
-- addition: has schedules go on. One by the minute looks a minute back, since its bridges keep it from sending twice.
-- same-as: sqlite
-- reach: schedule
UPDATE pgboss.schedule SET
  sent_on = sqlc.arg(now)::timestamptz - CASE WHEN options ->> 'precision' = 'second' THEN interval '0' ELSE interval '1 minute' END,
  created_on = LEAST(created_on, sqlc.arg(now)::timestamptz)
WHERE sent_on > sqlc.arg(now)::timestamptz;

-- name: DeleteFutureBridges :exec
-- addition: forgets the occurrences that were sent before their time.
-- same-as: sqlite, except singleton_on
DELETE FROM pgboss.job
WHERE name = @name AND state = 'completed' AND completed_on > sqlc.arg(now)::timestamptz AND singleton_on > sqlc.arg(now)::timestamptz AT TIME ZONE 'UTC';

-- name: RewindHeartbeats :exec
-- addition: lets a dead instance go quiet.
-- same-as: sqlite
-- reach: instance
UPDATE pgboss.instance SET heartbeat_on = sqlc.arg(now)::timestamptz WHERE heartbeat_on > sqlc.arg(now)::timestamptz;

-- name: QueueStamps :many
-- addition: finds a clock that has stepped back from a queue's upkeep or its unfinished jobs.
SELECT q.name, GREATEST(
  q.monitor_claim_on, q.monitor_on, q.maintain_on, q.retained_on,
  (SELECT max(j.created_on) FROM pgboss.job j WHERE j.name = q.name AND j.created_on > sqlc.arg(now)::timestamptz AND j.state < 'completed'),
  (SELECT max(GREATEST(a.started_on, a.heartbeat_on)) FROM pgboss.job a WHERE a.name = q.name AND a.state = 'active')
)::timestamptz AS latest
FROM pgboss.queue q
WHERE q.name = ANY(@names);

-- name: RewindQueue :exec
-- addition: has a queue monitored, maintained and counted afresh.
-- same-as: sqlite, except retained_on
UPDATE pgboss.queue SET monitor_claim_on = NULL, monitor_on = NULL, maintain_on = NULL, delta_on = NULL,
  retained_on = CASE WHEN retained_on > sqlc.arg(now)::timestamptz THEN sqlc.arg(now)::timestamptz ELSE retained_on END
WHERE name = @name;

-- name: DeleteFutureSnapshots :exec
-- addition: keeps a wrong clock's statistics from passing for the newest.
-- same-as: sqlite
DELETE FROM pgboss.queue_stats WHERE name = @name AND captured_on > sqlc.arg(now)::timestamptz;

-- name: RewindLedger :exec
-- addition: takes the outcomes that lie in the future out of the ledger, so that Sample counts them with the new ones.
-- same-as: sqlite
UPDATE pgboss.liteboss_ledger l SET
  through = sqlc.arg(through)::timestamptz,
  completed = l.completed - (SELECT count(*) FROM pgboss.job f
    WHERE f.name = l.name AND f.state = 'completed' AND f.completed_on > sqlc.arg(now)::timestamptz AND f.completed_on <= l.through),
  failed = l.failed - (SELECT count(*) FROM pgboss.job f
    WHERE f.name = l.name AND f.state = 'failed' AND f.completed_on > sqlc.arg(now)::timestamptz AND f.completed_on <= l.through),
  dropped = l.dropped - (SELECT count(*) FROM pgboss.job f
    WHERE f.name = l.name AND f.state = 'cancelled' AND f.completed_on > sqlc.arg(now)::timestamptz AND f.completed_on <= l.through)
WHERE l.name = @name AND l.through > sqlc.arg(now)::timestamptz;

-- name: RewindWindows :exec
-- addition: has a window close no later than one that opened now.
-- same-as: sqlite, except closes_on, key_window
UPDATE pgboss.liteboss_window w SET closes_on = sqlc.arg(now)::timestamptz + c.key_window * interval '1 microsecond'
FROM pgboss.liteboss_control c
WHERE w.name = @name AND c.name = w.name AND w.closes_on > sqlc.arg(now)::timestamptz + c.key_window * interval '1 microsecond';

-- name: RewindActiveJobs :exec
-- addition: lets an attempt expire.
UPDATE pgboss.job SET
  started_on = LEAST(started_on, sqlc.arg(now)::timestamptz),
  heartbeat_on = CASE WHEN heartbeat_on > sqlc.arg(now)::timestamptz THEN sqlc.arg(now)::timestamptz ELSE heartbeat_on END
WHERE name = @name AND state = 'active' AND GREATEST(started_on, heartbeat_on) > sqlc.arg(now)::timestamptz;

-- name: RewindRetries :exec
-- addition: brings forward a retry that is further off than its delay can make it, but no further than a wrong clock could.
-- same-as: sqlite, except id, start_after
UPDATE pgboss.job SET start_after = sqlc.arg(now)::timestamptz + retry_delay * interval '1 second'
WHERE name = @name AND state = 'retry'
  AND extract(epoch FROM start_after - sqlc.arg(now)::timestamptz) - CASE WHEN NOT retry_backoff THEN retry_delay
    ELSE LEAST(retry_delay_max, GREATEST(retry_delay, 1) * 2 ^ LEAST(16, retry_count + 1))
  END BETWEEN 0.000001 AND extract(epoch FROM sqlc.arg(latest)::timestamptz - sqlc.arg(now)::timestamptz);

-- name: RewindChildren :exec
-- addition: brings forward a flow's job that was unblocked by a completion in the future.
-- same-as: sqlite
UPDATE pgboss.job j SET start_after = sqlc.arg(now)::timestamptz
WHERE j.name = @name AND j.state = 'created' AND NOT j.blocked AND j.start_after > sqlc.arg(now)::timestamptz AND j.start_after <= sqlc.arg(latest)::timestamptz
  AND EXISTS (
    SELECT 1 FROM pgboss.job_dependency e JOIN pgboss.job k ON k.name = e.parent_name AND k.id = e.parent_id
    WHERE e.child_name = j.name AND e.child_id = j.id AND k.completed_on > sqlc.arg(now)::timestamptz
  );

-- name: JobsSentAfter :many
-- addition: lists the unfinished jobs that were sent in the future.
-- same-as: sqlite
SELECT id, created_on, start_after FROM pgboss.job
WHERE name = @name AND created_on > @after::timestamptz AND state < 'completed'
ORDER BY created_on, id
LIMIT @max_rows::integer;

-- name: RedateJob :exec
-- addition: has such a job sent now.
-- same-as: sqlite
UPDATE pgboss.job SET
  created_on = @new_created_on::timestamptz,
  start_after = CASE WHEN start_after = @start_after::timestamptz THEN @new_start_after::timestamptz ELSE start_after END
WHERE name = @name AND id = @id;
