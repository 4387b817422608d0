-- name: ClaimJobs :many
-- plan: fetchNextJob
-- rules: returns(upsert_by_key), variants
-- differs: ctid, paused_on, xmin [97eea9] A row is found again by its address, and a queue whose stamp has changed counts as paused.
-- differs: group_id [2d26ea] A fetch with a group limit is ClaimLimitedJobs.
-- ours: ids: The jobs that have a fetch's labels.
-- This is the fetch that no policy or group limits, which costs far less to plan than ClaimLimitedJobs. Both claim
-- nothing if the queue's row has changed since stamp, when it had no features.
-- Both find a locked row again by its address. By its id alone, a planner whose statistics are older than the backlog reads the whole
-- queue. A job that was updated between the snapshot and the lock has moved, and is passed over as if it were still locked.
WITH next AS MATERIALIZED (
  SELECT j.id, j.ctid::tid AS address FROM pgboss.job j
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
    AND NOT EXISTS (SELECT 1 FROM pgboss.queue q WHERE q.name = @name AND (q.paused_on IS NOT NULL OR q.xmin::text <> sqlc.narg(stamp)::text))
    AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
    AND j.priority >= @min_priority AND j.priority <= @max_priority
    AND (@every::boolean OR j.id = ANY(@ids))
  ORDER BY j.priority DESC, j.created_on
  LIMIT @max_rows::bigint
  FOR UPDATE SKIP LOCKED
)
UPDATE pgboss.job c SET
  state = 'active',
  started_on = COALESCE(@now::timestamptz, pgboss.job_now()),
  heartbeat_on = COALESCE(@now::timestamptz, pgboss.job_now()),
  retry_count = CASE WHEN c.started_on IS NOT NULL THEN c.retry_count + 1 ELSE c.retry_count END
FROM next
WHERE c.name = @name AND c.id = next.id AND c.ctid = next.address
RETURNING c.*;

-- name: ClaimLimitedJobs :many
-- plan: fetchNextJob
-- rules: returns(upsert_by_key), distinct-on, tie-break, variants
-- differs: ctid, paused_on, xmin [97eea9] A row is found again by its address, and a queue whose stamp has changed counts as paused.
-- differs: group_id [7e5e35] The counts of the groups serve a limit of one too, for which the plan has a probe.
-- differs: start_after [9fc148] MaxWait, an addition, leaves out the overdue jobs.
-- ours: full_tiers, ignore_keys, skip_prefixes, ids: Tiers and keys that this process has filled, ciphertext that it has no key for, and the jobs that were picked first.
-- reach: <> id
-- A group_limit of 0 means none. Of the next jobs it keeps the first of each key, where the policy lets a key have
-- one active, and then as many of each group as fit.
WITH busy AS MATERIALIZED (
  SELECT COALESCE(jsonb_object_agg(counted.group_id, counted.active), '{}') AS by_group FROM (
    SELECT g.group_id, count(*) AS active FROM pgboss.job g
    WHERE g.name = @name AND g.state = 'active' AND g.group_id IS NOT NULL
    GROUP BY g.group_id
  ) AS counted
), candidates AS (
  SELECT j.id, j.ctid::tid AS address, j.singleton_key, j.group_id, j.group_tier, j.priority, j.created_on FROM pgboss.job j
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
    AND NOT EXISTS (SELECT 1 FROM pgboss.queue q WHERE q.name = @name AND (q.paused_on IS NOT NULL OR q.xmin::text <> sqlc.narg(stamp)::text))
    AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
    AND j.priority >= @min_priority AND j.priority <= @max_priority
    AND (@policy::text <> 'singleton' OR NOT EXISTS (
      SELECT 1 FROM pgboss.job a
      WHERE a.name = @name AND a.policy = 'singleton' AND a.state = 'active'
        AND COALESCE(a.singleton_key, '') = COALESCE(j.singleton_key, '')
    ))
    AND (@policy::text <> 'stately' OR NOT EXISTS (
      SELECT 1 FROM pgboss.job s
      WHERE s.name = @name AND s.policy = 'stately' AND s.state = 'active'
        AND COALESCE(s.singleton_key, '') = COALESCE(j.singleton_key, '')
    ))
    AND (@policy::text <> 'key_strict_fifo' OR (
      NOT EXISTS (
        SELECT 1 FROM pgboss.job b
        WHERE b.name = @name AND b.singleton_key = j.singleton_key AND b.id <> j.id
          AND b.policy = 'key_strict_fifo' AND b.state IN ('active', 'retry', 'failed')
      )
      AND j.id = (
        SELECT h.id FROM pgboss.job h
        WHERE h.name = @name AND h.singleton_key = j.singleton_key
          AND h.policy = 'key_strict_fifo' AND h.state < 'active' AND NOT h.blocked
          AND (@ignore_start_after::boolean OR h.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
        ORDER BY h.state DESC, h.created_on, h.id
        LIMIT 1
      )
    ))
    AND (j.group_id IS NULL OR j.group_id <> ALL(@ignore_groups))
    AND (j.group_id IS NULL OR sqlc.arg(full_tiers)::text = '{}'
      OR COALESCE(array_position(sqlc.arg(local_tiers)::text::text[], j.group_tier), 0) || ':' || j.group_id <> ALL(sqlc.arg(full_tiers)::text::text[]))
    AND (sqlc.arg(skip_prefixes)::text = '{}' OR NOT EXISTS (
      SELECT 1 FROM unnest(sqlc.arg(skip_prefixes)::text::text[]) AS skipped (prefix)
      WHERE starts_with(j.data::text, skipped.prefix) OR starts_with(j.output::text, skipped.prefix) OR starts_with(j.source_output::text, skipped.prefix)
    ))
    AND (@every::boolean OR j.id = ANY(@ids))
    AND (sqlc.arg(ignore_keys)::text = '{}' OR COALESCE(j.singleton_key, '') <> ALL(sqlc.arg(ignore_keys)::text::text[]))
    AND (@overdue_by::timestamptz IS NULL OR j.started_on IS NOT NULL OR j.state = 'retry' OR j.start_after > @overdue_by::timestamptz)
    AND (@group_limit::bigint = 0 OR j.group_id IS NULL
      OR COALESCE(((SELECT by_group FROM busy) ->> j.group_id)::bigint, 0)
        < COALESCE((sqlc.arg(tiers)::jsonb ->> j.group_tier)::bigint, @group_limit::bigint))
  ORDER BY j.priority DESC, j.created_on
  LIMIT @max_rows::bigint
  FOR UPDATE SKIP LOCKED
), by_key AS (
  SELECT n.*, row_number() OVER (PARTITION BY n.singleton_key ORDER BY n.priority DESC, n.created_on, n.id) AS key_place
  FROM candidates n
), by_group AS (
  SELECT k.id, k.address, k.group_id, k.group_tier,
    row_number() OVER (PARTITION BY k.group_id ORDER BY k.priority DESC, k.created_on, k.id) AS group_place
  FROM by_key k
  WHERE @policy::text NOT IN ('singleton', 'stately') OR k.key_place = 1
)
UPDATE pgboss.job c SET
  state = 'active',
  started_on = COALESCE(@now::timestamptz, pgboss.job_now()),
  heartbeat_on = COALESCE(@now::timestamptz, pgboss.job_now()),
  retry_count = CASE WHEN c.started_on IS NOT NULL THEN c.retry_count + 1 ELSE c.retry_count END
FROM by_group r
WHERE c.name = @name AND c.id = r.id AND c.ctid = r.address
  AND (@group_limit::bigint = 0 OR r.group_id IS NULL
    OR COALESCE(((SELECT busy.by_group FROM busy) ->> r.group_id)::bigint, 0) + r.group_place
      <= COALESCE((sqlc.arg(tiers)::jsonb ->> r.group_tier)::bigint, @group_limit::bigint))
RETURNING c.*;

-- name: PickJobs :many
-- engine: lists, for ClaimLimitedJobs to claim among, the first jobs that their keys or else their groups have room for together.
-- repeats: fetchNextJob
-- rules: variants
-- differs: group_id [855bfc] One test of room serves keys and groups, and ClaimLimitedJobs makes the plan's own.
-- differs: queue [9b8416] The claim that follows tests for a pause.
-- It looks at depth jobs that have room by themselves, and gives each one's position among those.
WITH busy AS MATERIALIZED (
  SELECT COALESCE(jsonb_object_agg(counted.lane, counted.active), '{}') AS by_lane FROM (
    SELECT CASE WHEN @group_limit::bigint > 0 THEN a.group_id ELSE COALESCE(a.singleton_key, '') END AS lane, count(*) AS active
    FROM pgboss.job a
    WHERE a.name = @name AND a.state = 'active'
      AND CASE WHEN @group_limit::bigint > 0 THEN a.group_id IS NOT NULL ELSE a.policy = @policy::text END
    GROUP BY 1
  ) AS counted
), ahead AS (
  SELECT j.id, r.lane, r.room, row_number() OVER (ORDER BY j.priority DESC, j.created_on ROWS UNBOUNDED PRECEDING) AS position
  FROM pgboss.job j, LATERAL (
    SELECT l.lane, COALESCE((sqlc.arg(tiers)::jsonb ->> j.group_tier)::bigint, GREATEST(@group_limit::bigint, 1))
      - COALESCE(((SELECT by_lane FROM busy) -> l.lane)::bigint, 0) AS room
    FROM (SELECT CASE WHEN @group_limit::bigint > 0 THEN j.group_id ELSE COALESCE(j.singleton_key, '') END AS lane) AS l
  ) AS r
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
    AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
    AND j.priority >= @min_priority AND j.priority <= @max_priority
    AND (j.group_id IS NULL OR j.group_id <> ALL(@ignore_groups))
    AND (r.lane IS NULL OR r.room > 0)
  ORDER BY j.priority DESC, j.created_on
  LIMIT @depth::bigint
)
SELECT placed.id, placed.position::bigint AS position FROM (
  SELECT h.*, row_number() OVER (PARTITION BY h.lane COLLATE "C" ORDER BY h.position ROWS UNBOUNDED PRECEDING) AS place FROM ahead h
) AS placed
WHERE placed.lane IS NULL OR placed.place <= placed.room
ORDER BY placed.position
LIMIT @max_rows::bigint;

-- name: ActiveGroupCounts :many
-- plan: getActiveGroupCounts
-- rules: computes(active)
SELECT group_id::text AS group_id, count(*) AS active
FROM pgboss.job
WHERE name = @name AND state = 'active' AND group_id = ANY(@group_ids)
GROUP BY group_id;

-- name: RestoreJobs :many
-- plan: restoreJobs
-- rules: returns(id)
-- differs: retry_count, state [bce67a] A late restore must not undo a cancellation or another worker's attempt.
-- ours: claims: The tokens of claims.
UPDATE pgboss.job j SET state = 'created', started_on = NULL, heartbeat_on = NULL, upsert_by_key = NULL
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state = 'active'
  AND j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
  AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz
RETURNING j.id;

-- name: ReturnJobs :many
-- addition: undoes claims whose jobs never reached their caller. A claim counts an attempt only if started_on is set.
-- same-as: sqlite, except state
UPDATE pgboss.job j SET
  state = CASE WHEN (j.retry_count > 0 OR j.output IS NOT NULL) <> @other_state::boolean THEN 'retry' ELSE 'created' END::pgboss.job_state,
  started_on = CASE WHEN j.retry_count > 0 THEN j.started_on END,
  retry_count = GREATEST(j.retry_count - 1, 0),
  heartbeat_on = NULL, upsert_by_key = NULL
WHERE j.name = @name AND j.id = ANY(@ids) AND j.state = 'active'
  AND j.retry_count = (sqlc.arg(attempts)::jsonb ->> j.id::text)::integer
  AND j.started_on <= (sqlc.arg(claims)::jsonb ->> j.id::text)::timestamptz
RETURNING j.id;

-- name: RestampClaim :exec
-- addition: tells a claim from an earlier one of the same job at the same instant.
-- same-as: sqlite
UPDATE pgboss.job SET started_on = @started_on::timestamptz
WHERE name = @name AND id = @id AND state = 'active' AND started_on = @claimed_on::timestamptz;
