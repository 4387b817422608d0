-- name: SeedUpkeep :exec
-- plan: insertVersion
INSERT INTO liteboss_upkeep (id) VALUES (1) ON CONFLICT DO NOTHING;

-- name: ClaimMonitoring :many
-- plan: trySetQueueMonitorTime
UPDATE liteboss_queue SET monitor_claim_on = CAST(@now AS INTEGER)
WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT)))
  AND CAST(@now AS INTEGER) - COALESCE(monitor_claim_on, monitor_on, CAST(@now AS INTEGER) - 604800000000) >= CAST(@interval AS INTEGER)
RETURNING name, paused_on, queued_count, warning_queued;

-- name: ClaimMaintenance :many
-- plan: trySetQueueDeletionTime
UPDATE liteboss_queue SET maintain_on = CAST(@now AS INTEGER)
WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT)))
  AND CAST(@now AS INTEGER) - COALESCE(maintain_on, CAST(@now AS INTEGER) - 604800000000) >= CAST(@interval AS INTEGER)
RETURNING name;

-- name: ReleaseMaintenance :exec
-- plan: releaseQueueDeletionTime
UPDATE liteboss_queue SET maintain_on = NULL
WHERE name IN (SELECT value FROM json_each(CAST(@names AS TEXT))) AND maintain_on = CAST(@claimed_on AS INTEGER);

-- name: ClaimFlow :execrows
-- plan: trySetFlowTime
UPDATE liteboss_upkeep SET flow_on = CAST(@now AS INTEGER)
WHERE CAST(@now AS INTEGER) - COALESCE(flow_on, CAST(@now AS INTEGER) - 604800000000) >= CAST(@interval AS INTEGER);
