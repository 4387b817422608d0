version: "2"
sql:
  - engine: sqlite
    schema: queries/sqlite/schema
    queries: queries/sqlite
    gen:
      go:
        package: sqlitegen
        out: generated/sqlite
        emit_pointers_for_null_types: true
        emit_result_struct_pointers: true
        # Two or more arguments go by name, so that none can be swapped unseen.
        query_parameter_limit: 1
        overrides:
          - { column: "*.blocked", go_type: bool }
          - { column: "*.blocking", go_type: bool }
          - { column: "*.encrypt", go_type: bool }
          - { column: "*.enforced", go_type: bool }
          - { column: "*.labelled", go_type: bool }
          - { column: "*.sealed", go_type: bool }
          - { column: "*.notify", go_type: bool }
          - { column: "*.parked", go_type: bool }
          - { column: "*.paused", go_type: bool }
          - { column: "*.stepped", go_type: bool }
          - { column: "*.watched", go_type: bool }
          - { column: "*.counted", go_type: bool }
          - { column: "*.tied", go_type: bool }
          - { column: "*.partitioned", go_type: bool }
          - { column: "*.retry_backoff", go_type: bool }
          - { column: "*.upsert_by_key", go_type: bool }
          - { column: "liteboss_instance.supervise", go_type: bool }
          - { column: "liteboss_instance.schedule", go_type: bool }
          - { column: "liteboss_instance.migrate", go_type: bool }
          - { column: "liteboss_instance.persist_queue_stats", go_type: bool }
          - { column: "liteboss_instance.persist_warnings", go_type: bool }
  - engine: postgresql
    schema: queries/postgres/schema
    queries: queries/postgres
    gen:
      go:
        package: pggen
        out: generated/postgres
        emit_result_struct_pointers: true
        omit_unused_structs: true
        query_parameter_limit: 1
        # sqlc would import lib/pq for an array. So a list is bound as its literal, in `= ANY(@list)` with no cast or
        # after a cast to text, and the array columns have types that scan themselves.
        overrides:
          - { column: "pgboss.*.wait_bins", go_type: &integers github.com/liteboss/liteboss/internal/engine/postgres/value.Integers }
          - { column: "pgboss.*.run_bins", go_type: *integers }
          - { column: "pgboss.*.ready_history", go_type: *integers }
          - { column: "pgboss.*.singletons_active", go_type: github.com/liteboss/liteboss/internal/engine/postgres/value.Texts }
          - { column: "pgboss.job.state", go_type: string }
          - { db_type: uuid, go_type: string }
          - { db_type: uuid, nullable: true, go_type: { type: string, pointer: true } }
          - { db_type: text, nullable: true, go_type: { type: string, pointer: true } }
          - { db_type: pg_catalog.int4, go_type: int64 }
          - { db_type: pg_catalog.int4, nullable: true, go_type: { type: int64, pointer: true } }
          - { db_type: pg_catalog.int8, nullable: true, go_type: { type: int64, pointer: true } }
          - { db_type: pg_catalog.bool, nullable: true, go_type: { type: bool, pointer: true } }
          - { db_type: jsonb, go_type: &json github.com/liteboss/liteboss/internal/engine/postgres/value.JSON }
          - { db_type: jsonb, nullable: true, go_type: *json }
          - { db_type: timestamptz, go_type: &time github.com/liteboss/liteboss/internal/engine/postgres/value.Time }
          - { db_type: timestamptz, nullable: true, go_type: *time }
          - { db_type: pg_catalog.timestamp, go_type: *time }
          - { db_type: pg_catalog.timestamp, nullable: true, go_type: *time }
