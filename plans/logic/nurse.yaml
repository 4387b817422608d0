- function: check
  file: nurse.js
  lines: 209-270
  hash: a8699e978a77
