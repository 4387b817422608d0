- function: computeSchemaDrift
  file: drifter.js
  lines: 396-470
  hash: e1d27925512a
