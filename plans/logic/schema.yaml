- function: _generated
  file: schema.json
  lines: 2-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/schema.json#L2-2
  hash: c86ec16fb03b
  excuse: It is a note to pg-boss's developers.

- function: nonPartitioned
  file: schema.json
  lines: 1629-2982
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/schema.json#L1629-2982
  hash: 8009cbee1a0f
  excuse: It serves CockroachDB or YugabyteDB, and liteboss runs on neither.

- function: partitioned
  file: schema.json
  lines: 5-1628
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/schema.json#L5-1628
  hash: cde26db82896
  go:
    - internal/engine/postgres/schema/declared.go listDeclared

- function: schemaToken
  file: schema.json
  lines: 4-4
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/schema.json#L4-4
  hash: 3e8d6c69ddbc
  excuse: It stands for the schema's name in this file. liteboss has the server print its own declaration.

- function: version
  file: schema.json
  lines: 3-3
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/schema.json#L3-3
  hash: 5791b36ba652
  excuse: 'Unused: the package reads the schema''s version from package.json.'
