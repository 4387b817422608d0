-- plan: createTableQueue
-- rules: integers, own-columns(notify_count), no-foreign-keys
-- differs: ready_history [8a3b96] The history is a JSON array.
CREATE TABLE liteboss_queue (
  name TEXT NOT NULL PRIMARY KEY,
  policy TEXT NOT NULL,
  retry_limit INTEGER NOT NULL,
  retry_delay INTEGER NOT NULL,
  retry_backoff INTEGER NOT NULL,
  retry_delay_max INTEGER,
  expire_seconds INTEGER NOT NULL,
  retention_seconds INTEGER NOT NULL,
  deletion_seconds INTEGER NOT NULL,
  heartbeat_seconds INTEGER,
  dead_letter TEXT CHECK (dead_letter IS NOT name),
  paused_on INTEGER,
  notify INTEGER NOT NULL DEFAULT 0,
  -- Rises with each notification, which is how other processes hear of it.
  notify_count INTEGER NOT NULL DEFAULT 0,
  -- Kept for pg-boss's results and for a move to Postgres. Here all jobs share one table.
  partitioned INTEGER NOT NULL,
  table_name TEXT NOT NULL,
  warning_queued INTEGER NOT NULL DEFAULT 0,
  deferred_count INTEGER NOT NULL DEFAULT 0,
  blocked_count INTEGER NOT NULL DEFAULT 0,
  queued_count INTEGER NOT NULL DEFAULT 0,
  ready_count INTEGER NOT NULL DEFAULT 0,
  active_count INTEGER NOT NULL DEFAULT 0,
  failed_count INTEGER NOT NULL DEFAULT 0,
  total_count INTEGER NOT NULL DEFAULT 0,
  retained_count INTEGER,
  retained_on INTEGER,
  created_delta INTEGER NOT NULL DEFAULT 0,
  completed_delta INTEGER NOT NULL DEFAULT 0,
  failed_delta INTEGER NOT NULL DEFAULT 0,
  delta_on INTEGER,
  delta_seconds INTEGER,
  ready_oldest_seconds INTEGER,
  monitor_claim_on INTEGER,
  monitor_on INTEGER,
  maintain_on INTEGER,
  created_on INTEGER NOT NULL,
  updated_on INTEGER NOT NULL,
  -- JSON arrays.
  wait_bins TEXT,
  run_bins TEXT,
  ready_history TEXT NOT NULL DEFAULT '[]',
  singletons_active TEXT
) STRICT;

-- plan: createTableSubscription
-- rules: no-foreign-keys
CREATE TABLE liteboss_subscription (
  event TEXT NOT NULL,
  name TEXT NOT NULL,
  created_on INTEGER NOT NULL,
  updated_on INTEGER NOT NULL,
  PRIMARY KEY (event, name)
) STRICT, WITHOUT ROWID;
