- function: Worker
  file: worker.js
  lines: 8-155
  hash: 7337e6277aea

- function: toWipData
  file: worker.js
  lines: 138-154
  hash: f3e0264e162d
