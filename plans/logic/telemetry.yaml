- function: Telemetry
  file: telemetry.js
  lines: 56-348
  hash: 29ee51431519
