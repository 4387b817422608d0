-- name: SampleQueue :one
-- addition: counts a queue's jobs at one instant. The queued ones take one pass over their index.
-- repeats: getQueueStats
-- rules: integers, own-columns(through), row-by-row
-- differs: completed_on, state [b92085] Outcomes are counted by state from the ledger's time.
SELECT
  CAST(q.paused_on IS NOT NULL AS BOOLEAN) AS paused,
  CAST(queued.jobs AS INTEGER) AS queued,
  CAST(queued.blocked AS INTEGER) AS blocked,
  CAST(queued.ready AS INTEGER) AS ready,
  CAST(COALESCE(queued.first_start, 0) AS INTEGER) AS first_start,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = q.name AND j.state = 2) AS active,
  CAST(COALESCE(l.completed, 0) + (
    SELECT count(*) FROM liteboss_job j WHERE j.name = q.name AND j.state = 3 AND j.completed_on > COALESCE(l.through, -9223372036854775807)
  ) AS INTEGER) AS completed,
  CAST(COALESCE(l.failed, 0) + (
    SELECT count(*) FROM liteboss_job j WHERE j.name = q.name AND j.state = 5 AND j.completed_on > COALESCE(l.through, -9223372036854775807)
  ) AS INTEGER) AS failed,
  CAST(COALESCE(l.dropped, 0) + (
    SELECT count(*) FROM liteboss_job j WHERE j.name = q.name AND j.state = 4 AND j.completed_on > COALESCE(l.through, -9223372036854775807)
  ) AS INTEGER) AS dropped
FROM liteboss_queue q
LEFT JOIN liteboss_ledger l ON l.name = q.name
CROSS JOIN (
  SELECT
    count(*) AS jobs,
    total(j.blocked) AS blocked,
    total(j.blocked = 0 AND j.start_after <= CAST(@now AS INTEGER)) AS ready,
    min(CASE WHEN j.blocked = 0 THEN j.start_after END) AS first_start
  FROM liteboss_job j INDEXED BY liteboss_job_queued
  WHERE j.name = CAST(@name AS TEXT) AND j.state < 2
) AS queued
WHERE q.name = CAST(@name AS TEXT);

-- name: GetHead :one
-- addition: finds the ready job with the first start time, and tells whether another outranks it.
-- repeats: fetchNextJob
-- rules: integers, own-columns(deferred)
-- differs: created_on, group_id, priority, queue, start_after [903735] It looks for the job of one start time, and for any job of a higher priority, paused or not.
SELECT j.id, CAST(
  EXISTS (
    SELECT 1 FROM liteboss_job h INDEXED BY liteboss_job_queued
    WHERE h.name = j.name AND h.state < 2 AND h.blocked = 0 AND h.deferred = 0 AND h.priority > j.priority
  ) OR EXISTS (
    SELECT 1 FROM liteboss_job a INDEXED BY liteboss_job_active WHERE a.name = j.name AND a.state = 2 AND a.priority > j.priority
  ) AS BOOLEAN) AS outranked
FROM liteboss_job j INDEXED BY liteboss_job_queued
WHERE j.name = CAST(@name AS TEXT) AND j.state < 2 AND j.blocked = 0 AND j.start_after = CAST(@first_start AS INTEGER)
LIMIT 1;

-- name: CountForLedger :one
-- addition: reads the ledger, and counts the outcomes between its time and a later one.
SELECT l.through, l.completed, l.failed, l.dropped,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = l.name AND j.state = 3 AND j.completed_on > l.through AND j.completed_on <= CAST(@until AS INTEGER)) AS more_completed,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = l.name AND j.state = 5 AND j.completed_on > l.through AND j.completed_on <= CAST(@until AS INTEGER)) AS more_failed,
  (SELECT count(*) FROM liteboss_job j
    WHERE j.name = l.name AND j.state = 4 AND j.completed_on > l.through AND j.completed_on <= CAST(@until AS INTEGER)) AS more_dropped
FROM liteboss_ledger l
WHERE l.name = @name;

-- name: OpenLedger :exec
-- addition: gives a queue that exists its ledger.
INSERT INTO liteboss_ledger (name) SELECT q.name FROM liteboss_queue q WHERE q.name = @name ON CONFLICT DO NOTHING;

-- name: AdvanceLedger :exec
-- addition: adds what CountForLedger counted, unless the ledger has changed since.
UPDATE liteboss_ledger SET
  through = CAST(@until AS INTEGER),
  completed = completed + CAST(@more_completed AS INTEGER),
  failed = failed + CAST(@more_failed AS INTEGER),
  dropped = dropped + CAST(@more_dropped AS INTEGER)
WHERE name = @name AND through = @through AND completed + failed + dropped = CAST(@total AS INTEGER);

-- name: CountSince :one
-- addition: counts the stored jobs that arrived, completed or failed after a time.
SELECT
  (SELECT count(*) FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.created_on > CAST(@since AS INTEGER)) AS arrived,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.state = 3 AND j.completed_on > CAST(@since AS INTEGER)) AS completed,
  (SELECT count(*) FROM liteboss_job j WHERE j.name = CAST(@name AS TEXT) AND j.state = 5 AND j.completed_on > CAST(@since AS INTEGER)) AS failed;
