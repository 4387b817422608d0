- function: normalizeSchemaName
  file: tools.js
  lines: 117-119
  hash: 037f50d8b629

- function: resolveSchemaName
  file: tools.js
  lines: 99-101
  hash: ece5d22bd6f7
