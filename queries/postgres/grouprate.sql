-- name: GetGroupStarts :many
-- addition: reads a group rate limit's log, from a number on.
-- same-as: sqlite
SELECT number, token, started_on, by_group FROM pgboss.liteboss_group_start
WHERE name = @name AND number >= @number::bigint
ORDER BY number;

-- name: AddGroupStarts :exec
-- addition: logs a fetch under a group rate limit, and trims the log up to its first entry that still counts.
WITH forgotten AS (
  DELETE FROM pgboss.liteboss_group_start f WHERE f.name = @name::text AND f.number < COALESCE((
    SELECT o.number FROM pgboss.liteboss_group_start o WHERE o.name = @name::text AND o.started_on > @since::timestamptz
    ORDER BY o.number LIMIT 1
  ), 9223372036854775807)
)
INSERT INTO pgboss.liteboss_group_start (name, number, token, started_on, by_group)
SELECT @name::text, 1 + COALESCE((SELECT max(n.number) FROM pgboss.liteboss_group_start n WHERE n.name = @name::text), 0),
  @token::bigint, @now::timestamptz, @by_group::text;

-- name: RewindGroupStarts :exec
-- addition: follows a clock that has stepped back.
-- same-as: sqlite
UPDATE pgboss.liteboss_group_start SET started_on = @now::timestamptz WHERE name = @name AND started_on > @now::timestamptz;

-- name: NextClaimableJobs :many
-- addition: lists the jobs that ClaimLimitedJobs would look at, for Go to pick from those whose groups may start.
-- repeats: fetchNextJob
-- rules: distinct-on, variants
-- differs: data, group_id, singleton_key, start_after [2f0200] These are the tests that ClaimLimitedJobs adds, and one for the groups with no quota left.
-- differs: created_on, priority [8d6fdf] A shortcut goes on from a place within one priority.
-- reach: <> id
-- spent_groups is a JSON object, in which a group is found at once however many there are. active counts the job's group.
WITH busy AS MATERIALIZED (
  SELECT COALESCE(jsonb_object_agg(counted.group_id, counted.active), '{}') AS by_group FROM (
    SELECT g.group_id, count(*) AS active FROM pgboss.job g
    WHERE @group_limit::bigint > 0 AND g.name = @name AND g.state = 'active' AND g.group_id IS NOT NULL
    GROUP BY g.group_id
  ) AS counted
)
SELECT j.id, j.priority, j.created_on, j.singleton_key, j.group_id, j.group_tier,
  COALESCE(((SELECT by_group FROM busy) ->> j.group_id)::bigint, 0)::bigint AS active
FROM pgboss.job j
WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
  AND NOT EXISTS (SELECT 1 FROM pgboss.queue q WHERE q.name = @name AND q.paused_on IS NOT NULL)
  AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
  AND j.priority >= @min_priority AND j.priority <= @max_priority
  AND (@since::timestamptz IS NULL OR (j.priority = @priority::integer AND j.created_on >= @since::timestamptz))
  AND (j.group_id IS NULL OR sqlc.arg(spent_groups)::jsonb -> j.group_id IS NULL)
  AND (@policy::text <> 'singleton' OR NOT EXISTS (
    SELECT 1 FROM pgboss.job a
    WHERE a.name = @name AND a.policy = 'singleton' AND a.state = 'active' AND COALESCE(a.singleton_key, '') = COALESCE(j.singleton_key, '')
  ))
  AND (@policy::text <> 'stately' OR NOT EXISTS (
    SELECT 1 FROM pgboss.job s
    WHERE s.name = @name AND s.policy = 'stately' AND s.state = 'active' AND COALESCE(s.singleton_key, '') = COALESCE(j.singleton_key, '')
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
  AND (sqlc.arg(ignore_keys)::text = '{}' OR COALESCE(j.singleton_key, '') <> ALL(sqlc.arg(ignore_keys)::text::text[]))
  AND (j.group_id IS NULL OR sqlc.arg(full_tiers)::text = '{}'
    OR COALESCE(array_position(sqlc.arg(local_tiers)::text::text[], j.group_tier), 0) || ':' || j.group_id <> ALL(sqlc.arg(full_tiers)::text::text[]))
  AND (sqlc.arg(skip_prefixes)::text = '{}' OR NOT EXISTS (
    SELECT 1 FROM unnest(sqlc.arg(skip_prefixes)::text::text[]) AS skipped (prefix)
    WHERE starts_with(j.data::text, skipped.prefix) OR starts_with(j.output::text, skipped.prefix) OR starts_with(j.source_output::text, skipped.prefix)
  ))
  AND (@overdue_by::timestamptz IS NULL OR j.started_on IS NOT NULL OR j.state = 'retry' OR j.start_after > @overdue_by::timestamptz)
  AND (@group_limit::bigint = 0 OR j.group_id IS NULL
    OR COALESCE(((SELECT by_group FROM busy) ->> j.group_id)::bigint, 0)
      < COALESCE((sqlc.arg(tiers)::jsonb ->> j.group_tier)::bigint, @group_limit::bigint))
  AND (sqlc.arg(labels)::text = 'null' OR NOT EXISTS (
    SELECT 1 FROM jsonb_each_text(NULLIF(sqlc.arg(labels)::text, 'null')::jsonb) AS wanted (key, value)
    WHERE (SELECT 1 FROM pgboss.liteboss_label o WHERE o.name = @name AND o.job_id = j.id AND o.label = wanted.key AND o.value = wanted.value) IS NULL
  ))
ORDER BY j.priority DESC, j.created_on
LIMIT @max_rows::bigint;
