- function: '#beat'
  file: registrar.js
  lines: 141-161
  hash: d0998628168e

- function: '#countCrashRestarts'
  file: registrar.js
  lines: 119-132
  hash: d913eb26b7d4

- function: '#recordedConfig'
  file: registrar.js
  lines: 189-199
  hash: 6b976b280488

- function: '#register'
  file: registrar.js
  lines: 133-140
  hash: f36748b33bb0

- function: '#values'
  file: registrar.js
  lines: 163-187
  hash: 476ff3347573

- function: '#workers'
  file: registrar.js
  lines: 204-241
  hash: 8b4aa36d296e

- function: constructor
  file: registrar.js
  lines: 50-56
  hash: cd000e443457

- function: getInstances
  file: registrar.js
  lines: 92-116
  hash: e5c17bb13555

- function: start
  file: registrar.js
  lines: 58-71
  hash: 60ad9f2976e8

- function: stop
  file: registrar.js
  lines: 72-91
  hash: a4331a51cf6f
