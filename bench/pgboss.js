// Runs one order of the benchmark on pg-boss, as workload/ does in Go.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { PgBoss } from 'pg-boss'

/** @type {{ Workload: string, URL: string, Schema: string, Notify: boolean, Jobs: number, Milliseconds: number }} */
const order = JSON.parse(process.argv[2])
const BATCH = 1000

/** @typedef {{ sentAt: number, padding: string }} Payload */
/** @typedef {Record<string, number>} Result */

const microseconds = () => Math.round((performance.timeOrigin + performance.now()) * 1000)
const payload = () => ({ sentAt: microseconds(), padding: 'x'.repeat(60) })
const send = () => boss.send('q', payload())

/** @param {number[]} values */
const median = values => values.sort((a, b) => a - b)[values.length >> 1]

/** @param {string} name @param {import('pg-boss').JobInsert} [job] */
const insert = (name, job) => boss.insert(name, Array(BATCH).fill({ ...job, data: payload() }))

/** @param {number} count @param {() => Promise<unknown>} call */
async function repeat (count, call) {
  for (let i = 0; i < count; i++) await call()
}

async function ready () {
  console.log('ready')
  await once(process.stdin, 'data')
}

/** @param {number} callers @param {number} jobsPerCall @param {() => Promise<unknown>} call */
async function rate (callers, jobsPerCall, call) {
  await repeat(1100, send)
  let jobs = 0
  const began = performance.now()
  await Promise.all(Array.from({ length: callers }, async () => {
    while (performance.now() - began < order.Milliseconds) {
      await call()
      jobs += jobsPerCall
    }
  }))
  return { rate: jobs / (performance.now() - began) * 1000 }
}

/**
 * Resolves when the order's jobs have their completion committed.
 * @param {import('pg-boss').WorkOptions} options @param {(data: Payload) => void} handle @param {() => Promise<unknown>} [feed]
 */
async function work (options, handle, feed) {
  let handled = 0
  const all = new EventTarget()
  const finished = once(all, 'handled')
  await boss.work('q', options, async (/** @type {import('pg-boss').Job<Payload>[]} */ jobs) => {
    jobs.forEach(job => handle(job.data))
    if ((handled += jobs.length) === order.Jobs) all.dispatchEvent(new Event('handled'))
  })
  await Promise.all([feed?.(), finished])
  await boss.offWork('q', { wait: true })
}

async function batches () {
  await repeat(order.Jobs / BATCH, () => insert('q'))
  let began = 0
  await work({ batchSize: BATCH, localConcurrency: 4, burstWhenBatchFull: true }, () => { began ||= performance.now() })
  return { rate: order.Jobs / (performance.now() - began) * 1000 }
}

const trickle = () => repeat(order.Jobs, () => sleep(20 + Math.random() * 30).then(send))

/** @param {() => Promise<unknown>} feed */
async function listen (feed) {
  /** @type {number[]} */
  const latencies = []
  await work({ batchSize: 10 }, data => latencies.push((microseconds() - data.sentAt) / 1000), feed)
  return { ms: median(latencies) }
}

/** @param {string} policy */
async function behind (policy) {
  const byGroup = policy === 'standard'
  const options = byGroup ? { groupConcurrency: 1 } : {}
  /** @param {string} key */
  const jobOf = key => ({ retryLimit: 0, ...(byGroup ? { group: { id: key } } : { singletonKey: key }) })
  await boss.createQueue('crowded', { policy })
  await repeat(order.Jobs / BATCH, () => insert('crowded', jobOf('busy')))
  for (let i = 0; i < 30; i++) await boss.insert('crowded', [jobOf(String(i))])
  // As autovacuum would have by the time that such a backlog had built up.
  await boss.getDb().executeSql(`VACUUM ANALYZE ${order.Schema}.job_common`)

  const [head] = await boss.fetch('crowded', options)
  if (policy === 'key_strict_fifo') await boss.fail('crowded', head.id)
  /** @type {number[]} */
  const times = []
  await repeat(15, async () => {
    const began = performance.now()
    if ((await boss.fetch('crowded', options)).length !== 1) throw new Error('a fetch found no job')
    times.push(performance.now() - began)
  })
  return { ms: median(times) }
}

/** @type {Record<string, () => Promise<Result>>} */
const workloads = {
  install: async () => ({}),
  'one-sender': () => rate(1, 1, send),
  senders: () => rate(64, 1, send),
  insert: () => rate(1, BATCH, () => insert('q')),
  batches,
  latency: () => listen(trickle),
  listen: () => listen(ready),
  trickle: () => ready().then(trickle).then(() => ({})),
  'behind-key': () => behind('singleton'),
  'behind-fifo': () => behind('key_strict_fifo'),
  'behind-group': () => behind('standard')
}

const boss = new PgBoss({ connectionString: order.URL, schema: order.Schema, useListenNotify: order.Notify })
await boss.start()
await boss.createQueue('q', { notify: order.Notify })
console.log(JSON.stringify(await workloads[order.Workload]()))
await boss.stop()
process.stdin.destroy()
