-- plan: createTableVersion
CREATE TABLE pgboss.version (
  version integer PRIMARY KEY,
  cron_on timestamptz,
  bam_on timestamptz,
  flow_on timestamptz,
  reindex_on timestamptz,
  monitor_backoff_on timestamptz
);

-- plan: createTableQueue
CREATE TABLE pgboss.queue (
  name text PRIMARY KEY,
  policy text NOT NULL,
  retry_limit integer NOT NULL,
  retry_delay integer NOT NULL,
  retry_backoff boolean NOT NULL,
  retry_delay_max integer,
  expire_seconds integer NOT NULL,
  retention_seconds integer NOT NULL,
  deletion_seconds integer NOT NULL,
  dead_letter text REFERENCES pgboss.queue,
  partition boolean NOT NULL,
  table_name text NOT NULL,
  deferred_count integer NOT NULL DEFAULT 0,
  blocked_count integer NOT NULL DEFAULT 0,
  queued_count integer NOT NULL DEFAULT 0,
  ready_count integer NOT NULL DEFAULT 0,
  warning_queued integer NOT NULL DEFAULT 0,
  active_count integer NOT NULL DEFAULT 0,
  failed_count integer NOT NULL DEFAULT 0,
  total_count integer NOT NULL DEFAULT 0,
  retained_count integer,
  retained_on timestamptz,
  created_delta integer NOT NULL DEFAULT 0,
  completed_delta integer NOT NULL DEFAULT 0,
  failed_delta integer NOT NULL DEFAULT 0,
  delta_on timestamptz,
  delta_seconds integer,
  wait_bins integer[],
  run_bins integer[],
  ready_oldest_seconds integer,
  ready_history integer[] NOT NULL DEFAULT '{}',
  heartbeat_seconds integer,
  notify boolean NOT NULL DEFAULT false,
  paused_on timestamptz,
  singletons_active text[],
  monitor_claim_on timestamptz,
  monitor_on timestamptz,
  maintain_on timestamptz,
  created_on timestamptz NOT NULL DEFAULT now(),
  updated_on timestamptz NOT NULL DEFAULT now(),
  CHECK (dead_letter IS DISTINCT FROM name)
);

-- plan: createTableSchedule
CREATE TABLE pgboss.schedule (
  name text NOT NULL REFERENCES pgboss.queue ON DELETE CASCADE,
  key text NOT NULL DEFAULT '',
  kind text NOT NULL DEFAULT 'cron' CHECK (kind IN ('cron', 'rrule')),
  cron text NOT NULL,
  timezone text DEFAULT 'UTC',
  data jsonb,
  options jsonb,
  created_on timestamptz NOT NULL DEFAULT now(),
  updated_on timestamptz NOT NULL DEFAULT now(),
  last_job_id uuid,
  sent_on timestamptz,
  PRIMARY KEY (name, key)
);

-- plan: createTableSubscription
CREATE TABLE pgboss.subscription (
  event text NOT NULL,
  name text NOT NULL REFERENCES pgboss.queue ON DELETE CASCADE,
  created_on timestamptz NOT NULL DEFAULT now(),
  updated_on timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (event, name)
);
