-- name: RegisterInstance :one
-- plan: registerInstance
-- rules: in-go(started_on)
-- in-go: queue/internal/sqlitestore/instances.go RegisterInstance
-- differs: application_name, pool_idle, pool_max, pool_total, pool_waiting [8d69b1] Only a connection to Postgres has these.
INSERT INTO liteboss_instance (
  id, name, host, pid, version, node_version, heartbeat_seconds, supervise, schedule, migrate, persist_queue_stats,
  persist_warnings, workers, metrics, config, started_on, heartbeat_on
) VALUES (
  @id, @name, @host, @pid, @version, @node_version, @heartbeat_seconds, @supervise, @schedule, @migrate, @persist_queue_stats,
  @persist_warnings, @workers, @metrics, @config, @started_on, @now
)
ON CONFLICT (id) DO UPDATE SET
  name = excluded.name,
  host = excluded.host,
  pid = excluded.pid,
  version = excluded.version,
  node_version = excluded.node_version,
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
  workers = excluded.workers,
  metrics = excluded.metrics,
  heartbeat_on = excluded.heartbeat_on
RETURNING started_on;

-- name: HeartbeatInstance :exec
-- plan: heartbeatInstance
-- differs: application_name, pool_idle, pool_max, pool_total, pool_waiting [09cce5] Only a connection to Postgres has these.
INSERT INTO liteboss_instance (
  id, name, host, pid, version, node_version, heartbeat_seconds, supervise, schedule, migrate, persist_queue_stats,
  persist_warnings, workers, metrics, config, started_on, heartbeat_on
) VALUES (
  @id, @name, @host, @pid, @version, @node_version, @heartbeat_seconds, @supervise, @schedule, @migrate, @persist_queue_stats,
  @persist_warnings, @workers, @metrics, @config, @started_on, @now
)
ON CONFLICT (id) DO UPDATE SET workers = excluded.workers, metrics = excluded.metrics, heartbeat_on = excluded.heartbeat_on;

-- name: StopInstance :exec
-- plan: stopInstance
UPDATE liteboss_instance SET stopped_on = CAST(@now AS INTEGER) WHERE id = @id;

-- name: GetInstances :many
-- plan: getInstances
-- rules: microseconds, computes(live), variants
-- reach: instance
SELECT
  sqlc.embed(i),
  CAST(i.stopped_on IS NULL AND i.heartbeat_on >= CAST(@now AS INTEGER) - i.heartbeat_seconds * 3 * 1000000 AS BOOLEAN) AS live
FROM liteboss_instance i
WHERE CAST(sqlc.narg(after) AS TEXT) IS NULL
  OR (i.started_on, i.id) > ((SELECT a.started_on FROM liteboss_instance a WHERE a.id = sqlc.narg(after)), CAST(sqlc.narg(after) AS TEXT))
ORDER BY i.started_on, i.id
LIMIT CAST(@max_rows AS INTEGER);

-- name: InstanceExists :one
-- plan: instanceExists
SELECT CAST(EXISTS (SELECT 1 FROM liteboss_instance WHERE id = @id) AS BOOLEAN);

-- name: GetEarlierLives :many
-- plan: countCrashRestarts, crashRecountAt
-- rules: returns(application_name, config, crash_restarts, crash_restarts_since, heartbeat_on, heartbeat_seconds, host, id, metrics, migrate, name, node_version, persist_queue_stats, persist_warnings, pid, pool_idle, pool_max, pool_total, pool_waiting, schedule, started_on, stopped_on, supervise, version, workers)
-- differs: id, pid, started_on, stopped_on [aa5419] Go picks the streak out of these rows, in this order, and tells the dead from the live.
-- reach: <> id, instance
SELECT i.* FROM liteboss_instance me, liteboss_instance i
WHERE me.id = @id AND i.id <> me.id AND i.host = @host
  AND (i.name = sqlc.narg(name) OR (i.name IS NULL AND CAST(sqlc.narg(name) AS TEXT) IS NULL))
  AND i.started_on < me.started_on AND i.heartbeat_on <= me.started_on
ORDER BY i.started_on, i.id;

-- name: SetCrashRestarts :exec
-- plan: countCrashRestarts
-- rules: in-go(crash_restarts, crash_restarts_since)
-- in-go: internal/run/registrar/crashes.go countCrashes
-- differs: id, instance, pid, started_on, stopped_on, where [9b13ee] Go numbers the dead lives of the streak, and writes each by its id.
UPDATE liteboss_instance SET crash_restarts = @restarts, crash_restarts_since = sqlc.narg(since) WHERE id = @id;

-- name: PruneInstanceLives :exec
-- plan: pruneInstanceLives
-- rules: microseconds, one-writer
-- reach: <> id, instance
DELETE FROM liteboss_instance WHERE id IN (
  SELECT ranked.id FROM (
    SELECT i.id, row_number() OVER (ORDER BY i.started_on DESC, i.id DESC) AS n FROM liteboss_instance i
    WHERE i.id <> @id
      AND CASE WHEN CAST(sqlc.narg(name) AS TEXT) IS NULL THEN i.name IS NULL AND i.host = @host ELSE i.name = sqlc.narg(name) END
      AND (i.stopped_on IS NOT NULL OR i.heartbeat_on < CAST(@now AS INTEGER) - i.heartbeat_seconds * 3 * 1000000)
  ) ranked
  WHERE ranked.n > CAST(@keep AS INTEGER)
);

-- name: TrimDeadInstances :exec
-- plan: trimDeadInstances
-- rules: microseconds, one-writer
-- reach: instance
DELETE FROM liteboss_instance WHERE id IN (
  SELECT ranked.id FROM (
    SELECT i.id, row_number() OVER (ORDER BY i.started_on DESC, i.id DESC) AS n FROM liteboss_instance i
    WHERE i.stopped_on IS NOT NULL OR i.heartbeat_on < CAST(@now AS INTEGER) - i.heartbeat_seconds * 3 * 1000000
  ) ranked
  WHERE ranked.n > CAST(@keep AS INTEGER)
);

-- name: DeleteOldInstances :exec
-- plan: deleteOldInstances
-- rules: microseconds
-- reach: instance
DELETE FROM liteboss_instance WHERE heartbeat_on < CAST(@now AS INTEGER) - CAST(@days AS INTEGER) * 86400000000;
