-- engine: the states, in the order that comparisons such as state < 'active' rest on.
CREATE TYPE pgboss.job_state AS ENUM ('created', 'retry', 'active', 'completed', 'cancelled', 'failed');

-- plan: createTableJob
-- Queries name this table, and Postgres picks the queue's partition.
CREATE TABLE pgboss.job (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  name text NOT NULL,
  priority integer NOT NULL DEFAULT 0,
  data jsonb,
  state pgboss.job_state NOT NULL DEFAULT 'created',
  retry_limit integer NOT NULL DEFAULT 2,
  retry_count integer NOT NULL DEFAULT 0,
  retry_delay integer NOT NULL DEFAULT 0,
  retry_backoff boolean NOT NULL DEFAULT false,
  retry_delay_max integer,
  expire_seconds integer NOT NULL DEFAULT 900,
  deletion_seconds integer NOT NULL DEFAULT 604800,
  singleton_key text,
  singleton_on timestamp,
  group_id text,
  group_tier text,
  start_after timestamptz NOT NULL DEFAULT now(),
  created_on timestamptz NOT NULL DEFAULT now(),
  started_on timestamptz,
  completed_on timestamptz,
  keep_until timestamptz NOT NULL DEFAULT now() + interval '1209600 seconds',
  output jsonb,
  dead_letter text,
  policy text,
  heartbeat_on timestamptz,
  heartbeat_seconds integer,
  blocked boolean NOT NULL DEFAULT false,
  blocking boolean NOT NULL DEFAULT false,
  pending_dependencies integer NOT NULL DEFAULT 0,
  source_name text,
  source_id uuid,
  source_created_on timestamptz,
  source_retry_count integer,
  source_output jsonb,
  source_root_id uuid,
  trace_context jsonb,
  upsert_by_key boolean
) PARTITION BY LIST (name);

-- plan: createPrimaryKeyJob
ALTER TABLE pgboss.job ADD PRIMARY KEY (name, id);

-- engine: holds the jobs of every queue with no partition of its own, and is the model for create_queue's partitions.
CREATE TABLE pgboss.job_common PARTITION OF pgboss.job DEFAULT;

-- engine: a job's queue and its dead letter queue exist by the time that it commits.
ALTER TABLE pgboss.job_common
  ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pgboss.queue ON DELETE RESTRICT INITIALLY DEFERRED,
  ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue ON DELETE RESTRICT INITIALLY DEFERRED;

-- plan: createCheckConstraintKeyStrictFifo
ALTER TABLE pgboss.job_common ADD CONSTRAINT job_key_strict_fifo_singleton_key_check
  CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL));

-- pg-boss's drift check compares a predicate as text, so the order of its conditions matters.

-- plan: createIndexJobPolicyShort
CREATE UNIQUE INDEX job_common_i1 ON pgboss.job_common (name, COALESCE(singleton_key, ''))
  WHERE state = 'created' AND policy = 'short';

-- plan: createIndexJobPolicySingleton
CREATE UNIQUE INDEX job_common_i2 ON pgboss.job_common (name, COALESCE(singleton_key, ''))
  WHERE state = 'active' AND policy = 'singleton';

-- plan: createIndexJobPolicyStately
CREATE UNIQUE INDEX job_common_i3 ON pgboss.job_common (name, state, COALESCE(singleton_key, ''))
  WHERE state <= 'active' AND policy = 'stately';

-- plan: createIndexJobPolicyExclusive
CREATE UNIQUE INDEX job_common_i6 ON pgboss.job_common (name, COALESCE(singleton_key, ''))
  WHERE state <= 'active' AND policy = 'exclusive';

-- plan: createIndexJobPolicyKeyStrictFifo
CREATE UNIQUE INDEX job_common_i8 ON pgboss.job_common (name, singleton_key)
  WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo';

-- plan: createIndexJobThrottle
CREATE UNIQUE INDEX job_common_i4 ON pgboss.job_common (name, singleton_on, COALESCE(singleton_key, ''))
  WHERE state <> 'cancelled' AND singleton_on IS NOT NULL;

-- plan: createIndexJobUpsert
CREATE UNIQUE INDEX job_common_i13 ON pgboss.job_common (name, singleton_key)
  WHERE state = 'created' AND upsert_by_key;

-- plan: createIndexJobGroupConcurrency
CREATE INDEX job_common_i7 ON pgboss.job_common (name, group_id)
  WHERE state = 'active' AND group_id IS NOT NULL;

-- plan: createIndexJobBlocking
CREATE INDEX job_common_i9 ON pgboss.job_common (name, id)
  WHERE blocking AND state = 'completed';

-- plan: createIndexJobPolicyKeyStrictFifoHeads
CREATE INDEX job_common_i10 ON pgboss.job_common (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after)
  WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo';

-- plan: createIndexJobFetch
CREATE INDEX job_common_i11 ON pgboss.job_common (name, priority DESC, created_on, start_after)
  WHERE state < 'active' AND NOT blocked;

-- engine: no query of ours reads it, but it is part of pg-boss's schema.
CREATE INDEX job_common_i12 ON pgboss.job_common (source_root_id)
  WHERE source_root_id IS NOT NULL;

-- plan: createIndexJobLive
CREATE INDEX job_common_i14 ON pgboss.job_common (name, state, blocked, start_after)
  WHERE state IN ('created', 'retry', 'active', 'failed');

-- plan: createIndexJobCreated
CREATE INDEX job_common_i15 ON pgboss.job_common (name, created_on);

-- plan: createIndexJobCompleted
CREATE INDEX job_common_i16 ON pgboss.job_common (name, completed_on)
  WHERE completed_on IS NOT NULL;

-- plan: createIndexJobQueuedKey
CREATE INDEX job_common_i17 ON pgboss.job_common (name, singleton_key, created_on)
  WHERE state < 'active' AND singleton_key IS NOT NULL;

-- plan: createTableJobDependency
CREATE TABLE pgboss.job_dependency (
  child_name text NOT NULL,
  child_id uuid NOT NULL,
  parent_name text NOT NULL,
  parent_id uuid NOT NULL,
  PRIMARY KEY (child_name, child_id, parent_name, parent_id)
);

-- plan: createIndexJobDependencyParent
CREATE INDEX job_dep_parent_idx ON pgboss.job_dependency (parent_name, parent_id);
