-- name: RegisterInstance :one
-- plan: registerInstance
-- differs: started_on [13ea68] Go binds the same time as for now, so that this shares HeartbeatInstance's parameters.
INSERT INTO pgboss.instance (
  id, name, host, pid, version, node_version, application_name, heartbeat_seconds, supervise, schedule, migrate,
  persist_queue_stats, persist_warnings, pool_max, pool_total, pool_idle, pool_waiting, workers, metrics, config, started_on, heartbeat_on
) VALUES (
  @id, @name, @host, @pid, @version, @node_version, current_setting('application_name'), @heartbeat_seconds, @supervise, @schedule, @migrate,
  @persist_queue_stats, @persist_warnings, @pool_max, @pool_total, @pool_idle, @pool_waiting, @workers, @metrics, @config,
  COALESCE(@started_on::timestamptz, pgboss.job_now()), COALESCE(@now::timestamptz, pgboss.job_now())
)
ON CONFLICT (id) DO UPDATE SET
  name = excluded.name,
  host = excluded.host,
  pid = excluded.pid,
  version = excluded.version,
  node_version = excluded.node_version,
  application_name = excluded.application_name,
  heartbeat_seconds = excluded.heartbeat_seconds,
  supervise = excluded.supervise,
  schedule = excluded.schedule,
  migrate = excluded.migrate,
  persist_queue_stats = excluded.persist_queue_stats,
  persist_warnings = excluded.persist_warnings,
  config = excluded.config,
  started_on = excluded.started_on,
  stopped_on = NULL,
  crash_restarts = 0,
  crash_restarts_since = NULL,
  pool_max = excluded.pool_max,
  pool_total = excluded.pool_total,
  pool_idle = excluded.pool_idle,
  pool_waiting = excluded.pool_waiting,
  workers = excluded.workers,
  metrics = excluded.metrics,
  heartbeat_on = excluded.heartbeat_on
RETURNING started_on;

-- name: HeartbeatInstance :exec
-- plan: heartbeatInstance
INSERT INTO pgboss.instance (
  id, name, host, pid, version, node_version, application_name, heartbeat_seconds, supervise, schedule, migrate,
  persist_queue_stats, persist_warnings, pool_max, pool_total, pool_idle, pool_waiting, workers, metrics, config, started_on, heartbeat_on
) VALUES (
  @id, @name, @host, @pid, @version, @node_version, current_setting('application_name'), @heartbeat_seconds, @supervise, @schedule, @migrate,
  @persist_queue_stats, @persist_warnings, @pool_max, @pool_total, @pool_idle, @pool_waiting, @workers, @metrics, @config,
  @started_on, COALESCE(@now::timestamptz, pgboss.job_now())
)
ON CONFLICT (id) DO UPDATE SET
  pool_max = excluded.pool_max,
  pool_total = excluded.pool_total,
  pool_idle = excluded.pool_idle,
  pool_waiting = excluded.pool_waiting,
  workers = excluded.workers,
  metrics = excluded.metrics,
  heartbeat_on = excluded.heartbeat_on;

-- name: StopInstance :exec
-- plan: stopInstance
UPDATE pgboss.instance SET stopped_on = COALESCE(@now::timestamptz, pgboss.job_now()) WHERE id = @id;

-- name: GetInstances :many
-- plan: getInstances
-- rules: computes(live), variants
-- reach: instance
SELECT
  sqlc.embed(i),
  (i.stopped_on IS NULL
    AND i.heartbeat_on >= COALESCE(@now::timestamptz, pgboss.job_now()) - i.heartbeat_seconds * 3 * interval '1 second')::boolean AS live
FROM pgboss.instance i
WHERE sqlc.narg(after)::uuid IS NULL
  OR (i.started_on, i.id) > ((SELECT a.started_on FROM pgboss.instance a WHERE a.id = sqlc.narg(after)::uuid), sqlc.narg(after)::uuid)
ORDER BY i.started_on, i.id
LIMIT @max_rows::integer;

-- name: InstanceExists :one
-- plan: instanceExists
SELECT EXISTS (SELECT 1 FROM pgboss.instance WHERE id = @id);

-- name: GetEarlierLives :many
-- plan: countCrashRestarts, crashRecountAt
-- rules: returns(application_name, config, crash_restarts, crash_restarts_since, heartbeat_on, heartbeat_seconds, host, id, metrics, migrate, name, node_version, persist_queue_stats, persist_warnings, pid, pool_idle, pool_max, pool_total, pool_waiting, schedule, started_on, stopped_on, supervise, version, workers)
-- differs: id, pid, started_on, stopped_on [aa5419] Go picks the streak out of these rows, in this order, and tells the dead from the live.
-- reach: <> id, instance
SELECT i.* FROM pgboss.instance me, pgboss.instance i
WHERE me.id = @id AND i.id <> me.id AND i.host = @host
  AND (i.name = sqlc.narg(name)::text OR (i.name IS NULL AND sqlc.narg(name)::text IS NULL))
  AND i.started_on < me.started_on AND i.heartbeat_on <= me.started_on
ORDER BY i.started_on, i.id;

-- name: SetCrashRestarts :exec
-- plan: countCrashRestarts
-- rules: in-go(crash_restarts, crash_restarts_since)
-- in-go: internal/run/registrar/crashes.go countCrashes
-- differs: id, instance, pid, started_on, stopped_on, where [9b13ee] Go numbers the dead lives of the streak, and writes each by its id.
UPDATE pgboss.instance SET crash_restarts = @restarts, crash_restarts_since = @since WHERE id = @id;

-- name: PruneInstanceLives :exec
-- plan: pruneInstanceLives
-- rules: variants, split
-- differs: id, instance, offset, started_on, where [9a1022] OFFSET skips the rows that the plan numbers, in the same order.
-- reach: <> id, instance
DELETE FROM pgboss.instance doomed WHERE doomed.id IN (
  SELECT free.id FROM pgboss.instance free
  WHERE free.id IN (
    SELECT i.id FROM pgboss.instance i
    WHERE i.id <> @id
      AND CASE WHEN sqlc.narg(name)::text IS NULL THEN i.name IS NULL AND i.host = @host ELSE i.name = sqlc.narg(name)::text END
      AND (i.stopped_on IS NOT NULL
        OR i.heartbeat_on < COALESCE(@now::timestamptz, pgboss.job_now()) - i.heartbeat_seconds * 3 * interval '1 second')
    ORDER BY i.started_on DESC, i.id DESC
    OFFSET @keep::integer
  )
  FOR UPDATE SKIP LOCKED
);

-- name: TrimDeadInstances :exec
-- plan: trimDeadInstances
-- rules: variants, split
-- differs: id, instance, offset, started_on, where [9a1022] OFFSET skips the rows that the plan numbers, in the same order.
-- reach: instance
DELETE FROM pgboss.instance doomed WHERE doomed.id IN (
  SELECT free.id FROM pgboss.instance free
  WHERE free.id IN (
    SELECT i.id FROM pgboss.instance i
    WHERE i.stopped_on IS NOT NULL
      OR i.heartbeat_on < COALESCE(@now::timestamptz, pgboss.job_now()) - i.heartbeat_seconds * 3 * interval '1 second'
    ORDER BY i.started_on DESC, i.id DESC
    OFFSET @keep::integer
  )
  FOR UPDATE SKIP LOCKED
);

-- name: DeleteOldInstances :exec
-- plan: deleteOldInstances
-- reach: instance
DELETE FROM pgboss.instance WHERE heartbeat_on < COALESCE(@now::timestamptz, pgboss.job_now()) - sqlc.arg(days)::integer * interval '24 hours';
