// Real pg-boss on a server, with its constructor's options as the one argument. It answers one JSON call a line, as
// `liteboss call` does, and stops at the end of its input. sides_test.go is the other end.
import { createInterface } from 'node:readline'
import { PgBoss } from 'pg-boss'

/** @typedef {{ refuse?: boolean } | null} Data */

const boss = new PgBoss(JSON.parse(process.argv[2]))

/** @type {Record<string, { id: string, data: Data, retryCount: number }[]>} */
const claims = {}

/** @type {string[]} */
const troubles = []
boss.on('error', error => troubles.push(error.message))

const own = {
  /**
   * @param {string} name
   * @param {import('pg-boss').WorkOptions} options
   */
  work: (name, options) => boss.work(name, options, async jobs => {
    const taken = jobs.map(({ id, data, retryCount }) => ({ id, data: /** @type {Data} */ (data), retryCount }))
    ;(claims[name] ??= []).push(...taken)
    if (taken.some(job => job.data?.refuse)) throw new Error('refused by pg-boss')
    return { by: 'pg-boss' }
  }),
  /** @param {string} name */
  claims: name => claims[name] ?? [],
  troubles: () => troubles
}

await boss.start()
for await (const line of createInterface({ input: process.stdin })) {
  const { method, args } = JSON.parse(line)
  const target = method in own ? own : boss
  try {
    console.log(JSON.stringify({ ok: true, result: await Reflect.get(target, method).apply(target, args ?? []) ?? null }))
  } catch (error) {
    console.log(JSON.stringify({ ok: false, error: { message: String(error) } }))
  }
}
await boss.stop()
