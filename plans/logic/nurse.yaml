- function: '#throttled'
  file: nurse.js
  lines: 273-285
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L273-285
  hash: f329aac55463
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: LOOP_RESOLUTION_MS
  file: nurse.js
  lines: 16-16
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L16-16
  hash: f71863924357
  excuse: It keeps a watch on Node's event loop. Go's runtime measures its scheduler unasked.

- function: Nurse
  file: nurse.js
  lines: 178-286
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L178-286
  hash: a4a5e03f485d
  excuse: It keeps a watch on Node's event loop. Go's runtime measures its scheduler unasked.

- function: V1_UNLIMITED
  file: nurse.js
  lines: 18-18
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L18-18
  hash: 58f5a67df84c
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: allowedCpus
  file: nurse.js
  lines: 171-176
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L171-176
  hash: de2e967cd0b0
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: check
  file: nurse.js
  lines: 209-270
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L209-270
  hash: 8e87857ec639
  excuse: The figures are those of Go's runtime, as docs/differences.md says.
  go:
    - internal/run/registrar/nurse.go millisecondsAt
    - internal/run/registrar/nurse.go nurse.check

- function: constructor
  file: nurse.js
  lines: 186-188
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L186-188
  hash: 1662bc089ae2
  excuse: It keeps a watch on Node's event loop. Go's runtime measures its scheduler unasked.

- function: countCpuList
  file: nurse.js
  lines: 161-170
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L161-170
  hash: 96b082a71106
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: cpuQuota
  file: nurse.js
  lines: 112-133
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L112-133
  hash: a28dc65641d7
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: findCgroup
  file: nurse.js
  lines: 52-96
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L52-96
  hash: b11ffd7fc447
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: hierarchy
  file: nurse.js
  lines: 38-50
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L38-50
  hash: 1b1513742095
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: memoryLimit
  file: nurse.js
  lines: 135-150
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L135-150
  hash: 45272c1e1054
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: parseMountInfo
  file: nurse.js
  lines: 21-34
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L21-34
  hash: dfba6af6b7a8
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: read
  file: nurse.js
  lines: 97-104
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L97-104
  hash: e9a75e70301b
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: round
  file: nurse.js
  lines: 177-177
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L177-177
  hash: 60a16a6774f4
  with: check

- function: start
  file: nurse.js
  lines: 189-202
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L189-202
  hash: 0b0b23cd5689
  excuse: It keeps a watch on Node's event loop. Go's runtime measures its scheduler unasked.

- function: statField
  file: nurse.js
  lines: 105-110
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L105-110
  hash: 7f925427ff69
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: stop
  file: nurse.js
  lines: 203-206
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L203-206
  hash: 0e83bb6a907a
  excuse: It keeps a watch on Node's event loop. Go's runtime measures its scheduler unasked.

- function: top-level
  file: nurse.js
  lines: 1-287
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L1-287
  hash: 9cf20785c9c8
  excuse: It holds only imports and exports.

- function: unescape
  file: nurse.js
  lines: 20-20
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L20-20
  hash: 1eebed2048d2
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.

- function: workingSet
  file: nurse.js
  lines: 153-159
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/nurse.js#L153-159
  hash: 49a9d49f60ed
  excuse: It reads the container's limits. An instance reports what Go's runtime knows, as docs/differences.md says.
