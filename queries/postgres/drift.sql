-- name: GetCatalogColumns :many
-- engine: lists the columns of a schema's tables, to detect drift.
SELECT
  t.relname::text AS table_name, a.attname::text AS name, format_type(a.atttypid, a.atttypmod)::text AS type,
  a.attnotnull AS not_null, COALESCE(pg_get_expr(d.adbin, d.adrelid), '')::text AS default_value
FROM pg_catalog.pg_class t
JOIN pg_catalog.pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = t.oid AND d.adnum = a.attnum
WHERE t.relnamespace = sqlc.arg(namespace)::bigint::oid AND t.relkind IN ('r', 'p')
ORDER BY t.relname, a.attnum;

-- name: GetCatalogConstraints :many
-- engine: lists the keys and checks of a schema's tables, to detect drift.
SELECT t.relname::text AS table_name, pg_get_constraintdef(c.oid)::text AS definition
FROM pg_catalog.pg_constraint c
JOIN pg_catalog.pg_class t ON t.oid = c.conrelid
WHERE t.relnamespace = sqlc.arg(namespace)::bigint::oid AND c.contype <> 'n'
ORDER BY t.relname, c.conname;

-- name: GetCatalogIndexes :many
-- engine: lists a schema's indexes, less those behind a constraint, to detect drift.
SELECT t.relname::text AS table_name, c.relname::text AS name, i.indisvalid AS valid, pg_get_indexdef(c.oid)::text AS definition
FROM pg_catalog.pg_index i
JOIN pg_catalog.pg_class c ON c.oid = i.indexrelid
JOIN pg_catalog.pg_class t ON t.oid = i.indrelid
WHERE t.relnamespace = sqlc.arg(namespace)::bigint::oid
  AND NOT EXISTS (SELECT 1 FROM pg_catalog.pg_constraint k WHERE k.conindid = c.oid AND k.conrelid = t.oid AND k.contype <> 'f')
ORDER BY t.relname, c.relname;

-- name: GetCatalogFunctions :many
-- engine: lists a schema's functions, to detect drift.
SELECT p.proname::text AS name, p.prosrc::text AS body, pg_get_functiondef(p.oid)::text AS definition
FROM pg_catalog.pg_proc p
WHERE p.pronamespace = sqlc.arg(namespace)::bigint::oid AND p.prokind = 'f'
ORDER BY p.proname;

-- name: GetCatalogStates :many
-- engine: lists a schema's job states in order, to detect drift.
SELECT e.enumlabel::text FROM pg_catalog.pg_enum e
JOIN pg_catalog.pg_type t ON t.oid = e.enumtypid
WHERE t.typnamespace = sqlc.arg(namespace)::bigint::oid AND t.typname = 'job_state'
ORDER BY e.enumsortorder;

-- name: GetNamespaces :one
-- engine: identifies the queue's schema, or gives 0, and the session's temporary one.
SELECT
  COALESCE((SELECT n.oid FROM pg_catalog.pg_namespace n WHERE n.nspname = @schema::text), 0)::bigint AS installed,
  pg_my_temp_schema()::bigint AS temporary;

-- name: GetPartitions :many
-- engine: lists the queues that should have a table of their own, to detect drift.
-- reach: queue
SELECT table_name, policy FROM pgboss.queue WHERE partition ORDER BY table_name;

-- name: GetIndexBuilds :many
-- engine: lists the commands that a migration of pg-boss's has yet to finish.
-- reach: bam
SELECT command FROM pgboss.bam WHERE status <> 'completed';

-- name: GetBamStatus :many
-- engine: counts the commands of pg-boss's migrations, as its getBamStatus does. SQLite has none.
-- reach: bam
SELECT status, count(*) AS commands, max(created_on)::timestamptz AS last_created_on
FROM pgboss.bam
GROUP BY status
ORDER BY status;
