-- name: DescribeSession :one
-- engine: names the database, the server process and its default isolation.
SELECT current_database()::text AS database, pg_backend_pid()::bigint AS pid, current_setting('default_transaction_isolation')::text AS isolation;

-- name: IsReadOnly :one
-- engine: tells whether the session refuses writes, as on a replica.
SELECT current_setting('transaction_read_only')::boolean;

-- name: IsBackendWorking :one
-- engine: tells a slow statement from one whose connection is lost, by whether its process is gone or has long been idle.
SELECT EXISTS (
  SELECT 1 FROM pg_catalog.pg_stat_activity a
  WHERE a.pid = @pid::integer
    AND (a.state LIKE 'idle%' AND a.state_change < now() - sqlc.arg(milliseconds)::bigint * interval '1 millisecond') IS NOT TRUE
);

-- name: AwaitReplicas :exec
-- engine: commits an empty message, and so waits until the synchronous replicas have all that came before it.
SELECT pg_logical_emit_message(true, 'liteboss', ''::text)
WHERE current_setting('synchronous_standby_names') <> '' AND NOT pg_is_in_recovery();
