- function: assertNoSchemaCaseVariant
  file: contractor.js
  lines: 103-128
  hash: f94b6c33fb17

- function: check
  file: contractor.js
  lines: 255-264
  hash: b06f52f6759a

- function: create
  file: contractor.js
  lines: 265-273
  hash: 114e410834c9

- function: detectDrift
  file: contractor.js
  lines: 132-232
  hash: 148dcc489c73

- function: isInstalled
  file: contractor.js
  lines: 79-82
  hash: 7100273b7c93

- function: schemaVersion
  file: contractor.js
  lines: 75-78
  hash: 5d761896aa70

- function: start
  file: contractor.js
  lines: 83-95
  hash: 84970a19c702
