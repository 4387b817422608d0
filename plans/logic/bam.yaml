- function: '#end'
  file: bam.js
  lines: 66-88
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L66-88
  hash: b00db13cce29
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#execute'
  file: bam.js
  lines: 90-124
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L90-124
  hash: 77bb57d0f682
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#getNextCommand'
  file: bam.js
  lines: 311-322
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L311-322
  hash: 63f9230c084b
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#markCompleted'
  file: bam.js
  lines: 327-330
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L327-330
  hash: c0b4f48b8069
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#markFailed'
  file: bam.js
  lines: 331-334
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L331-334
  hash: 58b7a0ffa307
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#notStarted'
  file: bam.js
  lines: 125-130
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L125-130
  hash: 2ad78ce2cba9
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#onPoll'
  file: bam.js
  lines: 131-157
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L131-157
  hash: 2b21736737cb
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#processCommands'
  file: bam.js
  lines: 161-166
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L161-166
  hash: 071fae7971ba
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#processNextCommand'
  file: bam.js
  lines: 168-310
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L168-310
  hash: b7642392a012
  excuse: 'Left out: liteboss runs no background migrations.'

- function: '#releaseCommand'
  file: bam.js
  lines: 323-326
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L323-326
  hash: 30c087409214
  excuse: 'Left out: liteboss runs no background migrations.'

- function: Bam
  file: bam.js
  lines: 16-335
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L16-335
  hash: f608676c83a9
  excuse: 'Left out: liteboss runs no background migrations.'

- function: CANCEL_RETRY_MS
  file: bam.js
  lines: 15-15
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L15-15
  hash: 129011d14478
  excuse: 'Left out: liteboss runs no background migrations.'

- function: constructor
  file: bam.js
  lines: 24-30
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L24-30
  hash: 4e88fd8d73d6
  excuse: 'Left out: liteboss runs no background migrations.'

- function: events
  file: bam.js
  lines: 8-11
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L8-11
  hash: 7e2bc2a5e814
  excuse: 'Left out: liteboss runs no background migrations.'

- function: start
  file: bam.js
  lines: 34-41
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L34-41
  hash: 2cc72be9217f
  excuse: 'Left out: liteboss runs no background migrations.'

- function: stop
  file: bam.js
  lines: 45-65
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L45-65
  hash: 1ecb01694669
  excuse: 'Left out: liteboss runs no background migrations.'

- function: top-level
  file: bam.js
  lines: 1-336
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L1-336
  hash: 8af1ce8fe508
  excuse: 'Left out: liteboss runs no background migrations.'

- function: working
  file: bam.js
  lines: 31-33
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/bam.js#L31-33
  hash: 3854fdb5ad23
  excuse: 'Left out: liteboss runs no background migrations.'
