- function: '#resolve'
  file: navigator.js
  lines: 111-146
  hash: 3952ad0b0e19

- function: Navigator
  file: navigator.js
  lines: 19-153
  hash: db537226df1c

- function: resolveNow
  file: navigator.js
  lines: 97-110
  hash: 5bbd7a5be527
