-- name: IsBacklogUnderrated :one
-- engine: tells whether the planner credits a queue with too few of the shared table's jobs, and the role may analyse that table.
-- A queue that the statistics do not list has at most the share that the listed ones leave.
SELECT EXISTS (
  SELECT 1 FROM pgboss.queue q
  JOIN pg_catalog.pg_stats s ON s.schemaname = @schema::text AND s.tablename = q.table_name AND s.attname = 'name'
  JOIN pg_catalog.pg_namespace n ON n.nspname = s.schemaname
  JOIN pg_catalog.pg_class c ON c.relnamespace = n.oid AND c.relname = s.tablename
  WHERE q.name = @name AND NOT q.partition AND pg_has_role(c.relowner, 'USAGE')
    AND c.reltuples * COALESCE(
      s.most_common_freqs[array_position(s.most_common_vals::text::text[], q.name)],
      1 - (SELECT sum(share::float8) FROM unnest(s.most_common_freqs) AS share)
    ) < @fewest_believed::bigint
);
