- function: assertDates
  file: rrule.js
  lines: 162-173
  hash: e80a7a2ae5cb

- function: assertParts
  file: rrule.js
  lines: 134-152
  hash: d1cea891cf39

- function: assertRrule
  file: rrule.js
  lines: 359-368
  hash: 16616a0d2e86

- function: assertRruleSends
  file: rrule.js
  lines: 382-384
  hash: 9c60a98a4c65

- function: assertValues
  file: rrule.js
  lines: 184-204
  hash: 0f01fe408b14

- function: isRrule
  file: rrule.js
  lines: 65-67
  hash: ee7834b64999

- function: rruleWalker
  file: rrule.js
  lines: 246-257
  hash: 8b56790752e4

- function: toIcs
  file: rrule.js
  lines: 76-132
  hash: 818ad391e5a0
