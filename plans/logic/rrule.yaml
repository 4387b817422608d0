- function: EPOCH_DTSTART
  file: rrule.js
  lines: 17-17
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L17-17
  hash: 4f1673cdede6
  with: toIcs

- function: PART_OPTIONS
  file: rrule.js
  lines: 33-50
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L33-50
  hash: 38e4464e18f1
  with: assertParts

- function: PROPERTIES
  file: rrule.js
  lines: 23-23
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L23-23
  hash: c2f0e0389d95
  with: toIcs

- function: PROPERTY
  file: rrule.js
  lines: 52-52
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L52-52
  hash: a38860c4eeeb
  with: toIcs

- function: RRULE_SHAPE
  file: rrule.js
  lines: 63-63
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L63-63
  hash: 374e67abfd06
  with: isRrule

- function: STEP_GROWTH
  file: rrule.js
  lines: 291-291
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L291-291
  hash: d523f1123aa9
  excuse: It tunes a search that gives the same answer with any step. Ours has steps of its own.

- function: STEP_SECONDS
  file: rrule.js
  lines: 290-290
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L290-290
  hash: 124808763b6a
  excuse: It tunes a search that gives the same answer with any step. Ours has steps of its own.

- function: assertDates
  file: rrule.js
  lines: 162-173
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L162-173
  hash: 8a872c975270
  go:
    - internal/pgcompat/recurrence/ical/entry.go checkDates

- function: assertParts
  file: rrule.js
  lines: 134-152
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L134-152
  hash: a8a579780b50
  go:
    - internal/pgcompat/recurrence/ical/entry.go checkParts

- function: assertRrule
  file: rrule.js
  lines: 359-368
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L359-368
  hash: 85017522bffc
  go:
    - internal/pgcompat/recurrence/ical/parse.go Parse

- function: assertRruleSends
  file: rrule.js
  lines: 382-384
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L382-384
  hash: fc9deb99ca9e
  go:
    - internal/pgcompat/recurrence/rule.go Rule.CheckSends

- function: assertValues
  file: rrule.js
  lines: 184-204
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L184-204
  hash: c9c1c6b88952
  go:
    - internal/pgcompat/recurrence/ical/entry.go checkValues

- function: buildRule
  file: rrule.js
  lines: 205-211
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L205-211
  hash: eb755fee2715
  go:
    - internal/pgcompat/recurrence/ical/parse.go Parse

- function: isRrule
  file: rrule.js
  lines: 65-67
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L65-67
  hash: 6c0718be483c
  go:
    - internal/pgcompat/recurrence/rule.go IsRRule

- function: latestOccurrenceBefore
  file: rrule.js
  lines: 323-354
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L323-354
  hash: edd8a4a5d5a6
  go:
    - internal/pgcompat/recurrence/rule.go Rule.Latest

- function: nextOccurrence
  file: rrule.js
  lines: 232-235
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L232-235
  hash: 09a8a7827764
  go:
    - internal/pgcompat/recurrence/ical/schedule.go Schedule.First

- function: occurrencesInWindow
  file: rrule.js
  lines: 268-274
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L268-274
  hash: 8da5b84a2fa7
  go:
    - internal/pgcompat/recurrence/ical/schedule.go Schedule.First

- function: parseRule
  file: rrule.js
  lines: 221-223
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L221-223
  hash: 429427359f96
  go:
    - internal/pgcompat/recurrence/ical/parse.go Parse

- function: rruleWalker
  file: rrule.js
  lines: 246-257
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L246-257
  hash: 8d0e0db3613a
  go:
    - internal/pgcompat/recurrence/ical/schedule.go Schedule.Preview

- function: toDate
  file: rrule.js
  lines: 281-283
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L281-283
  hash: 6d34d7022f89
  excuse: It turns a Temporal value into a Date. Go has one type of time.

- function: toIcs
  file: rrule.js
  lines: 76-132
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L76-132
  hash: b4f70cb3e487
  go:
    - internal/pgcompat/recurrence/ical/entry.go readEntry

- function: top-level
  file: rrule.js
  lines: 1-3
  link: https://app.unpkg.com/pg-boss@12.40.0/files/dist/rrule.js#L1-3
  hash: 3168f628bed2
  excuse: It holds only imports and exports.
