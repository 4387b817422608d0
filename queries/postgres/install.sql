-- name: DescribeDatabase :one
-- engine: names the database, and tells whether the schema exists and holds an installation.
SELECT
  current_database()::text AS database,
  EXISTS (SELECT 1 FROM pg_catalog.pg_namespace WHERE nspname = @schema::text) AS has_schema,
  EXISTS (SELECT 1 FROM pg_catalog.pg_tables WHERE schemaname = @schema::text AND tablename = 'version') AS installed;

-- name: GetCaseVariants :many
-- engine: finds installations in schemas whose names differ from ours only in case.
SELECT schemaname::text FROM pg_catalog.pg_tables
WHERE tablename = 'version' AND lower(schemaname) = lower(@schema::text) AND schemaname <> @schema::text
ORDER BY schemaname;

-- name: GetVersion :one
-- engine: reads the version of the installed schema.
SELECT version FROM pgboss.version;

-- name: InsertVersion :exec
-- plan: insertVersion
INSERT INTO pgboss.version (version) VALUES (@version);

-- name: TakeLock :exec
-- engine: waits for one of pg-boss's advisory locks, which lasts until the transaction ends.
SELECT pg_advisory_xact_lock(@key::bigint);

-- name: TryLock :one
-- engine: takes one of pg-boss's advisory locks if it is free.
SELECT pg_try_advisory_xact_lock(@key::bigint)::boolean;

-- name: CancelStatement :exec
-- engine: interrupts a call in a caller's transaction, whose connection database/sql keeps out of reach.
SELECT pg_cancel_backend(@pid::integer);

-- name: LimitIdleTime :exec
-- engine: has the server end a handler's transaction whose process has frozen. A tighter limit of the session's stands.
SELECT set_config('idle_in_transaction_session_timeout', LEAST(
  @milliseconds::bigint,
  NULLIF(1000 * date_part('epoch', current_setting('idle_in_transaction_session_timeout')::interval), 0)::bigint
)::text, true);

-- name: GetTime :one
-- engine: reads the database's clock.
SELECT COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz;
