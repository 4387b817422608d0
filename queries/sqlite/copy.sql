-- Each table of a copy has three queries. List pages through its keys, which are JSON arrays, from the empty array on,
-- and gives the bytes of JSON in each row. Read takes an array of keys, and names its columns as on Postgres. Write adds
-- one row, unless it is there.

-- name: ListQueueRows :many
-- engine: a copy lists the queues.
-- reach: queue
SELECT CAST(json_array(name) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_queue
WHERE name > COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), '')
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadQueueRows :many
-- engine: a copy reads the queues' settings.
SELECT
  q.name, q.policy, q.partitioned, q.table_name, q.retry_limit, q.retry_delay, q.retry_backoff, q.retry_delay_max,
  q.expire_seconds, q.retention_seconds, q.deletion_seconds, q.heartbeat_seconds, q.warning_queued, q.notify,
  q.paused_on, q.created_on, q.updated_on
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_queue q
WHERE q.name = json_extract(wanted.value, '$[0]');

-- name: WriteQueueRow :exec
-- engine: a copy adds a queue.
INSERT INTO liteboss_queue (
  name, policy, partitioned, table_name, retry_limit, retry_delay, retry_backoff, retry_delay_max,
  expire_seconds, retention_seconds, deletion_seconds, heartbeat_seconds, warning_queued, notify,
  paused_on, created_on, updated_on
) VALUES (
  @name, @policy, @partitioned, @table_name, @retry_limit, @retry_delay, @retry_backoff, @retry_delay_max,
  @expire_seconds, @retention_seconds, @deletion_seconds, @heartbeat_seconds, @warning_queued, @notify,
  @paused_on, @created_on, @updated_on
)
ON CONFLICT DO NOTHING;

-- name: ListDeadLetterRows :many
-- engine: a copy lists the queues that have a dead letter queue.
-- reach: queue
SELECT CAST(json_array(name) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_queue
WHERE name > COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), '') AND dead_letter IS NOT NULL
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadDeadLetterRows :many
-- engine: a copy reads the queues' dead letter queues.
SELECT q.name, q.dead_letter
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_queue q
WHERE q.name = json_extract(wanted.value, '$[0]') AND q.dead_letter IS NOT NULL;

-- name: WriteDeadLetterRow :exec
-- engine: a copy gives a queue its dead letter queue, once both exist.
UPDATE liteboss_queue SET dead_letter = @dead_letter WHERE name = @name AND dead_letter IS NULL;

-- name: ListJobRows :many
-- engine: a copy lists the jobs, in the order that breaks a fetch's ties.
-- reach: job, payload
SELECT
  CAST(json_array(j.name, j.id, j.seq) AS TEXT) AS row_key,
  CAST(
    COALESCE(octet_length(j.data), octet_length(p.data), 0) + COALESCE(octet_length(j.output), 0)
    + COALESCE(octet_length(j.source_output), 0) + COALESCE(octet_length(j.trace_context), 0) AS INTEGER
  ) AS size
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.seq > CAST(COALESCE(json_extract(CAST(@after AS TEXT), '$[2]'), 0) AS INTEGER)
ORDER BY j.seq
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadJobRows :many
-- engine: a copy reads jobs. sqlc would take a COALESCE of the two payloads for never NULL.
SELECT
  j.name, j.id,
  CAST(
    CASE j.state WHEN 0 THEN 'created' WHEN 1 THEN 'retry' WHEN 2 THEN 'active' WHEN 3 THEN 'completed' WHEN 4 THEN 'cancelled' ELSE 'failed' END
    AS TEXT
  ) AS state,
  j.policy, j.priority, j.blocked, j.blocking, j.pending_dependencies, j.upsert_by_key,
  j.singleton_key, j.singleton_on, j.group_id, j.group_tier, j.retry_limit, j.retry_count, j.retry_delay,
  j.retry_backoff, j.retry_delay_max, j.expire_seconds, j.deletion_seconds, j.heartbeat_seconds, j.start_after,
  j.created_on, j.started_on, j.heartbeat_on, j.completed_on, j.keep_until, j.dead_letter, j.source_name, j.source_id,
  j.source_created_on, j.source_retry_count, j.source_root_id, j.source_output, j.trace_context,
  CASE WHEN j.data IS NULL THEN p.data ELSE j.data END AS data, j.output
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = json_extract(wanted.value, '$[0]') AND j.id = json_extract(wanted.value, '$[1]')
ORDER BY j.seq;

-- name: WriteJobRow :execresult
-- engine: a copy adds a job.
INSERT INTO liteboss_job (
  name, id, state, policy, priority, blocked, blocking, pending_dependencies, upsert_by_key,
  singleton_key, singleton_on, group_id, group_tier, retry_limit, retry_count, retry_delay,
  retry_backoff, retry_delay_max, expire_seconds, deletion_seconds, heartbeat_seconds, start_after,
  created_on, started_on, heartbeat_on, completed_on, keep_until, dead_letter, source_name, source_id,
  source_created_on, source_retry_count, source_root_id, source_output, trace_context, data, output
) VALUES (
  @name, @id,
  CASE CAST(@state AS TEXT) WHEN 'created' THEN 0 WHEN 'retry' THEN 1 WHEN 'active' THEN 2 WHEN 'completed' THEN 3 WHEN 'cancelled' THEN 4 ELSE 5 END,
  @policy, @priority, @blocked, @blocking, @pending_dependencies, @upsert_by_key,
  @singleton_key, @singleton_on, @group_id, @group_tier, @retry_limit, @retry_count, @retry_delay,
  @retry_backoff, @retry_delay_max, @expire_seconds, @deletion_seconds, @heartbeat_seconds, @start_after,
  @created_on, @started_on, @heartbeat_on, @completed_on, @keep_until, @dead_letter, @source_name, @source_id,
  @source_created_on, @source_retry_count, @source_root_id, @source_output, @trace_context, @data, @output
)
ON CONFLICT DO NOTHING;

-- name: DeferJobRow :exec
-- engine: a copy keeps a job that is not yet due out of a fetch's way.
UPDATE liteboss_job SET deferred = 1 WHERE seq = @seq;

-- name: ListDependencyRows :many
-- engine: a copy lists the dependencies.
-- reach: job_dependency
SELECT CAST(json_array(child_name, child_id, parent_name, parent_id) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size
FROM liteboss_job_dependency
WHERE (child_name, child_id, parent_name, parent_id) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), ''),
  COALESCE(json_extract(CAST(@after AS TEXT), '$[2]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[3]'), '')
)
ORDER BY child_name, child_id, parent_name, parent_id
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadDependencyRows :many
-- engine: a copy reads dependencies. It adds them with InsertDependency.
SELECT d.child_name, d.child_id, d.parent_name, d.parent_id
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_job_dependency d
WHERE d.child_name = json_extract(wanted.value, '$[0]') AND d.child_id = json_extract(wanted.value, '$[1]')
  AND d.parent_name = json_extract(wanted.value, '$[2]') AND d.parent_id = json_extract(wanted.value, '$[3]');

-- name: ListScheduleRows :many
-- engine: a copy lists the schedules.
-- reach: schedule
SELECT CAST(json_array(name, key) AS TEXT) AS row_key, CAST(COALESCE(octet_length(data), 0) AS INTEGER) AS size
FROM liteboss_schedule
WHERE (name, key) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), '')
)
ORDER BY name, key
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadScheduleRows :many
-- engine: a copy reads schedules, with their cursors.
SELECT s.name, s.key, s.kind, s.cron, s.timezone, s.created_on, s.updated_on, s.last_job_id, s.sent_on, s.options, s.data
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_schedule s
WHERE s.name = json_extract(wanted.value, '$[0]') AND s.key = json_extract(wanted.value, '$[1]');

-- name: WriteScheduleRow :exec
-- engine: a copy adds a schedule.
INSERT INTO liteboss_schedule (name, key, kind, cron, timezone, created_on, updated_on, last_job_id, sent_on, options, data)
VALUES (@name, @key, @kind, @cron, @timezone, @created_on, @updated_on, @last_job_id, @sent_on, @options, @data)
ON CONFLICT DO NOTHING;

-- name: ListSubscriptionRows :many
-- engine: a copy lists the subscriptions.
-- reach: subscription
SELECT CAST(json_array(event, name) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_subscription
WHERE (event, name) > (
  COALESCE(json_extract(CAST(@after AS TEXT), '$[0]'), ''), COALESCE(json_extract(CAST(@after AS TEXT), '$[1]'), '')
)
ORDER BY event, name
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadSubscriptionRows :many
-- engine: a copy reads subscriptions.
SELECT s.event, s.name, s.created_on, s.updated_on
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_subscription s
WHERE s.event = json_extract(wanted.value, '$[0]') AND s.name = json_extract(wanted.value, '$[1]');

-- name: WriteSubscriptionRow :exec
-- engine: a copy adds a subscription.
INSERT INTO liteboss_subscription (event, name, created_on, updated_on) VALUES (@event, @name, @created_on, @updated_on)
ON CONFLICT DO NOTHING;

-- name: ListLastPassRows :many
-- engine: a copy lists the one row that has the time of the last cron pass.
SELECT CAST(json_array(id) AS TEXT) AS row_key, CAST(0 AS INTEGER) AS size FROM liteboss_upkeep
WHERE CAST(@after AS TEXT) = '[]'
LIMIT CAST(@max_rows AS INTEGER);

-- name: ReadLastPassRows :many
-- engine: a copy reads the time of the last cron pass.
SELECT u.id, u.cron_on
FROM json_each(CAST(@row_keys AS TEXT)) AS wanted
CROSS JOIN liteboss_upkeep u;

-- name: WriteLastPassRow :exec
-- engine: a copy keeps the later of two last cron passes.
UPDATE liteboss_upkeep SET cron_on = @cron_on WHERE cron_on IS NULL OR cron_on < @cron_on;
