-- name: Subscribe :exec
-- plan: subscribe
INSERT INTO liteboss_subscription (event, name, created_on, updated_on) VALUES (@event, @name, @now, @now)
ON CONFLICT (event, name) DO UPDATE SET updated_on = excluded.updated_on;

-- name: Unsubscribe :exec
-- plan: unsubscribe
DELETE FROM liteboss_subscription WHERE event = @event AND name = @name;

-- name: GetSubscriptions :many
-- plan: getSubscriptions
-- reach: subscription
SELECT event, name, created_on, updated_on FROM liteboss_subscription
WHERE (event, name) > (CAST(@after_event AS TEXT), CAST(@after_name AS TEXT))
ORDER BY event, name
LIMIT CAST(@max_rows AS INTEGER);

-- name: GetSubscriptionsByEvent :many
-- plan: getSubscriptionsByEvent, getQueuesForEvent
-- differs: event, limit, name [8098d3] getQueuesForEvent is this query from the start and with no limit.
-- reach: subscription
SELECT event, name, created_on, updated_on FROM liteboss_subscription
WHERE event = @event AND (event, name) > (CAST(@after_event AS TEXT), CAST(@after_name AS TEXT))
ORDER BY name
LIMIT CAST(@max_rows AS INTEGER);
