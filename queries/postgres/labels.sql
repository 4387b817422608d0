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
SELECT EXISTS (SELECT 1 FROM pgboss.liteboss_label WHERE name = @name);

-- name: GetLabels :many
-- addition: reads jobs' labels.
SELECT job_id AS id, label, value FROM pgboss.liteboss_label WHERE name = @name AND job_id = ANY(@ids);

-- name: NextLabelledJobs :many
-- addition: lists, in the order of a fetch, the jobs that have all of a JSON object's labels.
-- label and value repeat one of the labels, which the planner can then start from.
SELECT j.id
FROM pgboss.job j
JOIN pgboss.liteboss_label l ON l.name = @name AND l.job_id = j.id AND l.label = @label AND l.value = @value
WHERE j.name = @name AND j.state < 'active' AND NOT j.blocked
  AND NOT EXISTS (SELECT 1 FROM pgboss.queue q WHERE q.name = @name AND q.paused_on IS NOT NULL)
  AND (@ignore_start_after::boolean OR j.start_after <= COALESCE(@now::timestamptz, pgboss.job_now()))
  AND j.priority >= @min_priority AND j.priority <= @max_priority
  AND (SELECT jsonb_object_agg(o.label, o.value) FROM pgboss.liteboss_label o WHERE o.name = @name AND o.job_id = j.id)
    @> sqlc.arg(labels)::text::jsonb
ORDER BY j.priority DESC, j.created_on
LIMIT @max_rows::bigint;

-- name: FindLabelledJobs :many
-- addition: FindJobs for the jobs that have all of a JSON object's labels.
SELECT j.*
FROM pgboss.job j
JOIN pgboss.liteboss_label l ON l.name = @name AND l.job_id = j.id AND l.label = @label AND l.value = @value
WHERE j.name = @name
  AND (SELECT jsonb_object_agg(o.label, o.value) FROM pgboss.liteboss_label o WHERE o.name = @name AND o.job_id = j.id)
    @> sqlc.arg(labels)::text::jsonb
  AND (sqlc.narg(id)::uuid IS NULL OR j.id = sqlc.narg(id)::uuid)
  AND (sqlc.narg(singleton_key)::text IS NULL OR j.singleton_key = sqlc.narg(singleton_key)::text)
  AND (sqlc.narg(data)::text IS NULL OR j.data @> sqlc.narg(data)::text::jsonb)
  AND (NOT @queued::boolean OR j.state < 'active')
  AND (sqlc.narg(after_id)::uuid IS NULL OR (
    j.created_on >= @after_created_on::timestamptz AND (j.created_on, j.id) > (@after_created_on::timestamptz, sqlc.narg(after_id)::uuid)
  ))
ORDER BY j.created_on, j.id
LIMIT @max_rows::integer;
