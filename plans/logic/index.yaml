- function: '#doStart'
  file: index.js
  lines: 200-238
  hash: 0a3d4e3fed47

- function: '#doStop'
  file: index.js
  lines: 300-364
  hash: d3f0bd48395b

- function: '#startAttempts'
  file: index.js
  lines: 167-199
  hash: 39d0d0516e40

- function: constructor
  file: index.js
  lines: 79-128
  hash: 0b5f416b6b43

- function: detectSchemaDrift
  file: index.js
  lines: 562-564
  hash: f88971f02762

- function: getBamStatus
  file: index.js
  lines: 586-590
  hash: ad5c5590de62

- function: getInstances
  file: index.js
  lines: 506-510
  hash: 7e09663efb48

- function: getSchedules
  file: index.js
  lines: 575-579
  hash: 55e35bfeb190

- function: getWarnings
  file: index.js
  lines: 607-620
  hash: 0a6684651b7a

- function: previewSchedule
  file: index.js
  lines: 583-585
  hash: 600467bce8c4

- function: resolveFlow
  file: index.js
  lines: 544-546
  hash: f73669954490

- function: schedule
  file: index.js
  lines: 569-571
  hash: b08d0566db8a

- function: start
  file: index.js
  lines: 134-162
  hash: 9bbfd41e2c6f

- function: stop
  file: index.js
  lines: 260-299
  hash: f3d0e1d827d6

- function: supervise
  file: index.js
  lines: 526-528
  hash: 20bc759ac403
