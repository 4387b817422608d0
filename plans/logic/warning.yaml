- function: emitAndPersistWarning
  file: warning.js
  lines: 7-12
  hash: 9d50839029b1
