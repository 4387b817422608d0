-- name: SeedUpkeep :exec
-- plan: insertVersion
-- rules: own-columns(id)
-- differs: conflict, version [38bd17] No schema version is stored, and every Start seeds the row.
INSERT INTO liteboss_upkeep (id) VALUES (1) ON CONFLICT DO NOTHING;

-- name: ClaimMonitoring :many
-- plan: trySetQueueMonitorTime
-- rules: microseconds, one-writer, returns(warning_queued)
-- differs: monitor_backoff_on, version [54ab44] The backoff makes room for autovacuum, which SQLite does not have.
UPDATE liteboss_queue SET monitor_claim_on = CAST(@now AS INTEGER)
WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT)))
  AND CAST(@now AS INTEGER) - COALESCE(monitor_claim_on, monitor_on, CAST(@now AS INTEGER) - 604800000000) >= CAST(@interval AS INTEGER)
RETURNING name, paused_on, queued_count, warning_queued;

-- name: ClaimMaintenance :many
-- plan: trySetQueueDeletionTime
-- rules: microseconds, one-writer
UPDATE liteboss_queue SET maintain_on = CAST(@now AS INTEGER)
WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT)))
  AND CAST(@now AS INTEGER) - COALESCE(maintain_on, CAST(@now AS INTEGER) - 604800000000) >= CAST(@interval AS INTEGER)
RETURNING name;

-- name: ReleaseMaintenance :exec
-- plan: releaseQueueDeletionTime
-- rules: one-writer
UPDATE liteboss_queue SET maintain_on = NULL
WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT))) AND maintain_on = CAST(@claimed_on AS INTEGER);

-- name: ClaimFlow :execrows
-- plan: trySetFlowTime
-- rules: microseconds
-- differs: flow_on [03222f] The row count tells whether the claim was won.
UPDATE liteboss_upkeep SET flow_on = CAST(@now AS INTEGER)
WHERE CAST(@now AS INTEGER) - COALESCE(flow_on, CAST(@now AS INTEGER) - 604800000000) >= CAST(@interval AS INTEGER);
