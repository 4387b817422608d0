- function: TestClock
  file: clock.js
  lines: 25-208
  hash: 14d473d890f7
