-- Times are microseconds since 1970, in UTC. Flags are 0 or 1. JSON is text.
-- States keep pg-boss's order: 0 created, 1 retry, 2 active, 3 completed, 4 cancelled, 5 failed.
-- There are no foreign keys, since a borrowed pool may have them off: the queries check instead.

-- plan: createTableJob, createCheckConstraintKeyStrictFifo
-- rules: integers, own-columns(deferred, seq)
-- differs: upsert_by_key [434deb] The flag is 0 where pg-boss's is NULL.
CREATE TABLE liteboss_job (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  state INTEGER NOT NULL DEFAULT 0,
  -- 1 while start_after is ahead, so that a fetch never reads past jobs that are not due; 2 once it is past maxWait.
  deferred INTEGER NOT NULL DEFAULT 0,
  blocked INTEGER NOT NULL DEFAULT 0,
  blocking INTEGER NOT NULL DEFAULT 0,
  pending_dependencies INTEGER NOT NULL DEFAULT 0,
  upsert_by_key INTEGER NOT NULL DEFAULT 0,
  policy TEXT,
  priority INTEGER NOT NULL DEFAULT 0,
  singleton_key TEXT,
  singleton_on INTEGER,
  group_id TEXT,
  group_tier TEXT,
  retry_limit INTEGER NOT NULL,
  retry_count INTEGER NOT NULL DEFAULT 0,
  retry_delay INTEGER NOT NULL,
  retry_backoff INTEGER NOT NULL,
  retry_delay_max INTEGER,
  expire_seconds INTEGER NOT NULL,
  deletion_seconds INTEGER NOT NULL,
  heartbeat_seconds INTEGER,
  start_after INTEGER NOT NULL,
  created_on INTEGER NOT NULL,
  started_on INTEGER,
  heartbeat_on INTEGER,
  completed_on INTEGER,
  keep_until INTEGER NOT NULL,
  dead_letter TEXT,
  source_name TEXT,
  source_id TEXT,
  source_created_on INTEGER,
  source_retry_count INTEGER,
  source_root_id TEXT,
  source_output TEXT,
  trace_context TEXT,
  -- NULL when the job has no payload, or a large one in liteboss_payload.
  data TEXT,
  output TEXT,
  CONSTRAINT job_key_strict_fifo_singleton_key_check
    CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))
) STRICT;

-- engine: SQLite rewrites a whole row to change its state, so large payloads live beside it.
CREATE TABLE liteboss_payload (
  seq INTEGER PRIMARY KEY,
  data TEXT NOT NULL
) STRICT;

-- engine: a payload goes with its job.
CREATE TRIGGER liteboss_job_deleted AFTER DELETE ON liteboss_job WHEN old.data IS NULL
BEGIN
  DELETE FROM liteboss_payload WHERE seq = old.seq;
END;

-- plan: createPrimaryKeyJob
CREATE UNIQUE INDEX liteboss_job_id ON liteboss_job (name, id);

-- The unique indexes enforce the policies. They keep pg-boss's numbers, which its errors name.

-- plan: createIndexJobPolicyShort
-- rules: integers
CREATE UNIQUE INDEX liteboss_job_i1 ON liteboss_job (name, COALESCE(singleton_key, ''))
  WHERE policy = 'short' AND state = 0;

-- plan: createIndexJobPolicySingleton
-- rules: integers
CREATE UNIQUE INDEX liteboss_job_i2 ON liteboss_job (name, COALESCE(singleton_key, ''))
  WHERE policy = 'singleton' AND state = 2;

-- plan: createIndexJobPolicyStately
-- rules: integers
CREATE UNIQUE INDEX liteboss_job_i3 ON liteboss_job (name, state, COALESCE(singleton_key, ''))
  WHERE policy = 'stately' AND state <= 2;

-- plan: createIndexJobThrottle
-- rules: integers
CREATE UNIQUE INDEX liteboss_job_i4 ON liteboss_job (name, singleton_on, COALESCE(singleton_key, ''))
  WHERE singleton_on IS NOT NULL AND state <> 4;

-- plan: createIndexJobPolicyExclusive
-- rules: integers
CREATE UNIQUE INDEX liteboss_job_i6 ON liteboss_job (name, COALESCE(singleton_key, ''))
  WHERE policy = 'exclusive' AND state <= 2;

-- plan: createIndexJobPolicyKeyStrictFifo
-- rules: integers
CREATE UNIQUE INDEX liteboss_job_i8 ON liteboss_job (name, singleton_key)
  WHERE policy = 'key_strict_fifo' AND (state = 2 OR state = 1 OR state = 5);

-- plan: createIndexJobUpsert
-- rules: integers
CREATE UNIQUE INDEX liteboss_job_i13 ON liteboss_job (name, singleton_key)
  WHERE upsert_by_key = 1 AND state = 0;

-- The other indexes serve our queries, which must repeat an index's predicate word for word.

-- plan: createIndexJobFetch, createIndexJobLive
-- rules: integers, own-columns(deferred, seq), own-indexes
-- The last two columns let a fetch pass over a busy key or group without reading its jobs.
CREATE INDEX liteboss_job_queued
  ON liteboss_job (name, blocked, deferred, priority DESC, created_on, start_after, seq, singleton_key, group_id)
  WHERE state < 2;

-- engine: finds the deferred jobs that have fallen due.
CREATE INDEX liteboss_job_deferred ON liteboss_job (name, start_after)
  WHERE deferred = 1 AND state < 2;

-- plan: createIndexJobGroupConcurrency, createIndexJobLive
-- rules: integers, own-indexes
CREATE INDEX liteboss_job_active ON liteboss_job (name, group_id)
  WHERE state = 2;

-- plan: createIndexJobCompleted, createIndexJobLive
-- rules: own-indexes
CREATE INDEX liteboss_job_finished ON liteboss_job (name, state, completed_on)
  WHERE completed_on IS NOT NULL;

-- plan: createIndexJobCreated
CREATE INDEX liteboss_job_created ON liteboss_job (name, created_on);

-- plan: createIndexJobQueuedKey
-- rules: integers
CREATE INDEX liteboss_job_queued_key ON liteboss_job (name, singleton_key, created_on)
  WHERE singleton_key IS NOT NULL AND state < 2;

-- plan: createIndexJobPolicyKeyStrictFifoHeads
-- rules: integers, own-indexes
CREATE INDEX liteboss_job_fifo_heads ON liteboss_job (name, singleton_key, state DESC, created_on, id, start_after)
  WHERE policy = 'key_strict_fifo' AND state < 2 AND blocked = 0;

-- plan: createIndexJobBlocking
-- rules: integers
CREATE INDEX liteboss_job_blocking ON liteboss_job (name, id)
  WHERE blocking = 1 AND state = 3;

-- plan: createTableJobDependency
CREATE TABLE liteboss_job_dependency (
  child_name TEXT NOT NULL,
  child_id TEXT NOT NULL,
  parent_name TEXT NOT NULL,
  parent_id TEXT NOT NULL,
  PRIMARY KEY (child_name, child_id, parent_name, parent_id)
) STRICT, WITHOUT ROWID;

-- plan: createIndexJobDependencyParent
CREATE INDEX liteboss_job_dependency_parent ON liteboss_job_dependency (parent_name, parent_id);
