- function: deleteOldWarnings
  file: plans.js
  does: Deletes the warnings that are past their retention.
  lines: 1946-1951
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1946-1951
  hash: 3afd10d0e009
  queries: [DeleteOldWarnings]
  variants:
    - {sql: b0faf55ac2d5}

- function: getWarnings
  file: plans.js
  does: Lists a page of the stored warnings, newest first.
  lines: 1920-1935
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1920-1935
  hash: b4a88a970532
  queries: [GetWarnings]
  variants:
    - {args: {after: true}, sql: 1b42ecda0940}

- function: getWarningsCount
  file: plans.js
  does: Counts the stored warnings.
  lines: 1939-1945
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1939-1945
  hash: 9382aa80522e
  excuse: 'Unused: nothing in the package calls it.'

- function: insertWarning
  file: plans.js
  does: Stores a warning.
  lines: 1912-1917
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1912-1917
  hash: 9fb7ca896961
  queries: [InsertWarning]
  variants:
    - {sql: 9ac0fbc713da}

- function: warningExists
  file: plans.js
  does: Tells whether a stored warning exists.
  lines: 1936-1938
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/plans.js#L1936-1938
  hash: 068e26438f0f
  queries: [WarningExists]
  variants:
    - {sql: 3f76b0c9f559}
