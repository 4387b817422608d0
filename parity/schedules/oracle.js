// Answers with real pg-boss's previewSchedule, which needs no database.
// It reads one question a line on stdin, and writes one answer a line on stdout.
import { createInterface } from 'node:readline'
import { PgBoss } from 'pg-boss'

/** @typedef {{ expr: string, tz: string, from: string, count: number }} Question */

const boss = new PgBoss({ db: { executeSql: () => Promise.reject(new Error('a preview reads no database')) } })

// A preview gives up after a second of wall time, which would make answers depend on the machine.
Date.now = () => 0

/**
 * cron-parser seeds H with a whole number below 1e10, which it takes from Math.random.
 * @param {number} seed
 */
function seedHashes (seed) {
  Math.random = () => (seed + 0.5) / 1e10
}

/** The FNV-1a hash of "", the seed that the Go side uses. */
const EMPTY_SEED = 0x811c9dc5

/**
 * @param {Question} question
 * @param {number} seed
 */
function preview ({ expr, tz, from, count }, seed) {
  seedHashes(seed)
  try {
    return { want: boss.previewSchedule(expr, { tz, from: new Date(from), count }) }
  } catch (thrown) {
    const { message, code } = /** @type {NodeJS.ErrnoException} */ (thrown)
    return { error: message, code }
  }
}

/**
 * Whether another draw of H changes pg-boss's refusal.
 * @param {Question} question
 * @param {string} error
 */
function isUnlucky (question, error) {
  if (!question.expr.includes('H') || question.expr.includes('=')) return false
  return Array.from({ length: 300 }).some((_, seed) => {
    const other = preview(question, seed).error
    return other === undefined || (other !== error && other.includes('time zone'))
  })
}

for await (const line of createInterface({ input: process.stdin })) {
  const question = JSON.parse(line)
  const answer = preview(question, EMPTY_SEED)
  const unlucky = answer.error !== undefined && isUnlucky(question, answer.error)
  console.log(JSON.stringify({ ...question, ...answer, unlucky }))
}
