// Scripted handlers. parity/handler.go is the twin of this file, and documents the script.

/**
 * @typedef {object} Script
 * @property {unknown} [returns]
 * @property {string} [throws]
 * @property {number} [until]
 * @property {string} [sends]
 * @property {Array<'complete' | 'fail' | 'cancel' | 'resume' | 'deleteJob'>} [settles]
 * @property {'listening' | 'deaf'} [holds]
 *
 * @typedef {import('pg-boss').Job<{ status?: string, output?: unknown } | null>} Job
 */

/**
 * @param {import('pg-boss').PgBoss} boss
 * @param {Script} script
 * @param {Job} job
 * @param {import('pg-boss').Db} [db]
 */
async function write (boss, script, job, db) {
  if (script.sends) await boss.send(script.sends, job.data, { db })
  for (const method of script.settles ?? []) {
    await (method === 'complete' || method === 'fail' ? boss[method](job.name, job.id, null, { db }) : boss[method](job.name, job.id, { db }))
  }
}

export class Handlers {
  #emit
  /** @type {Array<() => void>} */
  #held = []
  /** @type {Set<Promise<void>>} */
  #writing = new Set()
  #transactions = 0

  /** @param {(event: string, data: unknown) => void} emit */
  constructor (emit) {
    this.#emit = emit
  }

  /** Whether a transactional handler is holding. */
  get inTransaction () {
    return this.#transactions > 0
  }

  /** Waits for the handlers' writes, and tells whether there were any. */
  async idle () {
    return (await Promise.allSettled(this.#writing)).length > 0
  }

  /** Lets every handler that is holding go on. */
  release () {
    for (const resume of this.#held.splice(0)) resume()
  }

  /**
   * @param {import('pg-boss').PgBoss} boss
   * @param {Script} script
   * @param {boolean} perJobResults
   * @returns {(jobs: Job[], db?: import('pg-boss').Db) => Promise<unknown>}
   */
  create (boss, script, perJobResults) {
    return async (jobs, db) => {
      this.#emit('handled', jobs.map(({ signal, ...job }) => job))
      if (script.sends || script.settles) {
        const writing = write(boss, script, jobs[0], db)
        this.#writing.add(writing)
        await writing.finally(() => this.#writing.delete(writing))
      }
      if (script.holds) {
        if (db) this.#transactions++
        await this.#hold(jobs, script.holds === 'listening')
        if (db) this.#transactions--
      }
      if (script.throws && jobs.some(job => job.retryCount < (script.until ?? Infinity))) {
        throw new Error(script.throws)
      }
      if (!perJobResults) return script.returns
      return jobs
        .filter(job => job.data?.status)
        .map(job => ({ id: job.id, status: job.data?.status, output: job.data?.output }))
    }
  }

  /**
   * @param {Job[]} jobs
   * @param {boolean} listening
   */
  async #hold (jobs, listening) {
    const holding = new AbortController()
    await new Promise(resolve => {
      this.#held.push(() => resolve(null))
      let left = jobs.length
      for (const job of jobs) {
        job.signal.addEventListener('abort', () => {
          this.#emit('aborted', job.id)
          if (--left === 0 && listening) resolve(null)
        }, { signal: holding.signal })
      }
    })
    holding.abort()
  }
}
