- function: '#fetch'
  file: manager.js
  lines: 2133-2198
  hash: 5a4bc9a409bc

- function: '#giveBack'
  file: manager.js
  lines: 2203-2228
  hash: e54e28ac07d2

- function: '#rethrowInsertError'
  file: manager.js
  lines: 1106-1130
  hash: 250e81bd7066

- function: '#toJobPayload'
  file: manager.js
  lines: 1716-1739
  hash: f815917dd26d

- function: '#toUpdatePayload'
  file: manager.js
  lines: 1812-1831
  hash: 4a649f02ecf8

- function: assertDb
  file: manager.js
  lines: 3081-3089
  hash: fec38460d2ba

- function: createQueue
  file: manager.js
  lines: 2671-2685
  hash: a059326d3d1a

- function: drain
  file: manager.js
  lines: 1502-1532
  hash: b0ee70c41c6f

- function: getQueueCache
  file: manager.js
  lines: 1084-1096
  hash: a74f780f0760

- function: mapCompletionDataArg
  file: manager.js
  lines: 2250-2258
  hash: 47336bdf1180

- function: onCacheQueues
  file: manager.js
  lines: 1073-1083
  hash: d0b0a9b57580

- function: redrive
  file: manager.js
  lines: 2544-2574
  hash: 6d14024f297e

- function: rethrowWriteError
  file: manager.js
  lines: 173-179
  hash: "378510923529"

- function: updateQueue
  file: manager.js
  lines: 2726-2746
  hash: 8a319dfa76b6
