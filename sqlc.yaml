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
        query_parameter_limit: 3
        overrides:
          - { column: "*.blocked", go_type: bool }
          - { column: "*.blocking", go_type: bool }
          - { column: "*.deferred", go_type: bool }
          - { column: "*.notify", go_type: bool }
          - { column: "*.partitioned", go_type: bool }
          - { column: "*.retry_backoff", go_type: bool }
          - { column: "*.upsert_by_key", go_type: bool }
          - { column: "liteboss_instance.supervise", go_type: bool }
          - { column: "liteboss_instance.schedule", go_type: bool }
          - { column: "liteboss_instance.migrate", go_type: bool }
          - { column: "liteboss_instance.persist_queue_stats", go_type: bool }
          - { column: "liteboss_instance.persist_warnings", go_type: bool }
