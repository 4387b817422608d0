-- These have the signatures and effects of pg-boss's functions, so each library calls whichever are installed.

-- engine: the database's clock.
CREATE FUNCTION pgboss.job_now() RETURNS timestamptz LANGUAGE sql STABLE AS $$
  SELECT pg_catalog.transaction_timestamp()
$$;

-- plan: createQueueFunction
-- differs: table_name [d49116] The plan picks the name in a variable, by the same test.
-- differs: created_on [62f90e] FOUND tells whether the row is new.
-- A partition gets job_common's indexes, less those of other policies.
CREATE FUNCTION pgboss.create_queue(queue_name text, options jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  own_table text := 'j' || encode(sha224(queue_name::bytea), 'hex');
  partitioned boolean := COALESCE((options ->> 'partition')::boolean, false);
  step text;
BEGIN
  INSERT INTO pgboss.queue (
    name, policy, retry_limit, retry_delay, retry_backoff, retry_delay_max, expire_seconds, retention_seconds,
    deletion_seconds, warning_queued, dead_letter, partition, table_name, heartbeat_seconds, notify, created_on, updated_on
  )
  SELECT
    queue_name, o.policy, COALESCE(o."retryLimit", 2), COALESCE(o."retryDelay", 0), COALESCE(o."retryBackoff", false),
    o."retryDelayMax", COALESCE(o."expireInSeconds", 900), COALESCE(o."retentionSeconds", 1209600),
    COALESCE(o."deleteAfterSeconds", 604800), COALESCE(o."warningQueueSize", 0), o."deadLetter", COALESCE(o.partition, false),
    CASE WHEN o.partition THEN own_table ELSE 'job_common' END, o."heartbeatSeconds", COALESCE(o.notify, false),
    pgboss.job_now(), pgboss.job_now()
  FROM jsonb_to_record(options) AS o (
    policy text, "retryLimit" integer, "retryDelay" integer, "retryBackoff" boolean, "retryDelayMax" integer,
    "expireInSeconds" integer, "retentionSeconds" integer, "deleteAfterSeconds" integer, "warningQueueSize" integer,
    "deadLetter" text, partition boolean, "heartbeatSeconds" integer, notify boolean
  )
  ON CONFLICT DO NOTHING;
  IF NOT (FOUND AND partitioned) THEN
    RETURN;
  END IF;

  EXECUTE format(
    'CREATE TABLE pgboss.%I (LIKE pgboss.job INCLUDING DEFAULTS, PRIMARY KEY (name, id), CONSTRAINT cjc CHECK (name = %L))',
    own_table, queue_name);
  FOR step IN
    SELECT format('ALTER TABLE pgboss.%I ADD CONSTRAINT %I %s', own_table, c.conname, pg_get_constraintdef(c.oid))
    FROM pg_constraint c
    WHERE c.conrelid = 'pgboss.job_common'::regclass
      AND (c.conname IN ('q_fkey', 'dlq_fkey')
        OR c.conname = 'job_key_strict_fifo_singleton_key_check' AND options ->> 'policy' = 'key_strict_fifo')
  LOOP
    EXECUTE step;
  END LOOP;
  FOR step IN
    SELECT format('CREATE %s INDEX %I ON pgboss.%I %s', CASE WHEN i.indisunique THEN 'UNIQUE' END,
      replace(c.relname, 'job_common', own_table), own_table, substring(pg_get_indexdef(c.oid) FROM '^.* (USING .*)$'))
    FROM pg_index i
    JOIN pg_class c ON c.oid = i.indexrelid,
    substring(pg_get_expr(i.indpred, i.indrelid) FROM 'policy = ''(\w+)''') AS only_for
    WHERE i.indrelid = 'pgboss.job_common'::regclass AND c.relname ~ '^job_common_i\d+$'
      AND (only_for IS NULL OR only_for = options ->> 'policy')
    ORDER BY only_for NULLS FIRST, c.oid
  LOOP
    EXECUTE step;
  END LOOP;
  EXECUTE format('ALTER TABLE pgboss.job ATTACH PARTITION pgboss.%I FOR VALUES IN (%L)', own_table, queue_name);
END
$$;

-- plan: deleteQueueFunction
CREATE FUNCTION pgboss.delete_queue(queue_name text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  own_table text := (SELECT q.table_name FROM pgboss.queue q WHERE q.name = queue_name AND q.partition);
BEGIN
  IF own_table IS NULL THEN
    DELETE FROM pgboss.job WHERE name = queue_name;
  ELSE
    EXECUTE format('DROP TABLE IF EXISTS pgboss.%I', own_table);
  END IF;
  DELETE FROM pgboss.queue WHERE name = queue_name;
END
$$;

-- engine: for pg-boss's migrations, aims a command on the job table and its indexes at one partition.
CREATE FUNCTION pgboss.job_table_format(command text, table_name text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT format(regexp_replace(regexp_replace(command, '(?<=\.)job\M', '%1$I', 'g'), '\mjob(?=_i\d)', '%1$s', 'g'), table_name)
$$;

-- engine: for pg-boss's migrations, runs a command on a queue's partition, on a named one, or else on all.
CREATE FUNCTION pgboss.job_table_run(command text, tbl_name text DEFAULT NULL, queue_name text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  chosen text := CASE WHEN queue_name IS NULL THEN tbl_name ELSE (SELECT q.table_name FROM pgboss.queue q WHERE q.name = queue_name) END;
  target text;
BEGIN
  FOREACH target IN ARRAY COALESCE(chosen, 'job_common') || ARRAY(SELECT q.table_name FROM pgboss.queue q WHERE q.partition AND chosen IS NULL)
  LOOP
    EXECUTE pgboss.job_table_format(command, target);
  END LOOP;
END
$$;

-- engine: for pg-boss's migrations, leaves in bam what job_table_run would run.
CREATE FUNCTION pgboss.job_table_run_async(
  command_name text, version integer, command text, tbl_name text DEFAULT NULL, queue_name text DEFAULT NULL
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  chosen text := CASE WHEN queue_name IS NULL THEN tbl_name ELSE (SELECT q.table_name FROM pgboss.queue q WHERE q.name = queue_name) END;
BEGIN
  INSERT INTO pgboss.bam (name, version, queue, table_name, command)
  SELECT command_name, version, target.queue, target.table_name, pgboss.job_table_format(command, target.table_name)
  FROM (
    SELECT CASE WHEN chosen IS NOT NULL THEN queue_name END, COALESCE(chosen, 'job_common')
    UNION ALL
    SELECT q.name, q.table_name FROM pgboss.queue q WHERE q.partition AND chosen IS NULL
  ) AS target (queue, table_name);
END
$$;
