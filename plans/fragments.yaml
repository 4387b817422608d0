- function: advisoryLockKey
  file: plans.js
  lines: 4784-4786
  hash: d36142694a41
  excuse: A fragment. It wraps statements in a transaction or an advisory lock.

- function: attemptPairs
  file: plans.js
  lines: 2684-2686
  hash: 6bccb1adb59b
  excuse: A fragment. It builds the parameter that fences by attempt.

- function: create
  file: plans.js
  lines: 146-189
  hash: ceda87ba9761
  excuse: A fragment. It joins the statements that schema.yaml cites one by one.

- function: deltaResetMax
  file: plans.js
  lines: 4161-4163
  hash: 98a922b479fd
  excuse: A fragment. It gives an interval to cacheQueueStats.

- function: locked
  file: plans.js
  lines: 4777-4780
  hash: 4b6ebb6551d2
  excuse: A fragment. It wraps statements in a transaction or an advisory lock.

- function: notifyChannelSql
  file: plans.js
  lines: 1194-1196
  hash: 2df4a365e74e
  excuse: A fragment. It names the NOTIFY channel.

- function: serializeArrayParam
  file: plans.js
  lines: 4759-4762
  hash: d55d7ee85794
  excuse: A fragment. It quotes a value into SQL, and our queries bind theirs.

- function: serializeJsonParam
  file: plans.js
  lines: 4764-4766
  hash: 54be84b6728f
  excuse: A fragment. It quotes a value into SQL, and our queries bind theirs.

- function: transaction
  file: plans.js
  lines: 4767-4776
  hash: 2722cb868f9c
  excuse: A fragment. It wraps statements in a transaction or an advisory lock.
