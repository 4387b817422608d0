-- name: TimedOutJobs :many
-- plan: failJobsByTimeout
-- rules: integers, microseconds, returns(id, name)
SELECT name, id FROM liteboss_job INDEXED BY liteboss_job_active
WHERE state = 2 AND started_on + expire_seconds * 1000000 < CAST(@now AS INTEGER)
  AND name IN (SELECT value FROM json_each(CAST(@names AS TEXT)))
LIMIT CAST(@max_rows AS INTEGER);

-- name: SilentJobs :many
-- plan: failJobsByHeartbeat
-- rules: integers, microseconds, returns(id, name)
SELECT name, id FROM liteboss_job INDEXED BY liteboss_job_active
WHERE state = 2 AND heartbeat_seconds IS NOT NULL AND heartbeat_on + heartbeat_seconds * 1000000 < CAST(@now AS INTEGER)
  AND name IN (SELECT value FROM json_each(CAST(@names AS TEXT)))
LIMIT CAST(@max_rows AS INTEGER);

-- name: PlanRetries :many
-- plan: failJobsById, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs, failJobsByTimeout, failJobsByHeartbeat
-- rules: integers, returns(dead_letter, id), computes(has_retries, keeps_start, next_start_after), arithmetic, row-by-row, variants
-- ours: claimed_on: The token of a claim.
-- The 4e12 seconds keep an uncapped backoff within 64 bits.
SELECT seq, id, dead_letter,
  CAST(retry_count < retry_limit AS BOOLEAN) AS has_retries,
  CAST(retry_count = retry_limit AS BOOLEAN) AS keeps_start,
  CAST(CASE
    WHEN retry_count = retry_limit THEN start_after
    WHEN retry_backoff = 0 THEN CAST(@now AS INTEGER) + retry_delay * 1000000
    ELSE CAST(@now AS INTEGER) + CAST(1000000 * min(
      COALESCE(retry_delay_max, 4e12),
      max(retry_delay, 1) * (1 << min(16, retry_count + 1)) / 2.0 * (1 + (random() & 1048575) / 1048576.0)
    ) AS INTEGER)
  END AS INTEGER) AS next_start_after
FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state < 3
  AND (CAST(sqlc.narg(attempt) AS INTEGER) IS NULL OR (state = 2 AND retry_count = sqlc.narg(attempt) AND started_on <= CAST(@claimed_on AS INTEGER)));

-- name: RetryOrFailJob :execrows
-- plan: failJobsById, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs, failJobsByTimeout, failJobsByHeartbeat
-- rules: integers, microseconds, seq, own-columns(deferred), in-place, row-by-row, variants, split, in-go(completed_on, keep_until, output, start_after, state)
-- in-go: queue/internal/sqlitestore/fail.go failRun, reschedule
-- Changes nothing where the queue's policy has no room for the retry.
UPDATE OR IGNORE liteboss_job SET
  state = CASE WHEN CAST(@retry AS BOOLEAN) THEN 1 ELSE 5 END,
  completed_on = CASE WHEN CAST(@retry AS BOOLEAN) THEN NULL ELSE CAST(@now AS INTEGER) END,
  start_after = CAST(@next_start_after AS INTEGER),
  deferred = CAST(@next_start_after AS INTEGER) > CAST(@now AS INTEGER),
  keep_until = CAST(@next_start_after AS INTEGER) + (keep_until - start_after),
  output = sqlc.narg(output),
  heartbeat_on = NULL,
  upsert_by_key = 0
WHERE seq = @seq;

-- name: RetryOrFailJobs :many
-- plan: failJobsById, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs, failJobsByTimeout, failJobsByHeartbeat
-- rules: integers, microseconds, seq, returns(id), own-columns(deferred), in-place, split, in-go(completed_on, keep_until, start_after, state)
-- in-go: queue/internal/sqlitestore/fail.go failRun, reschedule
-- RetryOrFailJob for several jobs, which take their turns in the order of seq.
UPDATE OR IGNORE liteboss_job SET
  state = CASE WHEN CAST(@retry AS BOOLEAN) THEN 1 ELSE 5 END,
  completed_on = CASE WHEN CAST(@retry AS BOOLEAN) THEN NULL ELSE CAST(@now AS INTEGER) END,
  start_after = CAST(@next_start_after AS INTEGER),
  deferred = CAST(@next_start_after AS INTEGER) > CAST(@now AS INTEGER),
  keep_until = CAST(@next_start_after AS INTEGER) + (keep_until - start_after),
  output = sqlc.narg(output),
  heartbeat_on = NULL,
  upsert_by_key = 0
WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)))
RETURNING seq;

-- name: FailJobs :exec
-- plan: failJobsById, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs, failJobsByTimeout, failJobsByHeartbeat
-- rules: integers, seq, in-place, split, in-go(output)
-- in-go: queue/internal/sqlitestore/fail.go failRun
UPDATE liteboss_job SET
  state = 5, completed_on = CAST(@now AS INTEGER), output = sqlc.narg(output), heartbeat_on = NULL, upsert_by_key = 0,
  deferred = deferred
WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));

-- name: InsertDeadLetters :execresult
-- plan: failJobsById, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs, failJobsByTimeout, failJobsByHeartbeat
-- rules: microseconds, seq, row-by-row, split, in-go(id)
-- in-go: queue/internal/sqlitestore/letters.go copyJobs
-- copies is an object of each letter's id and the seq of its job.
INSERT INTO liteboss_job (
  id, name, priority, data, retry_limit, retry_backoff, retry_delay, start_after, created_on, keep_until,
  deletion_seconds, expire_seconds, singleton_key, group_id, group_tier, heartbeat_seconds,
  source_name, source_id, source_created_on, source_retry_count, source_output, source_root_id, trace_context
)
SELECT
  made.key, j.dead_letter, j.priority, j.data, q.retry_limit, q.retry_backoff, q.retry_delay,
  CAST(@now AS INTEGER), CAST(@now AS INTEGER), CAST(@now AS INTEGER) + q.retention_seconds * 1000000,
  q.deletion_seconds, q.expire_seconds, j.singleton_key, j.group_id, j.group_tier, q.heartbeat_seconds,
  j.name, j.id, j.created_on, j.retry_count, j.output, COALESCE(j.source_root_id, j.id), j.trace_context
FROM json_each(CAST(@copies AS TEXT)) AS made
CROSS JOIN liteboss_job j
JOIN liteboss_queue q ON q.name = j.dead_letter
WHERE j.seq = made.value AND j.state = 5;
