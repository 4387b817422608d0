-- name: SetRootID :exec
-- addition: keeps the id that a redriven job's ciphertext is bound to.
-- same-as: sqlite
UPDATE pgboss.job SET source_root_id = @root_id::uuid WHERE name = @name AND id = @id;

-- name: MayHoldCiphertext :one
-- addition: tells whether a queue takes the dead letters of an encrypted one, or has a copy of a job from since on.
-- same-as: sqlite
-- reach: control, queue
SELECT (EXISTS (
  SELECT 1 FROM pgboss.liteboss_control c JOIN pgboss.queue q ON q.name = c.name WHERE c.encrypt AND q.dead_letter = @name::text
) OR EXISTS (
  SELECT 1 FROM pgboss.job j WHERE j.name = @name::text AND j.created_on >= @since::timestamptz AND j.source_root_id IS NOT NULL
))::boolean;

-- name: PutPlain :exec
-- addition: records payloads that look like ciphertext as plain.
-- same-as: sqlite
INSERT INTO pgboss.liteboss_plain (head) SELECT unnest(sqlc.arg(heads)::text::text[]) ON CONFLICT DO NOTHING;

-- name: IsPlain :one
-- addition: looks such a payload up.
-- same-as: sqlite
SELECT EXISTS (SELECT 1 FROM pgboss.liteboss_plain WHERE head = @head);

-- name: ForgetPlain :exec
-- addition: drops the records that no job's payload matches. While there are none, it reads no job.
-- reach: job
DELETE FROM pgboss.liteboss_plain r
WHERE EXISTS (SELECT 1 FROM pgboss.liteboss_plain)
  AND NOT EXISTS (SELECT 1 FROM pgboss.job j WHERE jsonb_typeof(j.data) = 'string' AND left(j.data #>> '{}', 160) = r.head);
