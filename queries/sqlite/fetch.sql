-- name: NextJobs :many
-- plan: fetchNextJob
-- rules: integers, one-writer, returns(data, deferred, upsert_by_key), own-columns(deferred, payload), variants, in-go(start_after)
-- in-go: queue/internal/sqlitestore/search.go dueBy
-- differs: group_id [53327d] A fetch with a group limit is WalkJobs, and Go holds its rows against CountActiveInGroup.
-- The fetch that passes over no job.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j INDEXED BY liteboss_job_queued
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.deferred = CAST(@deferred AS BOOLEAN)
  AND NOT EXISTS (SELECT 1 FROM liteboss_queue q WHERE q.name = CAST(@name AS TEXT) AND q.paused_on IS NOT NULL)
  AND j.start_after <= CAST(@due AS INTEGER)
  AND j.priority >= CAST(@min_priority AS INTEGER)
  AND j.priority <= CAST(@max_priority AS INTEGER)
ORDER BY j.priority DESC, j.created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: WalkJobs :many
-- plan: fetchNextJob
-- rules: integers, one-writer, seq, own-columns(deferred), distinct-on, variants, in-go(start_after)
-- in-go: queue/internal/sqlitestore/search.go dueBy
-- differs: group_id [be55d3] The first group to ignore is also tested by itself, which is quicker.
-- differs: singleton_key [127c03] The keys to ignore are ones that the policy's own test would refuse.
-- differs: group_tier [43040b] The tier is read only for a fetch that has tiers.
-- ours: full_tiers, skip_prefixes: Tiers that this process has filled, and ciphertext under keys that it lacks.
-- reach: <> seq
-- Where Go may refuse rows, max_rows is -1, and Go stops reading when it has enough. The two lists to ignore are tested on the index alone, so they come first.
SELECT j.seq, j.singleton_key, j.group_id, CAST(CASE WHEN CAST(@tiered AS BOOLEAN) THEN COALESCE(j.group_tier, '') ELSE '' END AS TEXT) AS group_tier
FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT)
  AND j.state < 2
  AND j.blocked = 0
  AND j.deferred = CAST(@deferred AS BOOLEAN)
  AND NOT EXISTS (SELECT 1 FROM liteboss_queue q WHERE q.name = CAST(@name AS TEXT) AND q.paused_on IS NOT NULL)
  AND j.group_id IS NOT CAST(@first_ignored_group AS TEXT)
  AND (j.group_id IS NULL OR j.group_id NOT IN (SELECT value FROM json_each(CAST(@ignore_groups AS TEXT))))
  AND COALESCE(j.singleton_key, '') NOT IN (SELECT value FROM json_each(CAST(@ignore_keys AS TEXT)))
  AND j.start_after <= CAST(@due AS INTEGER)
  AND j.priority >= CAST(@min_priority AS INTEGER)
  AND j.priority <= CAST(@max_priority AS INTEGER)
  AND (CAST(@policy AS TEXT) <> 'singleton' OR NOT EXISTS (
    SELECT 1 FROM liteboss_job a
    WHERE a.name = j.name AND a.policy = 'singleton' AND a.state = 2
      AND COALESCE(a.singleton_key, '') = COALESCE(j.singleton_key, '')
  ))
  AND (CAST(@policy AS TEXT) <> 'stately' OR NOT EXISTS (
    SELECT 1 FROM liteboss_job s
    WHERE s.name = j.name AND s.policy = 'stately' AND s.state <= 2 AND s.state = 2
      AND COALESCE(s.singleton_key, '') = COALESCE(j.singleton_key, '')
  ))
  AND (CAST(@policy AS TEXT) <> 'key_strict_fifo' OR (
    NOT EXISTS (
      SELECT 1 FROM liteboss_job b
      WHERE b.name = j.name AND b.singleton_key = j.singleton_key AND b.seq <> j.seq
        AND b.policy = 'key_strict_fifo' AND (b.state = 2 OR b.state = 1 OR b.state = 5)
    )
    AND j.seq = (
      SELECT h.seq FROM liteboss_job h
      WHERE h.name = j.name AND h.singleton_key = j.singleton_key
        AND h.policy = 'key_strict_fifo' AND h.state < 2 AND h.blocked = 0 AND h.start_after <= CAST(@due AS INTEGER)
      ORDER BY h.state DESC, h.created_on, h.id
      LIMIT 1
    )
  ))
  AND (j.group_id IS NULL OR CAST(@full_tiers AS TEXT) = '[]' OR NOT EXISTS (
    SELECT 1 FROM json_each(CAST(@full_tiers AS TEXT)) AS filled
    WHERE filled.value = COALESCE((SELECT key + 1 FROM json_each(CAST(@local_tiers AS TEXT)) WHERE value = j.group_tier), 0) || ':' || j.group_id
  ))
  AND (CAST(@skip_prefixes AS TEXT) = '[]' OR NOT EXISTS (
    SELECT 1 FROM json_each(CAST(@skip_prefixes AS TEXT)) AS skipped
    WHERE substr(COALESCE(j.data, (SELECT p.data FROM liteboss_payload p WHERE p.seq = j.seq)), 1, length(skipped.value)) = skipped.value
      OR substr(j.output, 1, length(skipped.value)) = skipped.value OR substr(j.source_output, 1, length(skipped.value)) = skipped.value
  ))
ORDER BY j.priority DESC, j.created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: CountActiveInGroup :one
-- plan: fetchNextJob
-- rules: integers, in-go(group_id)
-- in-go: queue/internal/sqlitestore/places.go activeIn
-- differs: group_id [faac99] Go counts each group that WalkJobs meets, once, in place of the plan's map of counts and its probe for a limit of one.
SELECT count(*) FROM liteboss_job WHERE name = CAST(@name AS TEXT) AND state = 2 AND group_id = CAST(@group_id AS TEXT);

-- name: JobsBySeq :many
-- engine: reads the jobs that WalkJobs found, in the order of the list.
SELECT sqlc.embed(j), p.data AS payload
FROM json_each(CAST(@seqs AS TEXT)) AS listed
CROSS JOIN liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.seq = listed.value;

-- name: JobInCrowd :one
-- engine: a job that stands some way back in a queue.
-- repeats: fetchNextJob
-- rules: integers
-- differs: queue, start_after [1e3b70] It only marks a place in the queue, and claims nothing.
SELECT j.id FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0
ORDER BY j.deferred, j.priority DESC, j.created_on
LIMIT 1 OFFSET CAST(@place AS INTEGER);

-- name: NextSeqs :many
-- plan: fetchNextJob
-- rules: integers, one-writer, own-columns(deferred), variants, in-go(start_after)
-- in-go: queue/internal/sqlitestore/bulk.go claimInBulk
-- NextJobs, from the index alone.
SELECT j.seq FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.deferred = 0
  AND NOT EXISTS (SELECT 1 FROM liteboss_queue q WHERE q.name = CAST(@name AS TEXT) AND q.paused_on IS NOT NULL)
  AND j.start_after <= CAST(@due AS INTEGER)
  AND j.priority >= CAST(@min_priority AS INTEGER)
  AND j.priority <= CAST(@max_priority AS INTEGER)
ORDER BY j.priority DESC, j.created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: ClaimedJobs :many
-- engine: reads, after the commit, the jobs that NextSeqs found.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j NOT INDEXED
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)))
  AND j.name = CAST(@name AS TEXT) AND j.state = 2 AND j.started_on = CAST(@claimed_on AS INTEGER)
ORDER BY j.seq;

-- name: BusyKeys :many
-- engine: keys that a walk would refuse one job at a time, for it to pass over quickly.
-- repeats: fetchNextJob
-- rules: integers, in-go(policy)
-- in-go: queue/internal/sqlitestore/crowded.go searchPastTheBusy
-- differs: id, singleton_key, state [c93412] It lists the keys, where the plan tests one. A FIFO key is listed only if the job that holds it cannot itself be fetched.
SELECT CAST(COALESCE(a.singleton_key, '') AS TEXT) FROM liteboss_job a INDEXED BY liteboss_job_active
WHERE a.name = CAST(@name AS TEXT) AND a.state = 2 AND a.policy = CAST(@policy AS TEXT)
UNION ALL
SELECT CAST(b.singleton_key AS TEXT) FROM liteboss_job b INDEXED BY liteboss_job_i8
WHERE b.name = CAST(@name AS TEXT) AND b.policy = 'key_strict_fifo' AND (b.state = 2 OR b.state = 1 OR b.state = 5)
  AND (b.state = 5 OR (b.state = 1 AND b.start_after > CAST(@due AS INTEGER)));

-- name: FullGroups :many
-- engine: groups that a walk would refuse one job at a time, for it to pass over quickly.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred)
-- differs: group_id, queue, start_after [616e82] The job at the front only decides which group is listed first.
-- The group at the front of the queue comes first, as the likeliest to be the crowd.
SELECT CAST(a.group_id AS TEXT) FROM liteboss_job a INDEXED BY liteboss_job_active
WHERE a.name = CAST(@name AS TEXT) AND a.state = 2 AND a.group_id IS NOT NULL
GROUP BY a.group_id
HAVING count(*) >= CAST(@group_limit AS INTEGER)
ORDER BY a.group_id IS (
  SELECT f.group_id FROM liteboss_job f INDEXED BY liteboss_job_queued
  WHERE f.name = a.name AND f.state < 2 AND f.blocked = 0 AND f.deferred = 0
  ORDER BY f.priority DESC, f.created_on
  LIMIT 1
) DESC;

-- name: NextHead :one
-- engine: the next job of the first FIFO key after a given one, so that a search passes over a key's other jobs in one step.
-- repeats: fetchNextJob
-- rules: integers, in-go(start_after)
-- in-go: queue/internal/sqlitestore/search.go dueBy
-- differs: singleton_key [a46a96] Go steps from key to key, in place of DISTINCT ON.
SELECT h.seq, CAST(h.singleton_key AS TEXT) AS singleton_key FROM liteboss_job h INDEXED BY liteboss_job_fifo_heads
WHERE h.name = CAST(@name AS TEXT) AND h.singleton_key > CAST(@after_key AS TEXT)
  AND h.policy = 'key_strict_fifo' AND h.state < 2 AND h.blocked = 0 AND h.start_after <= CAST(@due AS INTEGER)
ORDER BY h.singleton_key, h.state DESC, h.created_on, h.id
LIMIT 1;

-- name: NextJobsAmongHeads :many
-- engine: WalkJobs, with no group to consider, among the jobs that NextHead found.
-- repeats: fetchNextJob
-- rules: integers, seq, own-columns(deferred), tie-break, variants
-- differs: blocked, group_id, job, start_after, state [aed66c] NextHead has tested the state and the start, on the same snapshot. The fetch is of a FIFO queue, and ignores no group.
-- reach: <> seq
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j NOT INDEXED
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT))) AND j.deferred < 2
  AND NOT EXISTS (SELECT 1 FROM liteboss_queue q WHERE q.name = j.name AND q.paused_on IS NOT NULL)
  AND j.priority >= CAST(@min_priority AS INTEGER)
  AND j.priority <= CAST(@max_priority AS INTEGER)
  AND NOT EXISTS (
    SELECT 1 FROM liteboss_job b
    WHERE b.name = j.name AND b.singleton_key = j.singleton_key AND b.seq <> j.seq
      AND b.policy = 'key_strict_fifo' AND (b.state = 2 OR b.state = 1 OR b.state = 5)
  )
ORDER BY j.priority DESC, j.created_on, j.start_after, j.seq
LIMIT CAST(@max_rows AS INTEGER);

-- name: StillQueuedJobs :many
-- engine: reads again, under the write lock, the jobs that a search found on a reader.
-- repeats: fetchNextJob
-- rules: integers, seq, own-columns(deferred), tie-break, row-by-row, in-go(start_after)
-- in-go: queue/internal/sqlitestore/search.go dueBy
-- differs: job, queue [bfcc4e] The search has tested the keys and the pause, as the plan does on its snapshot.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_job j NOT INDEXED
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE j.seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)))
  AND j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.deferred < 2 AND j.start_after <= CAST(@due AS INTEGER)
ORDER BY j.priority DESC, j.created_on, j.start_after, j.seq;

-- name: FirstJobOfEachKey :many
-- plan: fetchNextJob
-- rules: seq, tie-break, row-by-row
SELECT ranked.seq FROM (
  SELECT seq, row_number() OVER (PARTITION BY singleton_key ORDER BY priority DESC, created_on, start_after, seq) AS place
  FROM liteboss_job
  WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)))
) AS ranked
WHERE place = 1;

-- name: JobsWithinGroupLimits :many
-- plan: fetchNextJob
-- rules: seq, tie-break
-- differs: group_id [52ff62] The count of the group's active jobs is bound with each job, in place of the plan's map of counts.
-- active is a JSON object of those counts, by seq.
SELECT ranked.seq FROM (
  SELECT j.seq, j.group_id, j.group_tier, CAST(counted.value AS INTEGER) AS active,
    row_number() OVER (PARTITION BY j.group_id ORDER BY j.priority DESC, j.created_on, j.start_after, j.seq) AS place
  FROM json_each(CAST(@active AS TEXT)) AS counted
  CROSS JOIN liteboss_job j
  WHERE j.seq = CAST(counted.key AS INTEGER)
) AS ranked
WHERE ranked.group_id IS NULL
  OR place + ranked.active <= COALESCE((SELECT value FROM json_each(CAST(@tiers AS TEXT)) WHERE key = ranked.group_tier), CAST(@group_limit AS INTEGER));

-- name: ClaimJobs :exec
-- plan: fetchNextJob
-- rules: integers, seq, row-by-row
UPDATE liteboss_job SET
  state = 2,
  started_on = CAST(@now AS INTEGER),
  heartbeat_on = CAST(@now AS INTEGER),
  retry_count = CASE WHEN started_on IS NOT NULL THEN retry_count + 1 ELSE retry_count END
WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));

-- name: ActiveGroupCounts :many
-- plan: getActiveGroupCounts
-- rules: integers, computes(active)
SELECT CAST(group_id AS TEXT) AS group_id, count(*) AS active
FROM liteboss_job
WHERE name = CAST(@name AS TEXT) AND state = 2 AND group_id IN (SELECT value FROM json_each(CAST(@group_ids AS TEXT)))
GROUP BY group_id;

-- name: RestoreJobs :many
-- plan: restoreJobs
-- rules: integers, returns(id)
-- differs: retry_count, state [bce67a] A late restore must not undo a cancellation or another worker's attempt.
-- ours: claimed_on: The token of a claim.
UPDATE liteboss_job SET state = 0, started_on = NULL, heartbeat_on = NULL, upsert_by_key = 0, deferred = deferred
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state = 2 AND retry_count = @attempt AND started_on <= CAST(@claimed_on AS INTEGER)
RETURNING id;

-- name: ReturnJobs :many
-- addition: undoes a claim whose job never reached its caller. A claim counts an attempt only if started_on is set.
UPDATE liteboss_job SET
  state = (retry_count > 0 OR output IS NOT NULL) <> CAST(@other_state AS BOOLEAN),
  started_on = CASE WHEN retry_count > 0 THEN started_on END,
  retry_count = max(retry_count - 1, 0),
  heartbeat_on = NULL, upsert_by_key = 0, deferred = deferred
WHERE name = CAST(@name AS TEXT) AND id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND state = 2 AND retry_count = @attempt AND started_on <= CAST(@claimed_on AS INTEGER)
RETURNING id;

-- name: RestampClaim :exec
-- addition: tells a claim from an earlier one of the same job at the same instant.
UPDATE liteboss_job SET started_on = CAST(@started_on AS INTEGER)
WHERE name = CAST(@name AS TEXT) AND id = @id AND state = 2 AND started_on = CAST(@claimed_on AS INTEGER);

-- name: AttemptsBySeq :many
-- addition: reads as little of the jobs that NextSeqs found as their transitions need.
SELECT id, retry_count FROM liteboss_job WHERE seq IN (SELECT value FROM json_each(CAST(@seqs AS TEXT)));
