- function: addBins
  file: latency.js
  lines: 11-17
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/latency.js#L11-17
  hash: 57bf657d4f10
  go:
    - internal/run/stats/histogram.go AddBins
    - queue/stats.go AddBins

- function: percentile
  file: latency.js
  lines: 23-45
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/latency.js#L23-45
  hash: 12ef3e6f49b2
  go:
    - internal/attorney/stats.go Percent
    - internal/attorney/stats.go isPercent
    - internal/run/stats/histogram.go Percentile
    - queue/stats.go Percentile
    - queue/stats.go percentile

- function: top-level
  file: latency.js
  lines: 1-2
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/latency.js#L1-2
  hash: 13a5042bc033
  excuse: It holds only imports and exports.

- function: total
  file: latency.js
  lines: 3-5
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/latency.js#L3-5
  hash: af10512567ba
  with: percentile
