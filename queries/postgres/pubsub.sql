-- name: Subscribe :exec
-- plan: subscribe
INSERT INTO pgboss.subscription (event, name, created_on, updated_on)
VALUES (@event, @name, COALESCE(@now::timestamptz, pgboss.job_now()), COALESCE(@now::timestamptz, pgboss.job_now()))
ON CONFLICT (event, name) DO UPDATE SET updated_on = excluded.updated_on;

-- name: Unsubscribe :exec
-- plan: unsubscribe
DELETE FROM pgboss.subscription WHERE event = @event AND name = @name;

-- name: GetSubscriptions :many
-- plan: getSubscriptions
-- reach: subscription
SELECT * FROM pgboss.subscription
WHERE (event, name) > (@after_event::text, @after_name::text)
ORDER BY event, name
LIMIT @max_rows::integer;

-- name: GetSubscriptionsByEvent :many
-- plan: getSubscriptionsByEvent, getQueuesForEvent
-- differs: event, limit, name [8098d3] getQueuesForEvent is this query from the start and with no limit.
-- reach: subscription
SELECT * FROM pgboss.subscription
WHERE event = @event AND (event, name) > (@after_event::text, @after_name::text)
ORDER BY name
LIMIT @max_rows::integer;
