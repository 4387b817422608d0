- function: '#executeQuery'
  file: boss.js
  lines: 184-197
  hash: caf0770eda4a

- function: '#expiryBatch'
  file: boss.js
  lines: 457-460
  hash: a6b66071d01d

- function: '#maintain'
  file: boss.js
  lines: 461-488
  hash: 67439c5dadab

- function: '#maintainInstances'
  file: boss.js
  lines: 235-243
  hash: 9e414d4d8a3c

- function: '#maintainQueue'
  file: boss.js
  lines: 491-526
  hash: 70406ad45542

- function: '#maintainQueueStats'
  file: boss.js
  lines: 248-260
  hash: ea6c4835ec2f

- function: '#maintainWarnings'
  file: boss.js
  lines: 225-231
  hash: 6bfa70ee0ce2

- function: '#monitor'
  file: boss.js
  lines: 335-423
  hash: 1a1684648d3b

- function: '#repeatWhileFull'
  file: boss.js
  lines: 450-455
  hash: b532e21b6191

- function: '#supervisePass'
  file: boss.js
  lines: 280-334
  hash: 81c3377a6766

- function: '#walk'
  file: boss.js
  lines: 532-548
  hash: f734afdd366e

- function: '#warnPaused'
  file: boss.js
  lines: 427-447
  hash: e05b2e4e5bec

- function: Boss
  file: boss.js
  lines: 98-1020
  hash: e2827b95e055

- function: supervise
  file: boss.js
  lines: 264-277
  hash: aabcdff6d9f5
