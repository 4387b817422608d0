- function: listen
  file: db.js
  lines: 165-297
  hash: fbe3e3f9fc0e
