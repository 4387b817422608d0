-- name: PassStamp :one
-- addition: finds a clock that has stepped back from the cron or flow pass, a schedule's cursor or a heartbeat.
-- reach: instance, schedule
SELECT CAST(max(
  COALESCE((SELECT max(COALESCE(u.cron_on, 0), COALESCE(u.flow_on, 0)) FROM liteboss_upkeep u), 0),
  COALESCE((SELECT max(s.sent_on) FROM liteboss_schedule s), 0),
  COALESCE((SELECT max(i.heartbeat_on) FROM liteboss_instance i), 0)
) AS INTEGER);

-- name: RewindClaims :exec
-- addition: frees the cron and flow passes.
UPDATE liteboss_upkeep SET
  cron_on = CASE WHEN cron_on <= CAST(@now AS INTEGER) THEN cron_on END,
  flow_on = CASE WHEN flow_on <= CAST(@now AS INTEGER) THEN flow_on END;

-- name: RewindCursors :exec
-- addition: has schedules go on. One by the minute looks a minute back, since its bridges keep it from sending twice.
-- reach: schedule
UPDATE liteboss_schedule SET
  sent_on = CAST(@now AS INTEGER) - CASE WHEN options ->> 'precision' = 'second' THEN 0 ELSE 60000000 END,
  created_on = min(created_on, CAST(@now AS INTEGER))
WHERE sent_on > CAST(@now AS INTEGER);

-- name: DeleteFutureBridges :exec
-- addition: forgets the occurrences that were sent before their time.
DELETE FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND state = 3 AND completed_on > CAST(@now AS INTEGER) AND singleton_on > CAST(@now AS INTEGER);

-- name: RewindHeartbeats :exec
-- addition: lets a dead instance go quiet.
-- reach: instance
UPDATE liteboss_instance SET heartbeat_on = CAST(@now AS INTEGER) WHERE heartbeat_on > CAST(@now AS INTEGER);

-- name: QueueStamps :many
-- addition: finds a clock that has stepped back from a queue's upkeep or its unfinished jobs.
SELECT q.name, CAST(max(
  COALESCE(q.monitor_claim_on, 0), COALESCE(q.monitor_on, 0), COALESCE(q.maintain_on, 0), COALESCE(q.retained_on, 0),
  COALESCE((SELECT max(j.created_on) FROM liteboss_job j INDEXED BY liteboss_job_created
    WHERE j.name = q.name AND j.created_on > CAST(@now AS INTEGER) AND j.state < 3), 0),
  COALESCE((SELECT max(max(a.started_on, COALESCE(a.heartbeat_on, 0))) FROM liteboss_job a INDEXED BY liteboss_job_active
    WHERE a.name = q.name AND a.state = 2), 0)
) AS INTEGER) AS latest
FROM liteboss_queue q
WHERE q.name IN (SELECT value FROM json_each(CAST(@names AS TEXT)));

-- name: RewindQueue :exec
-- addition: has a queue monitored, maintained and counted afresh.
UPDATE liteboss_queue SET monitor_claim_on = NULL, monitor_on = NULL, maintain_on = NULL, delta_on = NULL,
  retained_on = min(retained_on, CAST(@now AS INTEGER))
WHERE name = @name;

-- name: DeleteFutureSnapshots :exec
-- addition: keeps a wrong clock's statistics from passing for the newest.
DELETE FROM liteboss_queue_stats WHERE name = @name AND captured_on > CAST(@now AS INTEGER);

-- name: RewindLedger :exec
-- addition: takes the outcomes that lie in the future out of the ledger, so that Sample counts them with the new ones.
UPDATE liteboss_ledger SET
  through = CAST(@through AS INTEGER),
  completed = completed - (SELECT count(*) FROM liteboss_job j
    WHERE j.name = liteboss_ledger.name AND j.state = 3 AND j.completed_on > CAST(@now AS INTEGER) AND j.completed_on <= liteboss_ledger.through),
  failed = failed - (SELECT count(*) FROM liteboss_job j
    WHERE j.name = liteboss_ledger.name AND j.state = 5 AND j.completed_on > CAST(@now AS INTEGER) AND j.completed_on <= liteboss_ledger.through),
  dropped = dropped - (SELECT count(*) FROM liteboss_job j
    WHERE j.name = liteboss_ledger.name AND j.state = 4 AND j.completed_on > CAST(@now AS INTEGER) AND j.completed_on <= liteboss_ledger.through)
WHERE liteboss_ledger.name = @name AND through > CAST(@now AS INTEGER);

-- name: RewindWindows :exec
-- addition: has a window close no later than one that opened now.
UPDATE liteboss_window SET closes_on = min(
  closes_on, CAST(@now AS INTEGER) + (SELECT c.key_window FROM liteboss_control c WHERE c.name = liteboss_window.name)
)
WHERE liteboss_window.name = @name AND closes_on > CAST(@now AS INTEGER);

-- name: RewindActiveJobs :exec
-- addition: lets an attempt expire.
UPDATE liteboss_job SET started_on = min(started_on, CAST(@now AS INTEGER)), heartbeat_on = min(heartbeat_on, CAST(@now AS INTEGER))
WHERE seq IN (
  SELECT a.seq FROM liteboss_job a INDEXED BY liteboss_job_active
  WHERE a.name = CAST(@name AS TEXT) AND a.state = 2 AND max(a.started_on, COALESCE(a.heartbeat_on, 0)) > CAST(@now AS INTEGER)
);

-- name: RewindRetries :exec
-- addition: brings forward a retry that is further off than its delay can make it, but no further than a wrong clock could.
UPDATE liteboss_job SET start_after = CAST(@now AS INTEGER) + retry_delay * 1000000, deferred = retry_delay > 0
WHERE seq IN (
  SELECT j.seq FROM liteboss_job j INDEXED BY liteboss_job_queued
  WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.state = 1
    AND j.start_after - 1000000 * CASE WHEN j.retry_backoff = 0 THEN j.retry_delay
      ELSE min(COALESCE(j.retry_delay_max, 4e12), max(j.retry_delay, 1) * (1 << min(16, j.retry_count + 1)))
    END BETWEEN CAST(@now AS INTEGER) + 1 AND CAST(@latest AS INTEGER)
);

-- name: RewindChildren :exec
-- addition: brings forward a flow's job that was unblocked by a completion in the future.
UPDATE liteboss_job SET start_after = CAST(@now AS INTEGER), deferred = 0
WHERE seq IN (
  SELECT j.seq FROM liteboss_job j INDEXED BY liteboss_job_queued
  WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.state = 0 AND j.blocked = 0
    AND j.start_after > CAST(@now AS INTEGER) AND j.start_after <= CAST(@latest AS INTEGER)
    AND EXISTS (
      SELECT 1 FROM liteboss_job_dependency e JOIN liteboss_job k ON k.name = e.parent_name AND k.id = e.parent_id
      WHERE e.child_name = j.name AND e.child_id = j.id AND k.completed_on > CAST(@now AS INTEGER)
    )
);

-- name: JobsSentAfter :many
-- addition: lists the unfinished jobs that were sent in the future.
SELECT id, created_on, start_after FROM liteboss_job INDEXED BY liteboss_job_created
WHERE name = CAST(@name AS TEXT) AND created_on > CAST(@after AS INTEGER) AND state < 3
ORDER BY created_on, seq
LIMIT CAST(@max_rows AS INTEGER);

-- name: RedateJob :exec
-- addition: has such a job sent now. The next fetch promotes it if it is due.
UPDATE liteboss_job SET
  created_on = @new_created_on,
  start_after = CASE WHEN start_after = CAST(@start_after AS INTEGER) THEN CAST(@new_start_after AS INTEGER) ELSE start_after END,
  deferred = 1
WHERE name = CAST(@name AS TEXT) AND id = @id;

-- name: RedateLabels :exec
-- addition: keeps the order of a fetch by label.
UPDATE liteboss_label SET created_on = @new_created_on
WHERE seq = (SELECT j.seq FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.id = @id);
