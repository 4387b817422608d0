- function: addBins
  file: latency.js
  lines: 11-17
  hash: 1fb41a68f8dc

- function: percentile
  file: latency.js
  lines: 23-45
  hash: 96b881bb7e3a
