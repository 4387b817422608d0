-- name: InsertWarning :exec
-- plan: insertWarning
-- rules: in-go(id)
-- in-go: queue/postgres/warnings.go InsertWarning
INSERT INTO pgboss.warning (id, type, message, data, created_on)
VALUES (@id, @type, @message, sqlc.narg(data)::text::jsonb, COALESCE(@now::timestamptz, pgboss.job_now()));

-- name: GetWarnings :many
-- plan: getWarnings
-- rules: variants
SELECT w.* FROM pgboss.warning w
WHERE (sqlc.narg(type)::text IS NULL OR w.type = sqlc.narg(type)::text)
  AND (sqlc.narg(after)::uuid IS NULL
    OR (w.created_on, w.id) < ((SELECT a.created_on FROM pgboss.warning a WHERE a.id = sqlc.narg(after)::uuid), sqlc.narg(after)::uuid))
ORDER BY w.created_on DESC, w.id DESC
LIMIT @max_rows::integer;

-- name: WarningExists :one
-- plan: warningExists
SELECT EXISTS (SELECT 1 FROM pgboss.warning WHERE id = @id);

-- name: DeleteOldWarnings :exec
-- plan: deleteOldWarnings
DELETE FROM pgboss.warning WHERE created_on < COALESCE(@now::timestamptz, pgboss.job_now()) - sqlc.arg(days)::integer * interval '24 hours';
