// What the oracle needs from its database. A Postgres server would be a second opener.
import { PGlite } from '@electric-sql/pglite'
import { fromPglite } from 'pg-boss'

/**
 * @typedef {object} Database
 * @property {() => import('pg-boss').ConstructorOptions} options Connects one more instance.
 * @property {() => Promise<void>} clear Drops pg-boss's schema.
 * @property {() => Promise<Record<string, object[]>>} rows Reads the compared tables.
 * @property {(args: unknown[]) => Promise<void>} postpone Sets a job's start, given its queue, its id and the instant.
 * @property {(args: unknown[]) => Promise<void>} crash Unstops the newest instance and, given a pid, moves it there.
 * @property {() => Promise<void>} close
 */

const TABLES = ['job', 'job_dependency', 'queue', 'queue_stats', 'schedule', 'subscription', 'warning']

const SELECT_ROWS = 'SELECT ' + TABLES
  .map(table => `(SELECT COALESCE(jsonb_agg(t), '[]') FROM pgboss.${table} t) AS ${table}`)
  .join(', ')

const POSTPONE = `
  UPDATE pgboss.job SET start_after = $3::timestamptz, keep_until = $3::timestamptz + (keep_until - start_after)
  WHERE name = $1 AND id = $2`

const CRASH = `
  UPDATE pgboss.instance SET stopped_on = NULL, pid = COALESCE($1::int, pid)
  WHERE started_on = (SELECT max(started_on) FROM pgboss.instance)`

const UNDEFINED_TABLE = '42P01'

/** @returns {Promise<Database>} */
export async function openPglite () {
  const pglite = await PGlite.create()
  await pglite.exec("SET TIME ZONE 'UTC'")
  return {
    options: () => ({ db: fromPglite(pglite), backend: 'pglite' }),
    async clear () {
      await pglite.exec('DROP SCHEMA IF EXISTS pgboss CASCADE')
    },
    async rows () {
      try {
        return /** @type {Record<string, object[]>} */ ((await pglite.query(SELECT_ROWS)).rows[0])
      } catch (error) {
        if (/** @type {{ code?: string }} */ (error).code === UNDEFINED_TABLE) return {}
        throw error
      }
    },
    async postpone (args) {
      await pglite.query(POSTPONE, args)
    },
    async crash ([pid = null]) {
      await pglite.query(CRASH, [pid])
    },
    close: () => pglite.close()
  }
}
