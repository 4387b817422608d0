-- name: SetRootID :exec
-- addition: keeps the id that a redriven job's ciphertext is bound to.
UPDATE liteboss_job SET source_root_id = CAST(@root_id AS TEXT) WHERE name = CAST(@name AS TEXT) AND id = @id;

-- name: MayHoldCiphertext :one
-- addition: tells whether a queue takes the dead letters of an encrypted one, or has a copy of a job from since on.
-- reach: control, queue
SELECT CAST(EXISTS (
  SELECT 1 FROM liteboss_control c JOIN liteboss_queue q ON q.name = c.name WHERE c.encrypt = 1 AND q.dead_letter = CAST(@name AS TEXT)
) OR EXISTS (
  SELECT 1 FROM liteboss_job j INDEXED BY liteboss_job_created
  WHERE j.name = CAST(@name AS TEXT) AND j.created_on >= CAST(@since AS INTEGER) AND j.source_root_id IS NOT NULL
) AS BOOLEAN);

-- name: PutPlain :exec
-- addition: records a payload that looks like ciphertext as plain.
INSERT INTO liteboss_plain (head) VALUES (@head) ON CONFLICT DO NOTHING;

-- name: IsPlain :one
-- addition: looks such a payload up.
SELECT CAST(EXISTS (SELECT 1 FROM liteboss_plain WHERE head = @head) AS BOOLEAN);

-- name: ForgetPlain :exec
-- addition: drops the records that no job's payload matches. While there are none, it reads no job.
-- reach: job, payload
DELETE FROM liteboss_plain WHERE head NOT IN (
  SELECT substr(json_extract(COALESCE(j.data, p.data), '$'), 1, 160)
  FROM liteboss_job j LEFT JOIN liteboss_payload p ON p.seq = j.seq
  WHERE CASE WHEN json_valid(COALESCE(j.data, p.data)) THEN json_type(COALESCE(j.data, p.data)) END = 'text'
);
