-- plan: createTableQueueStats
CREATE TABLE liteboss_queue_stats (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  deferred_count INTEGER NOT NULL DEFAULT 0,
  queued_count INTEGER NOT NULL DEFAULT 0,
  ready_count INTEGER NOT NULL DEFAULT 0,
  active_count INTEGER NOT NULL DEFAULT 0,
  failed_count INTEGER NOT NULL DEFAULT 0,
  total_count INTEGER NOT NULL DEFAULT 0,
  created_delta INTEGER,
  completed_delta INTEGER,
  failed_delta INTEGER,
  delta_seconds INTEGER,
  delta_on INTEGER,
  ready_oldest_seconds INTEGER,
  captured_on INTEGER NOT NULL,
  -- JSON arrays, with null for an empty bin.
  wait_bins TEXT,
  run_bins TEXT
) STRICT;

-- plan: createIndexQueueStats
-- rules: own-indexes
CREATE INDEX liteboss_queue_stats_captured ON liteboss_queue_stats (name, captured_on, id);

-- engine: pages through the counters, which are bucketed by the end of their window.
CREATE INDEX liteboss_queue_stats_counted ON liteboss_queue_stats (name, delta_on, id);

-- engine: finds the snapshots past retention, since there are no partitions to drop.
CREATE INDEX liteboss_queue_stats_age ON liteboss_queue_stats (captured_on, id);
