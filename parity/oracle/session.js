// One scenario's pg-boss instances, on one test clock. parity/subject.go is the twin of this file.
import { PgBoss, TestClock } from 'pg-boss'
import Nurse from '../../node_modules/pg-boss/dist/nurse.js'
import { Handlers } from './handler.js'

/**
 * @typedef {object} Call
 * @property {string} instance
 * @property {string} method
 * @property {unknown[]} args
 * @property {boolean} background
 * @property {boolean} noRows
 *
 * @typedef {{ ok: true, result: unknown } | { ok: false, error: object }} Reply
 */

const EVENTS = /** @type {const} */ (['error', 'warning', 'wip', 'flow', 'stopped'])

// Options that pg-boss takes only as a Date.
const DATE_OPTIONS = ['createdBefore', 'from', 'to']

// Upkeep of Postgres itself, which acts on wall time and on the server's statistics.
const NO_POSTGRES_UPKEEP = { reindex: false, monitorVacuum: false }

// A heartbeat reads its metrics from files, which the test clock does not wait for. So they are read once, here.
const VITALS = await new Nurse().check()
Nurse.prototype.check = async () => VITALS

/** @param {unknown} error */
export function describeError (error) {
  const { message, code } = /** @type {{ message: string, code?: string }} */ (error)
  return { message, code: code ?? null }
}

/** @param {unknown} options */
function reviveDates (options) {
  if (!options || typeof options !== 'object') return
  const fields = /** @type {Record<string, unknown>} */ (options)
  for (const name of DATE_OPTIONS) {
    const value = fields[name]
    if (typeof value === 'string' && /^\d{4}-.*Z$/.test(value)) fields[name] = new Date(value)
  }
}

export class Session {
  #database
  #clock
  /** @type {Map<string, PgBoss>} */
  #instances = new Map()
  /** @type {object[]} */
  #events = []
  #handlers = new Handlers((event, data) => this.#emit('', event, data))
  /** @type {import('./database.js').Transaction | undefined} */
  #transaction

  /**
   * @param {import('./database.js').Database} database
   * @param {string} start
   */
  constructor (database, start) {
    this.#database = database
    this.#clock = new TestClock(start)
    // The clock does not wait for what a handler does in its transaction, unless it is told of it.
    const attach = this.#clock.attach.bind(this.#clock)
    this.#clock.attach = target => attach({ ...target, idle: async () => await this.#handlers.idle() || await target.idle?.() === true })
    // A worker takes the wall time of its turn off its next wait, even on a test clock.
    Date.now = () => Date.parse(start)
    // The registrar dates its process by this. It is 0 in the other side's synctest bubble.
    process.uptime = () => 0
  }

  /**
   * Makes a call, and waits until pg-boss is at rest.
   * @param {Call} call
   */
  async run (call) {
    if (call.method !== 'new' && !this.#instances.has(call.instance)) throw new Error(`no instance "${call.instance}"`)
    const pending = this.#reply(call)
    let reply = null
    if (call.background) {
      pending.then(late => this.#emit(call.instance, 'returned', { method: call.method, reply: late }))
    } else {
      reply = await pending
    }
    await this.#clock.tick(0)
    const noRows = call.noRows || this.#transaction || this.#handlers.inTransaction
    return { reply, events: this.#events.splice(0), rows: noRows ? null : await this.#database.rows() }
  }

  async close () {
    await this.#transaction?.rollback()
    this.#handlers.release()
    for (const boss of this.#instances.values()) await boss.stop({ graceful: false })
  }

  /**
   * @param {string} instance
   * @param {string} event
   * @param {unknown} data
   */
  #emit (instance, event, data) {
    this.#events.push({ at: new Date(this.#clock.now()), instance: instance || undefined, event, data: data ?? null })
  }

  /**
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  async #reply (call) {
    try {
      const result = await this.#invoke(call)
      return { ok: true, result: result instanceof PgBoss ? null : result ?? null }
    } catch (error) {
      return { ok: false, error: describeError(error) }
    }
  }

  /**
   * @param {Call} call
   * @returns {Promise<unknown>}
   */
  async #invoke ({ instance, method, args }) {
    switch (method) {
      case 'clock.tick': return this.#clock.tick(Number(args[0]))
      case 'clock.setTime': return this.#clock.setTime(String(args[0]))
      case 'db.postpone': return this.#database.postpone(args)
      case 'db.crash': return this.#database.crash(args)
      case 'db.run': return this.#database.run(String(args[0])).then(() => null)
      case 'release': return this.#handlers.release()
      case 'new': return this.#construct(instance, /** @type {object} */ (args[0]))
    }
    const boss = /** @type {PgBoss} */ (this.#instances.get(instance))
    if (method === 'work') {
      const [name, options = {}, script = {}] =
        /** @type {[string, import('pg-boss').WorkOptions?, import('./handler.js').Script?]} */ (args)
      args = [name, options, this.#handlers.create(boss, script, options.perJobResults === true)]
    }
    reviveDates(args.at(-1))
    return this.#withDb(args, () => Reflect.apply(Reflect.get(boss, method), boss, args))
  }

  /**
   * Makes a call, in a transaction if it has the option db, which says how that ends, or that it stays open.
   * @param {unknown[]} args
   * @param {() => unknown} call
   */
  async #withDb (args, call) {
    const last = /** @type {{ db?: unknown, options?: { db?: unknown } } | undefined} */ (args.findLast(arg => typeof arg === 'object'))
    const options = last?.options ?? last
    const ending = options?.db
    if (!options || (ending !== 'commit' && ending !== 'rollback' && ending !== 'open')) return call()
    const transaction = this.#transaction ?? await this.#database.begin()
    this.#transaction = ending === 'open' ? transaction : undefined
    options.db = transaction.db
    try {
      return await call()
    } finally {
      if (ending !== 'open') await transaction[ending]()
    }
  }

  /**
   * @param {string} instance
   * @param {object} config
   */
  async #construct (instance, config) {
    await this.#instances.get(instance)?.stop({ graceful: false })
    const boss = new PgBoss({ ...config, ...NO_POSTGRES_UPKEEP, ...this.#database.options(), clock: this.#clock })
    for (const event of EVENTS) {
      boss.on(event, (/** @type {unknown} */ data) => {
        this.#emit(instance, event, event === 'error' ? describeError(data) : data)
      })
    }
    this.#instances.set(instance, boss)
  }
}
