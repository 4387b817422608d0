-- name: CountUpkeep :one
-- engine: finds out whether the row that passes are claimed on is there.
SELECT count(*) FROM liteboss_upkeep;

-- name: DeleteOrphanPayloads :exec
-- engine: a payload that outlived its job, for want of the trigger, would pass to the next job with that number.
-- reach: payload
DELETE FROM liteboss_payload
WHERE NOT EXISTS (SELECT 1 FROM liteboss_job j WHERE j.seq = liteboss_payload.seq);
