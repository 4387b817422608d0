// The oracle: real pg-boss, driven by one JSON call a line on stdin. Each call gets one line on
// stdout with what pg-boss returned, emitted and stored. parity/oracle.go is the other end.
import { createInterface } from 'node:readline'
import { openPglite, openServer } from './database.js'
import { describeError, Session } from './session.js'

// A scenario that leaves pg-boss waiting must fail, not hang.
const ANSWER_TIMEOUT_MS = 60_000

const server = process.env.PARITY_ORACLE_URL
const database = await (server ? openServer(server) : openPglite())

/** @type {Session | undefined} */
let session

/**
 * @param {import('./session.js').Call} call
 * @returns {Promise<object>}
 */
async function answer (call) {
  if (call.method === 'session.begin') {
    await session?.close()
    await database.clear()
    session = new Session(database, String(call.args[0]))
    return {}
  }
  if (!session) throw new Error('the first call must be session.begin')
  return session.run(call)
}

for await (const line of createInterface({ input: process.stdin })) {
  const watchdog = setTimeout(() => { throw new Error(`pg-boss did not answer ${line}`) }, ANSWER_TIMEOUT_MS)
  const outcome = await answer(JSON.parse(line))
  clearTimeout(watchdog)
  console.log(JSON.stringify(outcome, (_, value) => value instanceof Error ? describeError(value) : value))
}
await session?.close()
await database.close()
