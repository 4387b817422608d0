-- plan: createTableVersion
-- rules: own-columns(id)
-- differs: bam_on, monitor_backoff_on, reindex_on, version [a76d23] SQLite has no versioned migrations, index builds or autovacuum to coordinate.
-- One row, on which processes claim the passes that only one of them should run.
CREATE TABLE liteboss_upkeep (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  cron_on INTEGER,
  flow_on INTEGER
) STRICT;

-- plan: createTableWarning
CREATE TABLE liteboss_warning (
  id TEXT NOT NULL PRIMARY KEY,
  type TEXT NOT NULL,
  message TEXT NOT NULL,
  data TEXT,
  created_on INTEGER NOT NULL
) STRICT;

-- plan: createIndexWarning
-- rules: own-indexes
CREATE INDEX liteboss_warning_created ON liteboss_warning (created_on);
