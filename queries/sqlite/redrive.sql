-- name: RedriveCandidates :many
-- plan: redriveJobs, previewRedrive
-- rules: integers, one-writer, returns(created_on, id), tie-break, variants, in-go(data)
-- in-go: queue/internal/sqlitestore/redrive.go withData
-- differs: created_on, id [2c6b99] Go reads pages in this order, for the preview too, since it filters by data afterwards.
-- differs: name [15189e] A parameter picks the jobs that have a destination, or those that have none.
-- The destination is NULL for a job that has nowhere to go.
SELECT j.seq, j.id, j.created_on, q.name AS destination
FROM liteboss_job j
LEFT JOIN liteboss_queue q ON q.name = COALESCE(CAST(sqlc.narg(destination) AS TEXT), j.source_name)
WHERE j.name = CAST(@name AS TEXT)
  AND j.state < 2
  AND (q.name IS NOT NULL) = CAST(@routable AS BOOLEAN)
  AND NOT EXISTS (
    SELECT 1 FROM liteboss_job k
    WHERE j.policy = 'key_strict_fifo' AND k.name = j.name AND k.singleton_key = j.singleton_key
      AND k.policy = 'key_strict_fifo' AND (k.state = 2 OR k.state = 1 OR k.state = 5)
  )
  AND (CAST(sqlc.narg(source_name) AS TEXT) IS NULL OR j.source_name = sqlc.narg(source_name))
  AND j.created_on < CAST(@created_before AS INTEGER)
  AND (CAST(sqlc.narg(ids) AS TEXT) IS NULL OR j.id IN (SELECT value FROM json_each(CAST(sqlc.narg(ids) AS TEXT))))
  AND j.created_on >= CAST(@after_created_on AS INTEGER)
  AND (j.created_on, j.seq) > (CAST(@after_created_on AS INTEGER), CAST(@after_seq AS INTEGER))
ORDER BY j.created_on, j.seq
LIMIT CAST(@max_rows AS INTEGER);

-- name: PayloadsBySeq :many
-- engine: reads the payloads of a few of RedriveCandidates, for Go to filter by.
SELECT j.seq, CAST(COALESCE(j.data, p.data, '') AS TEXT) AS data
FROM liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));

-- name: InsertRedrivenJobs :execresult
-- plan: redriveJobs
-- rules: microseconds, seq, in-go(id, name)
-- in-go: queue/internal/sqlitestore/redrive.go RedriveJobs
-- in-go: queue/internal/sqlitestore/letters.go copyJobs
-- copies is an object of each copy's id and the seq of its letter, oldest first.
INSERT INTO liteboss_job (
  id, name, data, priority, retry_limit, retry_backoff, retry_delay, retry_delay_max, expire_seconds,
  start_after, created_on, keep_until, deletion_seconds, policy, singleton_key, group_id, group_tier,
  heartbeat_seconds, dead_letter, source_root_id, trace_context
)
SELECT
  made.key, q.name, j.data, j.priority, q.retry_limit, q.retry_backoff, q.retry_delay, q.retry_delay_max, q.expire_seconds,
  CAST(@now AS INTEGER), CAST(@now AS INTEGER), CAST(@now AS INTEGER) + q.retention_seconds * 1000000,
  q.deletion_seconds, q.policy, j.singleton_key, j.group_id, j.group_tier,
  q.heartbeat_seconds, q.dead_letter, COALESCE(j.source_root_id, j.source_id), j.trace_context
FROM json_each(CAST(@copies AS TEXT)) AS made
CROSS JOIN liteboss_job j
JOIN liteboss_queue q ON q.name = CAST(@destination AS TEXT)
WHERE j.seq = made.value
ON CONFLICT DO NOTHING;

-- name: DeleteRedrivenJobs :exec
-- plan: redriveJobs
-- rules: seq, row-by-row
DELETE FROM liteboss_job WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));

-- name: FailRedriveConflict :execrows
-- plan: redriveJobs
-- rules: integers, seq, in-go(name)
-- in-go: queue/internal/sqlitestore/redrive.go retire
-- differs: output [faa801] A queue's policy is never NULL.
-- differs: conflict, created_on, id, job, limit, name, policy, singleton_key [160c55] Go fails the jobs oldest first, and OR IGNORE skips a key's later ones as the plan's DISTINCT ON does.
-- A key_strict_fifo queue has room for one failed job a key; the key's other jobs stay as they are.
UPDATE OR IGNORE liteboss_job SET
  state = 5,
  deferred = deferred,
  completed_on = CAST(@now AS INTEGER),
  source_output = COALESCE(source_output, output),
  output = (
    SELECT json_object(
      'message', 'Not redriven: queue ' || q.name || CASE
        WHEN liteboss_job.singleton_key IS NULL THEN ' already has a job this one conflicts with'
        ELSE ' already has a job with singletonKey ' || liteboss_job.singleton_key
      END || ' under its ' || q.policy || ' policy',
      'reason', 'redrive_conflict',
      'destination', q.name,
      'policy', q.policy,
      'singletonKey', liteboss_job.singleton_key
    )
    FROM liteboss_queue q WHERE q.name = CAST(@destination AS TEXT)
  )
WHERE seq = @seq;
