- function: JobSpy
  file: spy.js
  lines: 1-73
  hash: 5d3d46618c2c
