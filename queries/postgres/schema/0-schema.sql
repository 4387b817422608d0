-- These files are pg-boss's schema at version 48, and run in the order of their names. Names, column order, types and
-- defaults are fixed by it, since Node's pg-boss works on the same tables. Start replaces the schema's name.

-- engine: Start leaves this file out where the schema exists, since even IF NOT EXISTS needs the right to create one.
CREATE SCHEMA pgboss;
