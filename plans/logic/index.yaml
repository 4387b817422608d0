- function: start
  file: index.js
  lines: 134-162
  hash: 9bbfd41e2c6f
