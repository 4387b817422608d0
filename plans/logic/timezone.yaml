- function: assertTimezone
  file: timezone.js
  lines: 18-34
  hash: edae2d8f609b
