- function: TestClock
  file: clock.js
  lines: 25-208
  hash: 14d473d890f7

- function: setTime
  file: clock.js
  lines: 64-81
  hash: 5b2f2f6e12e3

- function: tick
  file: clock.js
  lines: 88-122
  hash: efdd33d6a49c
