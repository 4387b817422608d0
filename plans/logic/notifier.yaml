- function: start
  file: notifier.js
  lines: 32-72
  hash: 53c02606bb1e
