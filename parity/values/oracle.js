// Answers questions about start times and JSON with real pg-boss over PGlite.
// It reads one question a line on stdin, and writes one answer a line on stdout.
import { createInterface } from 'node:readline'
import { PGlite } from '@electric-sql/pglite'
import { PgBoss, TestClock, fromPglite } from 'pg-boss'

/**
 * @typedef {object} Question
 * @property {string} [now] with startAfter: when the job is sent
 * @property {string} [startAfter]
 * @property {string} [data] JSON text
 * @property {string} [filter] JSON text: does findJobs match data with it?
 * @property {string} [other] JSON text: is it equal to data?
 * @property {string} [bytes] base64 of JSON text that may not be UTF-8
 */

const QUEUE = 'values'

// pg-boss stringifies its arguments, which would lose duplicate keys and long numbers. So it is
// given this marker, and the text under test replaces the marker on the way to the database.
const MARKER = '<JSON text>'
let markedText = ''

const pglite = new PGlite()
const adapter = fromPglite(pglite)
const clock = new TestClock()
const boss = new PgBoss({
  backend: 'pglite',
  clock,
  supervise: false,
  schedule: false,
  db: { ...adapter, executeSql: (sql, values) => adapter.executeSql(sql, values?.map(replaceMarker)) }
})

/** @param {unknown} value */
function replaceMarker (value) {
  return typeof value === 'string' ? value.replace(JSON.stringify(MARKER), () => markedText) : value
}

/** @param {string} text */
function marked (text) {
  markedText = text
  return /** @type {object} */ (/** @type {unknown} */ (MARKER))
}

/**
 * @param {string} sql yields one row with the column `answer`
 * @param {string[]} values
 */
async function select (sql, ...values) {
  const { rows } = await pglite.query(sql, values)
  return /** @type {{ answer: string | boolean }} */ (rows[0]).answer
}

/** @param {string} expression of the one job's columns */
function takeJob (expression) {
  return select(`DELETE FROM pgboss.job RETURNING ${expression} AS answer`)
}

/**
 * Whether pg-boss can carry a text as data. It has no way to send malformed JSON, and stores null as no data.
 * Such a text goes straight to the casts that pg-boss uses.
 * @param {string} text
 */
function isSendable (text) {
  try {
    return JSON.parse(text) !== null
  } catch {
    return false
  }
}

/** @param {Question} question */
async function answer ({ now, startAfter, data = '', filter, other, bytes }) {
  if (now !== undefined) {
    if (clock.now() !== Date.parse(now)) await clock.setTime(now)
    await boss.send(QUEUE, null, { startAfter, retentionSeconds: 1 })
    return takeJob('round(extract(epoch FROM start_after) * 1000000)::text')
  }
  if (bytes !== undefined) return select("SELECT convert_from(decode($1, 'base64'), 'UTF8')::json::jsonb::text AS answer", bytes)
  if (other !== undefined) return select('SELECT $1::text::jsonb = $2::text::jsonb AS answer', data, other)
  if (!isSendable(data)) {
    return filter === undefined
      ? select('SELECT $1::text::json::jsonb::text AS answer', data)
      : select('SELECT $1::text::jsonb @> $2::text::jsonb AS answer', data, filter)
  }
  await boss.send(QUEUE, marked(data))
  if (filter === undefined) return takeJob('data::text')
  try {
    return (await boss.findJobs(QUEUE, { data: marked(filter) })).length === 1
  } finally {
    await takeJob('true')
  }
}

await pglite.exec("SET TimeZone = 'UTC'")
await boss.start()
await boss.createQueue(QUEUE)

let asked = 0
for await (const line of createInterface({ input: process.stdin })) {
  const reply = await answer(JSON.parse(line)).then(
    want => ({ want }),
    ({ code, message }) => ({ error: { code, message } })
  )
  console.log(JSON.stringify(reply))
  // PGlite has no autovacuum, and dead rows would slow every later question.
  if (++asked % 500 === 0) await pglite.exec('VACUUM pgboss.job')
}

await boss.stop({ graceful: false })
await pglite.close()
