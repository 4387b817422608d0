- function: check
  file: contractor.js
  lines: 255-264
  hash: b06f52f6759a

- function: start
  file: contractor.js
  lines: 83-95
  hash: 84970a19c702
