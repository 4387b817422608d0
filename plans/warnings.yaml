- function: deleteOldWarnings
  file: plans.js
  lines: 1946-1951
  hash: d821548ea366
  queries: [DeleteOldWarnings]
  variants:
    - {sql: b0faf55ac2d5}

- function: getWarnings
  file: plans.js
  lines: 1920-1935
  hash: 844969e33fa9
  queries: [GetWarnings]
  variants:
    - {args: {after: true}, sql: 1b42ecda0940}

- function: getWarningsCount
  file: plans.js
  lines: 1939-1945
  hash: 72fd577ae50c
  excuse: Unused. No method of pg-boss runs it.

- function: insertWarning
  file: plans.js
  lines: 1912-1917
  hash: 38af965ad92e
  queries: [InsertWarning]
  variants:
    - {sql: 9ac0fbc713da}

- function: warningExists
  file: plans.js
  lines: 1936-1938
  hash: 8e3ad733bb74
  queries: [WarningExists]
  variants:
    - {sql: 3f76b0c9f559}
