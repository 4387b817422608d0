-- name: GetAdditionRights :one
-- addition: tells whether the schema has our own tables, and what the role may do with all of them.
SELECT
  (count(*) > 0)::boolean AS installed,
  COALESCE(bool_or(c.relname = 'liteboss_eager'), false)::boolean AS up_to_date,
  COALESCE(bool_and(has_table_privilege(c.oid, 'SELECT')), false)::boolean AS readable,
  COALESCE(bool_and(
    has_table_privilege(c.oid, 'INSERT') AND has_table_privilege(c.oid, 'UPDATE') AND has_table_privilege(c.oid, 'DELETE')
  ), false)::boolean AS writable
FROM pg_catalog.pg_class c
JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = @schema::text AND c.relkind = 'r' AND c.relname = ANY(@tables);

-- name: GetMissingGrants :many
-- addition: writes a GRANT for each right on the job table that is missing on one of our tables which the role owns.
SELECT format('GRANT %s ON %I.%I TO %s %s', wanted.privilege_type, n.nspname, ours.relname,
  CASE WHEN wanted.grantee = 0 THEN 'PUBLIC' ELSE wanted.grantee::regrole::text END,
  CASE WHEN wanted.is_grantable THEN 'WITH GRANT OPTION' END)::text
FROM pg_catalog.pg_namespace n
JOIN pg_catalog.pg_class job ON job.relnamespace = n.oid AND job.relname = 'job'
JOIN pg_catalog.pg_class ours ON ours.relnamespace = n.oid AND ours.relname = ANY(@tables)
CROSS JOIN aclexplode(COALESCE(job.relacl, acldefault('r', job.relowner))) AS wanted (grantor, grantee, privilege_type, is_grantable)
WHERE n.nspname = @schema::text AND pg_has_role(ours.relowner, 'USAGE') AND wanted.grantee <> ours.relowner
  AND NOT COALESCE(ours.relacl @> makeaclitem(wanted.grantee, ours.relowner, wanted.privilege_type, wanted.is_grantable), false);

-- name: GetOwnerChanges :many
-- addition: writes the statements that give our tables to the job table's owner, if the role keeps its rights that way.
SELECT format('ALTER TABLE %I.%I OWNER TO %s', n.nspname, ours.relname, job.relowner::regrole)::text
FROM pg_catalog.pg_namespace n
JOIN pg_catalog.pg_class job ON job.relnamespace = n.oid AND job.relname = 'job'
JOIN pg_catalog.pg_class ours ON ours.relnamespace = n.oid AND ours.relname = ANY(@tables)
WHERE n.nspname = @schema::text AND ours.relowner <> job.relowner AND pg_has_role(job.relowner, 'USAGE');
