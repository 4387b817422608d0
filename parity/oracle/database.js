// What the oracle needs from its database, which is PGlite or a Postgres server.
import { PGlite, types } from '@electric-sql/pglite'
import { fromPglite } from 'pg-boss'
import Db from '../../node_modules/pg-boss/dist/db.js'

/**
 * @typedef {object} Database
 * @property {() => import('pg-boss').ConstructorOptions} options Connects one more instance.
 * @property {() => Promise<void>} clear Drops pg-boss's schema.
 * @property {() => Promise<Record<string, object[]>>} rows Reads the compared tables.
 * @property {(args: unknown[]) => Promise<void>} postpone Sets a job's start, given its queue, its id and the instant.
 * @property {(args: unknown[]) => Promise<void>} crash Unstops the newest instance and, given a pid, moves it there.
 * @property {() => Promise<Transaction>} begin
 * @property {(sql: string) => Promise<unknown>} run
 * @property {() => Promise<void>} close
 *
 * @typedef {Awaited<ReturnType<Db['beginTransaction']>>} Transaction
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

/**
 * PGlite's own parser reads the year 1 as 2001, which node-postgres does not.
 * @param {string} text
 */
function parseInstant (text) {
  return new Date(text.startsWith('00') ? text.replace(' ', 'T') + ':00' : text)
}

/** @returns {Promise<Database>} */
export async function openPglite () {
  const pglite = await PGlite.create({ parsers: { [types.TIMESTAMPTZ]: parseInstant } })
  await pglite.exec("SET TIME ZONE 'UTC'")
  const db = fromPglite(pglite)
  // PGlite has one connection, so whatever else runs meanwhile joins the transaction.
  const begin = async () => {
    await pglite.exec('BEGIN')
    return {
      db: { executeSql: db.executeSql },
      commit: async () => { await pglite.exec('COMMIT') },
      rollback: async () => { await pglite.exec('ROLLBACK') }
    }
  }
  db.beginTransaction = begin
  return { ...statements(db), begin, options: () => ({ db, backend: 'pglite' }), close: () => pglite.close() }
}

/**
 * @param {string} connectionString Names a database whose schema pgboss may be dropped.
 * @returns {Promise<Database>}
 */
export async function openServer (connectionString) {
  // The second setting has a session read the test clock.
  const config = { connectionString, options: '-c TimeZone=UTC -c pgboss.test_clock=on' }
  const db = new Db(config)
  await db.open()
  return { ...statements(db), begin: () => db.beginTransaction(), options: () => config, close: () => db.close() }
}

/**
 * @param {import('pg-boss').Db} db
 * @returns {Omit<Database, 'options' | 'begin' | 'close'>}
 */
function statements (db) {
  return {
    run: sql => db.executeSql(sql),
    async clear () {
      await db.executeSql('DROP SCHEMA IF EXISTS pgboss CASCADE')
    },
    async rows () {
      try {
        return (await db.executeSql(SELECT_ROWS)).rows[0]
      } catch (error) {
        if (/** @type {{ code?: string }} */ (error).code === UNDEFINED_TABLE) return {}
        throw error
      }
    },
    async postpone (args) {
      await db.executeSql(POSTPONE, args)
    },
    async crash ([pid = null]) {
      await db.executeSql(CRASH, [pid])
    }
  }
}
