-- name: InsertWarning :exec
-- plan: insertWarning
-- rules: in-go(id)
-- in-go: queue/internal/sqlitestore/warnings.go InsertWarning
INSERT INTO liteboss_warning (id, type, message, data, created_on) VALUES (@id, @type, @message, @data, @now);

-- name: GetWarnings :many
-- plan: getWarnings
-- rules: variants
SELECT w.id, w.type, w.message, w.data, w.created_on FROM liteboss_warning w
WHERE (CAST(sqlc.narg(type) AS TEXT) IS NULL OR w.type = sqlc.narg(type))
  AND (CAST(sqlc.narg(after) AS TEXT) IS NULL
    OR (w.created_on, w.id) < ((SELECT a.created_on FROM liteboss_warning a WHERE a.id = sqlc.narg(after)), CAST(sqlc.narg(after) AS TEXT)))
ORDER BY w.created_on DESC, w.id DESC
LIMIT CAST(@max_rows AS INTEGER);

-- name: WarningExists :one
-- plan: warningExists
SELECT CAST(EXISTS (SELECT 1 FROM liteboss_warning WHERE id = @id) AS BOOLEAN);

-- name: DeleteOldWarnings :exec
-- plan: deleteOldWarnings
-- rules: microseconds
DELETE FROM liteboss_warning WHERE created_on < CAST(@now AS INTEGER) - CAST(@days AS INTEGER) * 86400000000;
