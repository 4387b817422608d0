-- name: InsertJobs :execresult
-- plan: insertJobs, insertFlowJobs
-- rules: own-columns(control, deferred), row-by-row, variants, in-go(blocked, blocking, id, pending_dependencies, priority, singleton_on, start_after, upsert_by_key)
-- in-go: queue/internal/sqlitestore/send.go insertRun, resolve, singletonOn
-- differs: deletion_seconds, expire_seconds, join, keep_until, retry_backoff, retry_delay, retry_limit [9fe93b] Without its queue no job is inserted, so the defaults that carry the plan's row as far as the foreign key are not needed.
-- differs: order [061922] Go sorts the batch by singleton key.
-- differs: start_after [c62008] Go notifies if an inserted job is due.
-- differs: upsert_by_key [94fa8a] One parameter serves both variants.
-- The jobs share their options. They come as one object, of each id and the text of its payload. Unless they have been
-- admitted, a queue with features takes none.
INSERT INTO liteboss_job (
  id, name, data, priority, start_after, deferred, created_on, singleton_key, singleton_on, group_id, group_tier,
  expire_seconds, deletion_seconds, keep_until, retry_limit, retry_delay, retry_backoff, retry_delay_max, policy,
  dead_letter, heartbeat_seconds, blocked, blocking, pending_dependencies, trace_context, upsert_by_key
)
SELECT
  job.key,
  q.name,
  job.value,
  CAST(@priority AS INTEGER),
  CAST(@start_after AS INTEGER),
  CAST(@start_after AS INTEGER) > CAST(@now AS INTEGER),
  CAST(@now AS INTEGER),
  CAST(sqlc.narg(singleton_key) AS TEXT),
  CAST(sqlc.narg(singleton_on) AS INTEGER),
  CAST(sqlc.narg(group_id) AS TEXT),
  CAST(sqlc.narg(group_tier) AS TEXT),
  COALESCE(CAST(sqlc.narg(expire_seconds) AS INTEGER), q.expire_seconds),
  COALESCE(CAST(sqlc.narg(deletion_seconds) AS INTEGER), q.deletion_seconds),
  CAST(@start_after AS INTEGER) + COALESCE(CAST(sqlc.narg(retention_seconds) AS INTEGER), q.retention_seconds) * 1000000,
  COALESCE(CAST(sqlc.narg(retry_limit) AS INTEGER), q.retry_limit),
  COALESCE(CAST(sqlc.narg(retry_delay) AS INTEGER), q.retry_delay),
  COALESCE(CAST(sqlc.narg(retry_backoff) AS BOOLEAN), q.retry_backoff),
  COALESCE(CAST(sqlc.narg(retry_delay_max) AS INTEGER), q.retry_delay_max),
  q.policy,
  COALESCE(CAST(sqlc.narg(dead_letter) AS TEXT), q.dead_letter),
  COALESCE(CAST(sqlc.narg(heartbeat_seconds) AS INTEGER), q.heartbeat_seconds),
  CAST(@pending_dependencies AS INTEGER) > 0,
  CAST(@blocking AS BOOLEAN),
  CAST(@pending_dependencies AS INTEGER),
  CAST(sqlc.narg(trace_context) AS TEXT),
  CAST(@upsert_by_key AS BOOLEAN)
FROM liteboss_queue q
CROSS JOIN json_each(CAST(@jobs AS TEXT)) AS job
WHERE q.name = @name
  AND (CAST(@admitted AS BOOLEAN) OR NOT EXISTS (SELECT 1 FROM liteboss_control c WHERE c.name = q.name AND c.enforced = 1))
ON CONFLICT DO NOTHING;

-- name: JobsInsertedSince :many
-- engine: tells which jobs an insert stored, in the rare case that it refused some. RETURNING would tax every insert.
-- reach: job
SELECT id FROM liteboss_job WHERE seq > @seq ORDER BY seq;

-- name: SetPayload :exec
-- engine: stores a large payload beside its job.
INSERT INTO liteboss_payload (seq, data) VALUES (@seq, @data)
ON CONFLICT (seq) DO UPDATE SET data = excluded.data;

-- name: CopyPayloads :exec
-- engine: gives dead letters or redriven jobs the large payloads of their sources, where those have one.
INSERT INTO liteboss_payload (seq, data)
SELECT j.seq, p.data
FROM json_each(CAST(@copies AS TEXT)) AS made
CROSS JOIN liteboss_payload p
CROSS JOIN liteboss_job j
WHERE p.seq = made.value AND j.name = CAST(@name AS TEXT) AND j.id = made.key;

-- name: DeletePayload :exec
-- engine: drops a large payload that an update replaced with a small one.
DELETE FROM liteboss_payload WHERE seq = @seq;
