- function: top-level
  file: types.js
  lines: 1-1
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/types.js#L1-1
  hash: 146437bccc1e
  excuse: It holds no code.
