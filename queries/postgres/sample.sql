-- name: SampleQueue :one
-- addition: counts a queue's jobs at one instant, with the outcomes after the ledger's time.
-- repeats: getQueueStats
-- rules: row-by-row
-- differs: completed_on, start_after, state [87baa6] Outcomes are counted by state from the ledger's time, and the first start is that of any unblocked job.
SELECT
  COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz AS at,
  (q.paused_on IS NOT NULL)::boolean AS paused,
  live.ready, live.deferred, live.blocked, live.active, live.first_start::timestamptz AS first_start,
  finished.completed, finished.failed, finished.dropped
FROM pgboss.queue q, (
  SELECT
    count(*) FILTER (WHERE j.state < 'active' AND NOT j.blocked AND j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now())) AS ready,
    count(*) FILTER (WHERE j.state < 'active' AND NOT j.blocked AND j.start_after > COALESCE(@now::timestamptz, pgboss.job_now())) AS deferred,
    count(*) FILTER (WHERE j.state < 'active' AND j.blocked) AS blocked,
    count(*) FILTER (WHERE j.state = 'active') AS active,
    min(j.start_after) FILTER (WHERE j.state < 'active' AND NOT j.blocked) AS first_start
  FROM pgboss.job j
  WHERE j.name = @name AND j.state IN ('created', 'retry', 'active')
) AS live, (
  SELECT
    count(*) FILTER (WHERE f.state = 'completed') AS completed,
    count(*) FILTER (WHERE f.state = 'failed') AS failed,
    count(*) FILTER (WHERE f.state = 'cancelled') AS dropped
  FROM pgboss.job f
  WHERE f.name = @name AND f.completed_on > COALESCE(@through::timestamptz, '-infinity')
) AS finished
WHERE q.name = @name;

-- name: GetHead :one
-- addition: finds the ready job with the first start time, and tells whether another outranks it.
-- repeats: fetchNextJob
-- rules: in-go(start_after)
-- in-go: queue/postgres/sample.go sampleAfter
-- differs: created_on, group_id, priority, queue, start_after [903735] It looks for the job of one start time, and for any job of a higher priority, paused or not.
SELECT head.id, (
  EXISTS (
    SELECT 1 FROM pgboss.job h
    WHERE h.name = @name AND h.state < 'active' AND NOT h.blocked AND h.priority > head.priority AND h.start_after <= @at::timestamptz
  ) OR EXISTS (SELECT 1 FROM pgboss.job a WHERE a.name = @name AND a.state = 'active' AND a.priority > head.priority)
)::boolean AS outranked
FROM (
  SELECT j.id, j.priority FROM pgboss.job j
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked AND j.start_after = @first_start::timestamptz
  ORDER BY j.priority DESC, j.created_on
  LIMIT 1
) AS head;

-- name: GetLedger :one
-- addition: reads a queue's ledger.
SELECT * FROM pgboss.liteboss_ledger WHERE name = @name;

-- name: OpenLedger :exec
-- addition: gives a queue that exists its ledger.
-- same-as: sqlite, except ledger
INSERT INTO pgboss.liteboss_ledger (name)
SELECT q.name FROM pgboss.queue q
WHERE q.name = @name AND NOT EXISTS (SELECT 1 FROM pgboss.liteboss_ledger l WHERE l.name = @name)
ON CONFLICT DO NOTHING;

-- name: LockLedger :one
-- addition: keeps the ledger's time where it is while jobs are deleted.
SELECT through FROM pgboss.liteboss_ledger WHERE name = @name FOR UPDATE;

-- name: AddToLedger :exec
-- addition: enters deleted jobs in the ledger.
UPDATE pgboss.liteboss_ledger SET completed = completed + @completed, failed = failed + @failed, dropped = dropped + @dropped
WHERE name = @name;

-- name: LockLedgerIfFree :one
-- addition: takes the ledger, unless a bulk delete has it.
SELECT through FROM pgboss.liteboss_ledger WHERE name = @name FOR UPDATE SKIP LOCKED;

-- name: AdvanceLedger :exec
-- addition: enters the outcomes between the ledger's time and a later one.
UPDATE pgboss.liteboss_ledger l SET
  through = @until::timestamptz,
  completed = l.completed + more.completed, failed = l.failed + more.failed, dropped = l.dropped + more.dropped
FROM (
  SELECT
    count(*) FILTER (WHERE f.state = 'completed') AS completed,
    count(*) FILTER (WHERE f.state = 'failed') AS failed,
    count(*) FILTER (WHERE f.state = 'cancelled') AS dropped
  FROM pgboss.job f
  WHERE f.name = @name AND f.completed_on > COALESCE(@through::timestamptz, '-infinity') AND f.completed_on <= @until::timestamptz
) AS more
WHERE l.name = @name;

-- name: CountSince :one
-- addition: counts the stored jobs that arrived, completed or failed after a time.
-- same-as: sqlite
SELECT
  (SELECT count(*) FROM pgboss.job j WHERE j.name = @name AND j.created_on > @since::timestamptz) AS arrived,
  count(*) FILTER (WHERE f.state = 'completed') AS completed,
  count(*) FILTER (WHERE f.state = 'failed') AS failed
FROM pgboss.job f
WHERE f.name = @name AND f.completed_on > @since::timestamptz;
