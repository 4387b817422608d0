- function: CAST_REGEX
  file: drifter.js
  lines: 24-24
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L24-24
  hash: 46b79fcb46cf
  with: indexIncludeRaw

- function: SINGLE_QUOTE_REGEX
  file: drifter.js
  lines: 2-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L2-2
  hash: c6e0dd284e91
  excuse: It quotes a value into SQL, and our queries bind theirs.

- function: computeColumnDrift
  file: drifter.js
  lines: 305-351
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L305-351
  hash: 0aebb0a48b8c
  go:
    - internal/engine/postgres/schema/drift.go compareColumns
    - internal/engine/sqlite/schema/tablechange.go declaration.compareColumns
    - internal/engine/sqlite/schema/tablechange.go tableChange.compareColumn

- function: computeConstraintDrift
  file: drifter.js
  lines: 356-378
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L356-378
  hash: bd9059a157a5
  go:
    - internal/engine/postgres/schema/drift.go comparison.compareTable
    - internal/engine/sqlite/schema/tablechange.go declaration.compareConstraints
    - internal/engine/sqlite/schema/tablechange.go tableChange.compareClauses

- function: computeEnumDrift
  file: drifter.js
  lines: 381-386
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L381-386
  hash: ba3df314e48c
  go:
    - internal/engine/postgres/schema/drift.go compare

- function: computeFunctionDrift
  file: drifter.js
  lines: 281-299
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L281-299
  hash: a544593f8863
  go:
    - internal/engine/postgres/schema/drift.go comparison.compareFunctions

- function: computeSchemaDrift
  file: drifter.js
  lines: 396-470
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L396-470
  hash: 6209ea1e26a3
  go:
    - internal/engine/postgres/schema/drift.go
    - internal/engine/postgres/schema/drift.go DetectDrift
    - internal/engine/sqlite/schema/plan.go declaration.compare
    - internal/engine/sqlite/schema/plan.go index.managed
    - internal/engine/sqlite/schema/plan.go index.mismatch
    - internal/engine/sqlite/schema/plan.go plan.addMissing
    - internal/engine/sqlite/schema/plan.go plan.compareAttached
    - internal/engine/sqlite/schema/plan.go plan.compareTable
    - internal/store/drift.go

- function: displayIndexDefinition
  file: drifter.js
  lines: 145-153
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L145-153
  hash: ae38fc98dabf
  go:
    - internal/engine/postgres/schema/catalog.go readIndex

- function: extractFunctionBody
  file: drifter.js
  lines: 160-168
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L160-168
  hash: e96e36c3d8b3
  with: computeFunctionDrift

- function: extractIndexIncludeList
  file: drifter.js
  lines: 44-62
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L44-62
  hash: b5d49135a8d7
  with: indexIncludeRaw

- function: extractIndexKeyList
  file: drifter.js
  lines: 8-20
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L8-20
  hash: 50e89266bcea
  with: indexKeysRaw

- function: extractPredicate
  file: drifter.js
  lines: 80-83
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L80-83
  hash: abbde74776f3
  with: indexPredicateRaw

- function: functionName
  file: drifter.js
  lines: 274-277
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L274-277
  hash: c9bbec4787e5
  excuse: 'Unused: nothing in the package calls it.'

- function: getEnumDefinition
  file: drifter.js
  lines: 216-225
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L216-225
  hash: 79bb24810adc
  go:
    - internal/engine/postgres/schema/catalog.go list

- function: getSchemaColumns
  file: drifter.js
  lines: 231-244
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L231-244
  hash: 470eb6138bd9
  go:
    - internal/engine/postgres/schema/catalog.go list

- function: getSchemaConstraints
  file: drifter.js
  lines: 264-272
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L264-272
  hash: 333ea7f2cb10
  go:
    - internal/engine/postgres/schema/catalog.go list

- function: getSchemaFunctions
  file: drifter.js
  lines: 205-212
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L205-212
  hash: 438280d5977e
  go:
    - internal/engine/postgres/schema/catalog.go list

- function: getSchemaIndexes
  file: drifter.js
  lines: 190-200
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L190-200
  hash: ad3c8c434ed3
  go:
    - internal/engine/postgres/schema/catalog.go list

- function: getSchemaTables
  file: drifter.js
  lines: 251-259
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L251-259
  hash: 56139de4b693
  go:
    - internal/engine/postgres/schema/catalog.go list

- function: indexInclude
  file: drifter.js
  lines: 70-73
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L70-73
  hash: a1ffa64ccc0e
  excuse: 'Unused: nothing in the package calls it.'

- function: indexIncludeRaw
  file: drifter.js
  lines: 75-78
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L75-78
  hash: 517526fe4d6e
  go:
    - internal/engine/postgres/schema/catalog.go readIndex

- function: indexKeys
  file: drifter.js
  lines: 36-39
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L36-39
  hash: f97e92a7b005
  excuse: 'Unused: nothing in the package calls it.'

- function: indexKeysRaw
  file: drifter.js
  lines: 111-114
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L111-114
  hash: 5022e445fa9c
  go:
    - internal/engine/postgres/schema/catalog.go readIndex

- function: indexPredicate
  file: drifter.js
  lines: 103-105
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L103-105
  hash: c383eb460d0b
  excuse: 'Unused: nothing in the package calls it.'

- function: indexPredicateRaw
  file: drifter.js
  lines: 115-117
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L115-117
  hash: 4b470853c24e
  go:
    - internal/engine/postgres/schema/catalog.go readIndex

- function: normalizeConstraintDef
  file: drifter.js
  lines: 183-185
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L183-185
  hash: 808cc91f8556
  excuse: It evens out two spellings of one definition. liteboss has the server print both sides, so they are spelled alike.

- function: normalizeDefault
  file: drifter.js
  lines: 178-180
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L178-180
  hash: daed0190c581
  excuse: It evens out two spellings of one definition. liteboss has the server print both sides, so they are spelled alike.

- function: normalizeFunctionBody
  file: drifter.js
  lines: 172-174
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L172-174
  hash: 6a5a8bac1578
  with: computeFunctionDrift

- function: normalizeIncludeList
  file: drifter.js
  lines: 67-69
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L67-69
  hash: e39aefe18823
  excuse: It evens out two spellings of one definition. liteboss has the server print both sides, so they are spelled alike.

- function: normalizeKeyList
  file: drifter.js
  lines: 29-35
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L29-35
  hash: bbc68b4e6fd6
  excuse: It evens out two spellings of one definition. liteboss has the server print both sides, so they are spelled alike.

- function: normalizePredicate
  file: drifter.js
  lines: 95-102
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L95-102
  hash: 6c98de09db6a
  excuse: It evens out two spellings of one definition. liteboss has the server print both sides, so they are spelled alike.

- function: outerParensWrapWhole
  file: drifter.js
  lines: 120-131
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L120-131
  hash: 116364eb49f5
  with: stripOuterParens

- function: stripOuterParens
  file: drifter.js
  lines: 134-140
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L134-140
  hash: f9e6f3067bb4
  with: indexPredicateRaw

- function: top-level
  file: drifter.js
  lines: 1-1
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/drifter.js#L1-1
  hash: dae60f66e817
  excuse: It holds only imports and exports.
