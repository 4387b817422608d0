-- name: AddLabels :exec
-- addition: gives jobs their labels, from a JSON object by id of objects.
INSERT INTO pgboss.liteboss_label (name, job_id, label, value)
SELECT @name::text, job.key::uuid, pair.key, pair.value
FROM jsonb_each(sqlc.arg(labels)::text::jsonb) AS job (key, value), jsonb_each_text(NULLIF(job.value, 'null')) AS pair (key, value);

-- name: DeleteLabels :exec
-- addition: takes jobs' labels away.
DELETE FROM pgboss.liteboss_label WHERE name = @name AND job_id = ANY(@ids);

-- name: DeleteLabelsOfMissingJobs :exec
-- addition: follows a batch of a bulk delete.
DELETE FROM pgboss.liteboss_label l
WHERE l.name = @name AND (sqlc.narg(after)::uuid IS NULL OR l.job_id > sqlc.narg(after)::uuid) AND l.job_id <= @edge::uuid
  AND NOT EXISTS (
    SELECT 1 FROM pgboss.job j
    WHERE j.name = @name AND j.id = l.job_id AND (sqlc.narg(after)::uuid IS NULL OR j.id > sqlc.narg(after)::uuid) AND j.id <= @edge::uuid
  );

-- name: HasLabels :one
-- addition: tells whether any of a queue's jobs has a label.
-- same-as: sqlite
SELECT EXISTS (SELECT 1 FROM pgboss.liteboss_label WHERE name = @name);

-- name: GetLabels :many
-- addition: reads jobs' labels. The OFFSET has each job looked up by itself, where stale statistics would have the whole queue read.
SELECT own.job_id AS id, own.label, own.value FROM unnest((SELECT sqlc.arg(ids)::text)::uuid[]) AS wanted (id), LATERAL (
  SELECT l.job_id, l.label, l.value FROM pgboss.liteboss_label l WHERE l.name = @name AND l.job_id = wanted.id OFFSET 0
) AS own;

-- name: NextLabelledJobs :many
-- addition: lists, in the order of a fetch, those of the next depth jobs that have all of a JSON object's labels.
-- repeats: fetchNextJob
-- rules: variants
-- Here and below, each label is looked up by all four columns, so that either index finds it at once.
SELECT ahead.id FROM (
  SELECT j.id, j.priority, j.created_on FROM pgboss.job j
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
    AND NOT EXISTS (SELECT 1 FROM pgboss.queue q WHERE q.name = @name AND q.paused_on IS NOT NULL)
    AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
    AND j.priority >= @min_priority AND j.priority <= @max_priority
  ORDER BY j.priority DESC, j.created_on
  LIMIT @depth::bigint
) AS ahead
WHERE NOT EXISTS (
  SELECT 1 FROM jsonb_each_text(sqlc.arg(labels)::text::jsonb) AS wanted (key, value)
  WHERE (SELECT 1 FROM pgboss.liteboss_label o WHERE o.name = @name AND o.job_id = ahead.id AND o.label = wanted.key AND o.value = wanted.value) IS NULL
)
ORDER BY ahead.priority DESC, ahead.created_on
LIMIT @max_rows::bigint;

-- name: CountAhead :one
-- addition: counts, up to a number, the jobs that NextLabelledJobs could look at.
-- repeats: fetchNextJob
-- rules: variants
-- differs: created_on, group_id, priority [54b53e] A count needs no order, and NextLabelledJobs leaves groups to the claim.
SELECT count(*) FROM (
  SELECT 1 FROM pgboss.job j
  WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
    AND NOT EXISTS (SELECT 1 FROM pgboss.queue q WHERE q.name = @name AND q.paused_on IS NOT NULL)
    AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
    AND j.priority >= @min_priority AND j.priority <= @max_priority
  LIMIT @depth::bigint
) AS ahead;

-- name: RarestLabel :one
-- addition: finds which of a JSON object's labels the fewest jobs have, counting up to a number.
-- The range and the order keep the planner on the index, where it would read the table in the hope of finding enough early.
SELECT wanted.key::text AS label, (
  SELECT count(*) FROM (
    SELECT 1 FROM pgboss.liteboss_label l WHERE l.name = @name AND l.label = wanted.key AND l.value BETWEEN wanted.value AND wanted.value
    ORDER BY l.value
    LIMIT @enough::bigint
  ) AS few
) AS jobs
FROM jsonb_each_text(sqlc.arg(labels)::text::jsonb) AS wanted (key, value)
ORDER BY 2
LIMIT 1;

-- name: NextJobsOfLabel :many
-- addition: NextLabelledJobs among all the jobs that have one of the labels.
-- repeats: fetchNextJob
-- rules: own-columns(job_id), variants
-- differs: group_id, queue [2b38ca] The claim that follows tests groups, and for a pause.
SELECT own.id FROM pgboss.liteboss_label l, LATERAL (
  SELECT j.id, j.state, j.blocked, j.start_after, j.priority, j.created_on FROM pgboss.job j WHERE j.name = @name AND j.id = l.job_id OFFSET 0
) AS own
WHERE l.name = @name AND l.label = @label AND l.value = @value AND own.state < 'active' AND NOT own.blocked
  AND (@ignore_start_after::boolean OR own.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
  AND own.priority >= @min_priority::integer AND own.priority <= @max_priority::integer
  AND NOT EXISTS (
    SELECT 1 FROM jsonb_each_text(sqlc.arg(labels)::text::jsonb) AS wanted (key, value)
    WHERE (SELECT 1 FROM pgboss.liteboss_label o WHERE o.name = @name AND o.job_id = own.id AND o.label = wanted.key AND o.value = wanted.value) IS NULL
  )
ORDER BY own.priority DESC, own.created_on
LIMIT @max_rows::bigint;

-- name: FindLabelledJobs :many
-- addition: FindJobs for the jobs that have all of a JSON object's labels. label and value repeat one, for the planner to start from.
-- repeats: findJobs
-- rules: variants
-- differs: state [da5fdb] The option states is ours, and NULL unless it is given.
SELECT j.*
FROM pgboss.job j
JOIN pgboss.liteboss_label l ON l.name = @name AND l.job_id = j.id AND l.label = @label AND l.value = @value
WHERE j.name = @name
  AND NOT EXISTS (
    SELECT 1 FROM jsonb_each_text(sqlc.arg(labels)::text::jsonb) AS wanted (key, value)
    WHERE (SELECT 1 FROM pgboss.liteboss_label o WHERE o.name = @name AND o.job_id = j.id AND o.label = wanted.key AND o.value = wanted.value) IS NULL
  )
  AND (sqlc.narg(id)::uuid IS NULL OR j.id = sqlc.narg(id)::uuid)
  AND (sqlc.narg(singleton_key)::text IS NULL OR j.singleton_key = sqlc.narg(singleton_key)::text)
  AND (sqlc.narg(data)::text IS NULL OR j.data @> sqlc.narg(data)::text::jsonb)
  AND (NOT @queued::boolean OR j.state < 'active')
  AND (sqlc.narg(states)::text IS NULL OR j.state = ANY(sqlc.narg(states)::text::pgboss.job_state[]))
  AND (sqlc.narg(after_id)::uuid IS NULL OR (
    j.created_on >= @after_created_on::timestamptz AND (j.created_on, j.id) > (@after_created_on::timestamptz, sqlc.narg(after_id)::uuid)
  ))
ORDER BY j.created_on, j.id
LIMIT @max_rows::integer;

-- name: SomeLabelledJobs :many
-- addition: lists up to max_rows of the jobs that have a label, with any value if none is given.
SELECT l.job_id FROM pgboss.liteboss_label l
WHERE l.name = @name AND l.label = @label AND (sqlc.narg(value)::text IS NULL OR l.value = sqlc.narg(value)::text)
LIMIT @max_rows::integer;
