-- plan: createTableWarning
CREATE TABLE pgboss.warning (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  type text NOT NULL,
  message text NOT NULL,
  data jsonb,
  created_on timestamptz NOT NULL DEFAULT now()
);

-- plan: createIndexWarning
CREATE INDEX warning_i1 ON pgboss.warning (created_on DESC);

-- plan: createTableQueueStats
-- differs: captured_on [2c4a45] The cited variant has no partitions. A partitioned table's key must include its range.
-- It has a partition for each day in UTC.
CREATE TABLE pgboss.queue_stats (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  name text NOT NULL,
  deferred_count integer NOT NULL DEFAULT 0,
  queued_count integer NOT NULL DEFAULT 0,
  ready_count integer NOT NULL DEFAULT 0,
  active_count integer NOT NULL DEFAULT 0,
  failed_count integer NOT NULL DEFAULT 0,
  total_count integer NOT NULL DEFAULT 0,
  created_delta integer,
  completed_delta integer,
  failed_delta integer,
  delta_seconds integer,
  delta_on timestamptz,
  wait_bins integer[],
  run_bins integer[],
  ready_oldest_seconds integer,
  captured_on timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (id, captured_on)
) PARTITION BY RANGE (captured_on);

-- plan: createIndexQueueStats
CREATE INDEX queue_stats_i1 ON pgboss.queue_stats (name, captured_on DESC)
  INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);

-- plan: createTableInstance
CREATE TABLE pgboss.instance (
  id uuid PRIMARY KEY,
  name text,
  host text NOT NULL,
  pid integer NOT NULL,
  version text NOT NULL,
  node_version text NOT NULL,
  application_name text,
  heartbeat_seconds integer NOT NULL,
  supervise boolean NOT NULL,
  schedule boolean NOT NULL,
  migrate boolean NOT NULL,
  persist_queue_stats boolean NOT NULL,
  persist_warnings boolean NOT NULL,
  pool_max integer,
  pool_total integer,
  pool_idle integer,
  pool_waiting integer,
  workers jsonb NOT NULL DEFAULT '[]',
  metrics jsonb,
  config jsonb NOT NULL DEFAULT '{}',
  crash_restarts integer NOT NULL DEFAULT 0,
  crash_restarts_since timestamptz,
  started_on timestamptz NOT NULL DEFAULT now(),
  heartbeat_on timestamptz NOT NULL DEFAULT now(),
  stopped_on timestamptz
);

-- engine: the index builds that pg-boss's migrations leave for later. Only pg-boss runs them.
CREATE TABLE pgboss.bam (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  name text NOT NULL,
  version integer NOT NULL,
  status text NOT NULL DEFAULT 'pending',
  queue text,
  table_name text NOT NULL,
  command text NOT NULL,
  error text,
  created_on timestamptz NOT NULL DEFAULT clock_timestamp(),
  started_on timestamptz,
  completed_on timestamptz
);
