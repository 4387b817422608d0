// Renders statements of a pg-boss package, for package pgboss.
// It reads a Request on standard input, and writes the outcome of each call on standard output.
import { readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'

/** @typedef {Record<string, unknown>} Args */
/** @typedef {{ exported: boolean, parameters: { name: string, optional: boolean }[] | null }} Signature */
/** @typedef {{ function: string, args: Args | null }} Call */
/** @typedef {{ path: string, signatures: Record<string, Signature>, samples: Args, calls: Call[] }} Request */

/** @type {Request} */
const { path, signatures, samples, calls } = JSON.parse(readFileSync(0, 'utf8'))

const hidden = Object.keys(signatures).filter(name => !signatures[name].exported)
const source = readFileSync(path, 'utf8').replace(/^(import .* from ["'])\.\//gm, (_, head) => `${head}${pathToFileURL(dirname(path))}/`)
/** @type {Record<string, (...args: unknown[]) => unknown>} */
const functions = await import('data:text/javascript,' + encodeURIComponent(`${source}\nexport { ${hidden} }`))

/**
 * Orders named arguments as the function takes them. An options object gets them all.
 * @param {Signature} signature
 * @param {Args} args
 */
function positional (signature, args) {
  return (signature.parameters ?? []).map(({ name, optional }) => {
    if (name === 'options') return { ...samples, ...args }
    if (name in args) return args[name]
    return optional ? undefined : samples[name]
  })
}

/** @param {Call} call */
function render (call) {
  if (!Object.hasOwn(signatures, call.function)) return { error: 'no such function' }
  try {
    const result = functions[call.function](...positional(signatures[call.function], call.args ?? {}))
    const sql = result instanceof Object && 'text' in result ? result.text : result
    return typeof sql === 'string' ? { sql } : { error: 'it returns no SQL' }
  } catch (error) {
    return { error: String(error) }
  }
}

process.stdout.write(JSON.stringify(calls.map(render)))
