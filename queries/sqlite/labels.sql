-- name: AddLabels :exec
-- addition: gives a job the labels of a JSON object.
INSERT INTO liteboss_label (seq, label, value, name, lane, priority, created_on)
SELECT j.seq, pair.key, pair.value, j.name, CASE WHEN j.state < 2 AND j.blocked = 0 THEN j.deferred END, j.priority, j.created_on
FROM liteboss_job j
CROSS JOIN json_each(CAST(@labels AS TEXT)) AS pair
WHERE j.name = CAST(@name AS TEXT) AND j.id = @id;

-- name: DeleteLabels :exec
-- addition: takes jobs' labels away.
DELETE FROM liteboss_label
WHERE seq IN (
  SELECT j.seq FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
);

-- name: UnlistLabels :exec
-- addition: takes claimed jobs, which no trigger sees, out of the index that a fetch reads.
UPDATE liteboss_label SET lane = NULL
WHERE seq IN (
  SELECT j.seq FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
);

-- name: HasLabels :one
-- addition: tells whether any of a queue's jobs has a label.
SELECT CAST(EXISTS (SELECT 1 FROM liteboss_label INDEXED BY liteboss_label_created WHERE name = CAST(@name AS TEXT)) AS BOOLEAN);

-- name: GetLabels :many
-- addition: reads jobs' labels.
SELECT j.id, l.label, l.value
FROM liteboss_job j
CROSS JOIN liteboss_label l
WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT))) AND l.seq = j.seq;

-- name: SomeLabelledJobs :many
-- addition: lists up to max_rows of the jobs that have a label, with any value if none is given.
SELECT j.id FROM liteboss_label l INDEXED BY liteboss_label_created
CROSS JOIN liteboss_job j
WHERE l.name = CAST(@name AS TEXT) AND l.label = CAST(@label AS TEXT)
  AND (CAST(sqlc.narg(value) AS TEXT) IS NULL OR l.value = sqlc.narg(value)) AND j.seq = l.seq
LIMIT CAST(@max_rows AS INTEGER);

-- name: CountQueuedByLabel :one
-- addition: tells, as far as it matters, which of several labels is the rarest among the jobs that are due.
SELECT count(*) FROM (
  SELECT 1 FROM liteboss_label INDEXED BY liteboss_label_queued
  WHERE name = CAST(@name AS TEXT) AND label = CAST(@label AS TEXT) AND value = CAST(@value AS TEXT) AND lane = 0
  LIMIT 500
) AS few;

-- name: CountByLabel :one
-- addition: the same among all jobs.
SELECT count(*) FROM (
  SELECT 1 FROM liteboss_label INDEXED BY liteboss_label_created
  WHERE name = CAST(@name AS TEXT) AND label = CAST(@label AS TEXT) AND value = CAST(@value AS TEXT)
  LIMIT 500
) AS few;

-- name: WalkLabelledJobs :many
-- addition: WalkJobs along one label's index, for the jobs that also have all of a JSON object's labels.
-- repeats: fetchNextJob
-- rules: integers, seq, own-columns(label), distinct-on, variants, in-go(start_after)
-- in-go: queue/internal/sqlitestore/search.go dueBy
-- differs: blocked [f67d97] A blocked job's labels are in no lane.
-- differs: singleton_key [127c03] As in WalkJobs.
-- ours: full_tiers, skip_prefixes: As in WalkJobs.
-- reach: <> seq
-- From the test for a pause on, the conditions are those of WalkJobs.
SELECT j.seq, j.singleton_key, j.group_id, CAST(CASE WHEN CAST(@tiered AS BOOLEAN) THEN COALESCE(j.group_tier, '') ELSE '' END AS TEXT) AS group_tier
FROM liteboss_label l INDEXED BY liteboss_label_queued
CROSS JOIN liteboss_job j
WHERE l.name = CAST(@name AS TEXT) AND l.label = CAST(@label AS TEXT) AND l.value = CAST(@value AS TEXT)
  AND l.lane = CAST(@deferred AS BOOLEAN) AND j.seq = l.seq AND j.state < 2
  AND (CAST(@other_labels AS TEXT) = '{}' OR NOT EXISTS (
    SELECT 1 FROM json_each(CAST(@other_labels AS TEXT)) AS wanted
    WHERE NOT EXISTS (SELECT 1 FROM liteboss_label o WHERE o.seq = l.seq AND o.label = wanted.key AND o.value = wanted.value)
  ))
  AND NOT EXISTS (SELECT 1 FROM liteboss_queue q WHERE q.name = CAST(@name AS TEXT) AND q.paused_on IS NOT NULL)
  AND (j.group_id IS NULL OR j.group_id NOT IN (SELECT value FROM json_each(CAST(@ignore_groups AS TEXT))))
  AND COALESCE(j.singleton_key, '') NOT IN (SELECT value FROM json_each(CAST(@ignore_keys AS TEXT)))
  AND j.start_after <= CAST(@due AS INTEGER)
  AND l.priority >= CAST(@min_priority AS INTEGER)
  AND l.priority <= CAST(@max_priority AS INTEGER)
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
ORDER BY l.priority DESC, l.created_on
LIMIT CAST(@max_rows AS INTEGER);

-- name: FindLabelledJobs :many
-- addition: FindJobs along one label's index, for the jobs that have all of a JSON object's labels.
-- repeats: findJobs
-- rules: integers, seq, own-columns(label), variants, in-go(data)
-- in-go: internal/store/engines.go FilterInGo
-- differs: state [da5fdb] The option states is ours, and NULL unless it is given.
SELECT sqlc.embed(j), p.data AS payload
FROM liteboss_label l INDEXED BY liteboss_label_created
CROSS JOIN liteboss_job j
LEFT JOIN liteboss_payload p ON p.seq = j.seq
WHERE l.name = CAST(@name AS TEXT) AND l.label = CAST(@label AS TEXT) AND l.value = CAST(@value AS TEXT) AND j.seq = l.seq
  AND NOT EXISTS (
    SELECT 1 FROM json_each(CAST(@labels AS TEXT)) AS wanted
    WHERE NOT EXISTS (SELECT 1 FROM liteboss_label o WHERE o.seq = l.seq AND o.label = wanted.key AND o.value = wanted.value)
  )
  AND (CAST(sqlc.narg(id) AS TEXT) IS NULL OR j.id = sqlc.narg(id))
  AND (CAST(sqlc.narg(singleton_key) AS TEXT) IS NULL OR j.singleton_key = sqlc.narg(singleton_key))
  AND (NOT CAST(@queued AS BOOLEAN) OR j.state < 2)
  AND (CAST(sqlc.narg(states) AS TEXT) IS NULL OR j.state IN (SELECT value FROM json_each(CAST(sqlc.narg(states) AS TEXT))))
  AND l.created_on >= CAST(@after_created_on AS INTEGER)
  AND (j.created_on, j.id) > (CAST(@after_created_on AS INTEGER), CAST(@after_id AS TEXT))
ORDER BY l.created_on, j.id
LIMIT CAST(@max_rows AS INTEGER);
