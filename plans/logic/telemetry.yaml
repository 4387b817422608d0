- function: '#baseAttributes'
  file: telemetry.js
  lines: 83-93
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L83-93
  hash: 9805dd4c84d2
  go:
    - internal/telemetry/operation.go Telemetry.begin
    - internal/telemetry/telemetry.go Telemetry.attributes

- function: '#extract'
  file: telemetry.js
  lines: 339-341
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L339-341
  hash: "850005296073"
  go:
    - internal/telemetry/telemetry.go Telemetry.sentIn

- function: '#extractSpanContext'
  file: telemetry.js
  lines: 342-347
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L342-347
  hash: 8a2ed54f54af
  go:
    - internal/telemetry/telemetry.go Telemetry.links

- function: '#getInstruments'
  file: telemetry.js
  lines: 97-134
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L97-134
  hash: 527e700eeeb4
  go:
    - internal/telemetry/instruments.go
    - internal/telemetry/telemetry.go

- function: '#links'
  file: telemetry.js
  lines: 330-338
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L330-338
  hash: 27a671934fd9
  go:
    - internal/telemetry/telemetry.go Telemetry.links

- function: '#observeQueues'
  file: telemetry.js
  lines: 135-147
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L135-147
  hash: 35b74ca8072a
  go:
    - internal/telemetry/telemetry.go Telemetry.observeQueues

- function: '#recordSend'
  file: telemetry.js
  lines: 207-212
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L207-212
  hash: 8cdd7807fba7
  go:
    - internal/telemetry/operation.go Operation.Sent

- function: ATTR
  file: telemetry.js
  lines: 7-19
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L7-19
  hash: 2a61f141b624
  with: metricAttributes

- function: DURATION_BUCKETS
  file: telemetry.js
  lines: 30-30
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L30-30
  hash: 06f806eb1d36
  with: '#getInstruments'

- function: INSTRUMENTATION_SCOPE
  file: telemetry.js
  lines: 28-28
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L28-28
  hash: 3377fb83c876
  with: constructor

- function: MESSAGING_SYSTEM
  file: telemetry.js
  lines: 27-27
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L27-27
  hash: aead14cf28aa
  with: '#baseAttributes'

- function: METRIC
  file: telemetry.js
  lines: 20-26
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L20-26
  hash: b3b831a39888
  with: '#getInstruments'

- function: Telemetry
  file: telemetry.js
  lines: 56-348
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L56-348
  hash: d4d529a8fe8c
  go:
    - internal/telemetry/telemetry.go Telemetry

- function: constructor
  file: telemetry.js
  lines: 68-77
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L68-77
  hash: eca3cac7595e
  go:
    - internal/telemetry/telemetry.go New
    - internal/telemetry/telemetry.go Telemetry.propagator

- function: consumed
  file: telemetry.js
  lines: 249-253
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L249-253
  hash: 76b8a53d7c2e
  go:
    - internal/telemetry/operation.go Telemetry.Process

- function: errorType
  file: telemetry.js
  lines: 31-35
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L31-35
  hash: ffae20878319
  go:
    - internal/telemetry/operation.go errorType
    - internal/telemetry/operation.go qualified
    - internal/telemetry/operation.go typeOf

- function: metricAttributes
  file: telemetry.js
  lines: 39-42
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L39-42
  hash: 91800f9be77a
  go:
    - internal/telemetry/operation.go Operation.end

- function: observeQueues
  file: telemetry.js
  lines: 149-154
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L149-154
  hash: a8774003e0af
  go:
    - internal/telemetry/telemetry.go Telemetry.Start

- function: process
  file: telemetry.js
  lines: 261-300
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L261-300
  hash: bbb1a8811a50
  go:
    - internal/telemetry/operation.go Operation.Processed
    - internal/telemetry/operation.go Telemetry.Process

- function: receive
  file: telemetry.js
  lines: 217-246
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L217-246
  hash: d7a5bad2cf19
  go:
    - internal/telemetry/operation.go Operation.Received
    - internal/telemetry/operation.go Telemetry.Receive

- function: recordError
  file: telemetry.js
  lines: 43-52
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L43-52
  hash: fd34a035d9a0
  go:
    - internal/telemetry/operation.go Operation.end

- function: refreshInstruments
  file: telemetry.js
  lines: 163-166
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L163-166
  hash: b69621bec63d
  go:
    - internal/telemetry/telemetry.go Telemetry.Refresh

- function: seconds
  file: telemetry.js
  lines: 53-55
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L53-55
  hash: 719683cc5170
  go:
    - internal/telemetry/operation.go Operation.end

- function: send
  file: telemetry.js
  lines: 173-206
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L173-206
  hash: 396e46759806
  go:
    - internal/telemetry/operation.go Operation.Sent
    - internal/telemetry/operation.go Telemetry.Send
    - internal/telemetry/operation.go identify
    - internal/telemetry/telemetry.go Telemetry.Stamp

- function: setDatabase
  file: telemetry.js
  lines: 80-82
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L80-82
  hash: 26090199275c
  go:
    - internal/telemetry/telemetry.go Telemetry.Start

- function: settle
  file: telemetry.js
  lines: 304-329
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L304-329
  hash: 171dabdb1139
  go:
    - internal/telemetry/operation.go Operation.Settled
    - internal/telemetry/operation.go Telemetry.Settle

- function: spanName
  file: telemetry.js
  lines: 36-38
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L36-38
  hash: 28f31e8fa936
  go:
    - internal/telemetry/operation.go Telemetry.begin

- function: top-level
  file: telemetry.js
  lines: 1-349
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L1-349
  hash: c1f2975175b3
  excuse: It holds only imports and exports.

- function: unobserveQueues
  file: telemetry.js
  lines: 155-160
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/telemetry.js#L155-160
  hash: cccfd1dca8ff
  go:
    - internal/telemetry/telemetry.go Telemetry.Stop
