-- name: DescribeDatabase :one
-- engine: tells whether the schema exists and holds an installation.
SELECT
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

-- name: GetTime :one
-- engine: reads the database's clock.
SELECT COALESCE(@now::timestamptz, pgboss.job_now())::timestamptz;
