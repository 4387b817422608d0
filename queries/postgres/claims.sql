-- name: ClaimMonitoring :many
-- plan: trySetQueueMonitorTime
-- rules: returns(warning_queued)
UPDATE pgboss.queue q SET monitor_claim_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE q.name = ANY(ARRAY(
  SELECT d.name FROM pgboss.queue d
  WHERE d.name = ANY(@names)
    AND extract(epoch FROM COALESCE(@now::timestamptz, pgboss.job_now())
      - COALESCE(d.monitor_claim_on, d.monitor_on, COALESCE(@now::timestamptz, pgboss.job_now()) - interval '7 days')) >= @seconds::float8
  ORDER BY d.name
  FOR NO KEY UPDATE SKIP LOCKED
))
RETURNING q.name, q.paused_on, q.queued_count, q.warning_queued;

-- name: IsMonitoringBackedOff :one
-- plan: trySetQueueMonitorTime
-- A pg-boss whose count took long keeps every process from counting for a while, to make room for autovacuum.
SELECT EXISTS (SELECT 1 FROM pgboss.version WHERE monitor_backoff_on > COALESCE(@now::timestamptz, pgboss.job_now()));

-- name: ReleaseMonitoring :exec
-- engine: gives a claim back when another process holds the lock for counting.
UPDATE pgboss.queue SET monitor_claim_on = NULL WHERE name = @name;

-- name: ClaimMaintenance :many
-- plan: trySetQueueDeletionTime
-- rules: returns(maintain_on)
UPDATE pgboss.queue q SET maintain_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE q.name = ANY(ARRAY(
  SELECT d.name FROM pgboss.queue d
  WHERE d.name = ANY(@names)
    AND extract(epoch FROM COALESCE(@now::timestamptz, pgboss.job_now())
      - COALESCE(d.maintain_on, COALESCE(@now::timestamptz, pgboss.job_now()) - interval '7 days')) >= @seconds::float8
  ORDER BY d.name
  FOR NO KEY UPDATE SKIP LOCKED
))
RETURNING q.name, q.maintain_on;

-- name: ReleaseMaintenance :exec
-- plan: releaseQueueDeletionTime
UPDATE pgboss.queue q SET maintain_on = NULL
WHERE q.name = ANY(ARRAY(
  SELECT d.name FROM pgboss.queue d
  WHERE d.name = ANY(@names) AND d.maintain_on = @claimed_on
  ORDER BY d.name
  FOR NO KEY UPDATE SKIP LOCKED
));

-- name: ClaimFlow :many
-- plan: trySetFlowTime
UPDATE pgboss.version SET flow_on = COALESCE(@now::timestamptz, pgboss.job_now())
WHERE extract(epoch FROM COALESCE(@now::timestamptz, pgboss.job_now())
  - COALESCE(flow_on, COALESCE(@now::timestamptz, pgboss.job_now()) - interval '7 days')) >= @seconds::float8
RETURNING flow_on;
