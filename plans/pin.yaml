# The pg-boss that every citation here refers to. It must be the one in package-lock.json; `make cite` moves it.
version: 12.40.0
integrity: sha512-iGnTn4NFSkDiPy10HgtGxpbAHabb3acro5VnbIpzR0O/hgGre8x7r70aN90U8/j3RS/NkLk/aVY6r+SsB80xvg==
# The required arguments that a variant leaves out, by their names in plans.js.
# The audit reads 7777, and a string that starts with a colon, as a parameter.
samples:
  schema: pgboss
  table: job
  name: ':name'
  queues: [':name']
  days: 7777
  keep: 7777
  seconds: 7777
  version: 7777
