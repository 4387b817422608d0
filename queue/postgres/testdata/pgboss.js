// Starts Node's pg-boss on a schema, gives it a partitioned queue and a job, and prints what the Go tests compare.
// Arguments: the URL, the schema, and whether pg-boss may install or migrate.
import { PgBoss } from 'pg-boss'
import { advisoryLockKey, notifyChannelSql } from '../../../node_modules/pg-boss/dist/plans.js'

const [connectionString, schema, migrate] = process.argv.slice(2)
const boss = new PgBoss({ connectionString, schema, migrate: migrate === 'true', supervise: false, schedule: false })
await boss.start()
await boss.createQueue('from-node', { partition: true, policy: 'stately' })
await boss.send('from-node', { from: 'node' })
const { rows: [keys] } = await boss.getDb().executeSql(
  `SELECT ${notifyChannelSql(schema)} AS channel, ${advisoryLockKey(schema, 'create-queue')} AS "createQueueLock"`)
console.log(JSON.stringify({ ...keys, drift: await boss.detectSchemaDrift() }))
await boss.stop()
