-- name: InsertJobs :many
-- plan: insertJobs, insertFlowJobs
-- rules: variants, in-go(id, start_after, upsert_by_key)
-- in-go: queue/postgres/send.go recordOf, resolve
-- differs: xmin [d32b19] Nothing is inserted if the queue has changed since stamp, when it had no features.
-- differs: deletion_seconds, expire_seconds, join, keep_until, retry_backoff, retry_delay, retry_limit [901a67] Without its queue no job is inserted, so the defaults that carry the plan's row as far as the foreign key are not needed.
-- differs: order [1bfad9] Of the jobs with one key, the first in the batch goes in first.
-- differs: singleton_on [d70e18] It is the same slot, and NULL where there is no width. A slot that is given outright is InsertBridge.
-- differs: upsert_by_key [94fa8a] One field serves both variants.
-- differs: notified, notify [d1eef6] The notification is sent from the result, under a switch, where the plan has a variant with a CTE for it.
-- Every writer inserts in the order of the keys, so that two batches cannot wait for each other. A start is an
-- instant, or a delay in microseconds.
WITH stored AS (
  INSERT INTO pgboss.job (
    id, name, data, priority, start_after, created_on, singleton_key, singleton_on, group_id, group_tier,
    expire_seconds, deletion_seconds, keep_until, retry_limit, retry_delay, retry_backoff, retry_delay_max, policy,
    dead_letter, heartbeat_seconds, blocked, blocking, pending_dependencies, trace_context, upsert_by_key
  )
  SELECT
    n.id,
    q.name,
    n.data,
    COALESCE(n.priority, 0),
    due.at,
    COALESCE(@now::timestamptz, pgboss.job_now()),
    n.key,
    to_timestamp(n.slot * floor((date_part('epoch', COALESCE(@now::timestamptz, pgboss.job_now())) + COALESCE(n.slot_offset, 0)) / n.slot))
      AT TIME ZONE 'UTC',
    n.group_id,
    n.group_tier,
    COALESCE(n."expireInSeconds", q.expire_seconds),
    COALESCE(n."deleteAfterSeconds", q.deletion_seconds),
    due.at + COALESCE(n."retentionSeconds", q.retention_seconds) * interval '1 second',
    COALESCE(n."retryLimit", q.retry_limit),
    COALESCE(n."retryDelay", q.retry_delay),
    COALESCE(n."retryBackoff", q.retry_backoff),
    COALESCE(n."retryDelayMax", q.retry_delay_max),
    q.policy,
    COALESCE(n."deadLetter", q.dead_letter),
    COALESCE(n."heartbeatSeconds", q.heartbeat_seconds),
    COALESCE(n.blocked, false),
    COALESCE(n.blocking, false),
    COALESCE(n.pending, 0),
    n.trace,
    n.upsert
  FROM pgboss.queue q, json_to_recordset(sqlc.arg(jobs)::text::json) AS n (
    place integer, id uuid, data jsonb, priority integer, start timestamptz, delay bigint, key text, slot integer,
    slot_offset integer, group_id text, group_tier text, "expireInSeconds" integer, "deleteAfterSeconds" integer,
    "retentionSeconds" integer, "retryLimit" integer, "retryDelay" integer, "retryBackoff" boolean, "retryDelayMax" integer,
    "deadLetter" text, "heartbeatSeconds" integer, blocked boolean, blocking boolean, pending integer, trace jsonb, upsert boolean
  ), LATERAL (
    SELECT COALESCE(n.start, COALESCE(@now::timestamptz, pgboss.job_now()) + COALESCE(n.delay, 0) * interval '1 microsecond') AS at
  ) AS due
  WHERE q.name = @name AND (sqlc.narg(stamp)::text IS NULL OR q.xmin::text = sqlc.narg(stamp)::text)
  ORDER BY n.key, n.place
  ON CONFLICT DO NOTHING
  RETURNING id, start_after
)
SELECT stored.id, (
  SELECT count(pg_notify(@channel::text, @name::text)) FROM stored s
  WHERE @notify::boolean AND s.start_after <= COALESCE(@now::timestamptz, pgboss.job_now())
) AS notified
FROM stored;

-- name: InsertFreshJobs :one
-- plan: insertJobs
-- rules: in-go(data, id, start_after, upsert_by_key)
-- in-go: queue/postgres/fresh.go insertFresh
-- in-go: queue/postgres/send.go recordOf
-- differs: xmin [d32b19] Nothing is inserted if the queue has changed since stamp, when it had no features.
-- differs: conflict, policy [256ab3] No index can refuse these jobs: their ids are new, they have no slot and are no upsert, and the policy drops none.
-- differs: deletion_seconds, expire_seconds, join, keep_until, retry_backoff, retry_delay, retry_limit, singleton_on [5e73fb] As in InsertJobs.
-- differs: notified, notify [d1eef6] The notification is sent from the result, under a switch, where the plan has a variant with a CTE for it.
-- InsertJobs for jobs with the same options, without the search for conflicts, which is a third of its cost.
WITH stored AS (
  INSERT INTO pgboss.job (
    id, name, data, priority, start_after, created_on, singleton_key, singleton_on, group_id, group_tier,
    expire_seconds, deletion_seconds, keep_until, retry_limit, retry_delay, retry_backoff, retry_delay_max, policy,
    dead_letter, heartbeat_seconds, blocked, blocking, pending_dependencies, trace_context, upsert_by_key
  )
  SELECT
    fresh.id,
    q.name,
    NULLIF(fresh.data, 'null'),
    COALESCE(n.priority, 0),
    due.at,
    COALESCE(@now::timestamptz, pgboss.job_now()),
    n.key,
    to_timestamp(n.slot * floor((date_part('epoch', COALESCE(@now::timestamptz, pgboss.job_now())) + COALESCE(n.slot_offset, 0)) / n.slot))
      AT TIME ZONE 'UTC',
    n.group_id,
    n.group_tier,
    COALESCE(n."expireInSeconds", q.expire_seconds),
    COALESCE(n."deleteAfterSeconds", q.deletion_seconds),
    due.at + COALESCE(n."retentionSeconds", q.retention_seconds) * interval '1 second',
    COALESCE(n."retryLimit", q.retry_limit),
    COALESCE(n."retryDelay", q.retry_delay),
    COALESCE(n."retryBackoff", q.retry_backoff),
    COALESCE(n."retryDelayMax", q.retry_delay_max),
    q.policy,
    COALESCE(n."deadLetter", q.dead_letter),
    COALESCE(n."heartbeatSeconds", q.heartbeat_seconds),
    COALESCE(n.blocked, false),
    COALESCE(n.blocking, false),
    COALESCE(n.pending, 0),
    n.trace,
    n.upsert
  FROM pgboss.queue q, json_to_record(sqlc.arg(options)::text::json) AS n (
    priority integer, start timestamptz, delay bigint, key text, slot integer,
    slot_offset integer, group_id text, group_tier text, "expireInSeconds" integer, "deleteAfterSeconds" integer,
    "retentionSeconds" integer, "retryLimit" integer, "retryDelay" integer, "retryBackoff" boolean, "retryDelayMax" integer,
    "deadLetter" text, "heartbeatSeconds" integer, blocked boolean, blocking boolean, pending integer, trace jsonb, upsert boolean
  ), LATERAL (
    SELECT COALESCE(n.start, COALESCE(@now::timestamptz, pgboss.job_now()) + COALESCE(n.delay, 0) * interval '1 microsecond') AS at
  ) AS due, LATERAL (
    SELECT unnest(sqlc.arg(ids)::text::uuid[]) AS id, jsonb_array_elements(sqlc.arg(payloads)::text::jsonb) AS data
  ) AS fresh
  WHERE q.name = @name AND (sqlc.narg(stamp)::text IS NULL OR q.xmin::text = sqlc.narg(stamp)::text)
    AND q.policy NOT IN ('short', 'stately', 'exclusive')
  RETURNING start_after
)
SELECT (
  SELECT count(pg_notify(@channel::text, @name::text)) FROM stored s
  WHERE @notify::boolean AND s.start_after <= COALESCE(@now::timestamptz, pgboss.job_now())
) AS notified
FROM stored
LIMIT 1;
