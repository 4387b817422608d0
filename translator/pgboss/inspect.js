// Lists the declarations of a pg-boss package and renders its statements, for package pgboss.
// It reads a Request on standard input and writes the answer on standard output.
import { createHash } from 'node:crypto'
import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import ts from 'typescript'

/** @typedef {Record<string, unknown>} Args */
/** @typedef {{ function: string, args: Args | null }} Call */
/** @typedef {{ dist: string, samples: Args, calls: Call[] }} Request */
/** @typedef {{ node: ts.Node, topLevel: boolean, exported: boolean }} Found */

const PLANS = 'plans.js'
const printer = ts.createPrinter({ removeComments: true })

/**
 * Finds functions, classes, their members and top-level variables. Of two with one name, the outer and earlier wins.
 * @param {ts.SourceFile} file
 */
function findDeclarations (file) {
  /** @type {Map<string, Found>} */
  const found = new Map()
  /** @type {(name: string, node: ts.Declaration, topLevel: boolean) => void} */
  const add = (name, node, topLevel) => {
    const exported = (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0
    if (!found.has(name)) found.set(name, { node, topLevel, exported })
  }
  for (let level = /** @type {ts.Node[]} */ ([file]); level.length > 0;) {
    /** @type {ts.Node[]} */
    const next = []
    for (const node of level) {
      if ((ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) && node.name) {
        add(node.name.text, node, node.parent === file)
      } else if (ts.isVariableDeclaration(node)) {
        const topLevel = node.parent.parent.parent === file
        if (topLevel || ts.isFunctionLike(node.initializer)) add(node.name.getText(), node, topLevel)
      } else if (ts.isClassElement(node) && ts.isClassDeclaration(node.parent)) {
        const name = node.name?.getText() ?? 'constructor'
        add(name, node, false)
        add(`${node.parent.name?.text}.${name}`, node, false)
      }
      node.forEachChild(child => { next.push(child) })
    }
    level = next
  }
  return found
}

/**
 * @param {ts.Node} node
 * @param {ts.Node[]} found
 */
function leaves (node, found = []) {
  if (ts.isJSDoc(node)) return found
  const children = node.getChildren()
  if (children.length === 0) found.push(node)
  for (const child of children) leaves(child, found)
  return found
}

/** @param {string} text */
function withoutSqlComments (text) {
  return text.replace(/(?<=^|[\s`])--(?: .*)?$/gm, '')
}

/**
 * Describes a declaration. Its text and digest leave out comments, and in plans.js those of the SQL too.
 * @param {Found} found
 * @param {Map<string, Found>} all
 * @param {ts.SourceFile} file
 */
function describe ({ node, exported }, all, file) {
  const holdsSql = file.fileName === PLANS
  const tokens = leaves(node)
  const spellings = tokens.map(token => holdsSql && ts.isTemplateLiteralToken(token)
    ? withoutSqlComments(token.getText()).replace(/\s+/g, ' ')
    : token.getText())
  const text = printer.printNode(ts.EmitHint.Unspecified, node, file)
  const mentions = new Set(tokens.filter(token => ts.isIdentifier(token) && !isPropertyName(token)).map(token => token.getText()))
  const line = (/** @type {number} */ position) => file.getLineAndCharacterOfPosition(position).line + 1
  return {
    first: line(node.getStart()),
    last: line(node.getEnd()),
    exported,
    function: isFunction(node),
    digest: createHash('sha256').update(spellings.join('\0')).digest('hex'),
    text: (holdsSql ? withoutSqlComments(text) : text).replace(/\s+$/gm, '') + '\n',
    uses: [...mentions].filter(name => {
      const used = all.get(name)
      return used?.topLevel && (holdsSql || ts.isVariableDeclaration(used.node))
    })
  }
}

/** @param {ts.Node} token */
function isPropertyName (token) {
  return (ts.isPropertyAccessExpression(token.parent) || ts.isPropertyAssignment(token.parent)) && token.parent.name === token
}

/** @param {ts.Node} node */
function isFunction (node) {
  return ts.isFunctionLike(ts.isVariableDeclaration(node) ? node.initializer : node)
}

/**
 * Imports plans.js with its private functions exported too.
 * @param {string} dist
 * @param {ts.SourceFile} file
 * @param {Map<string, Found>} declarations
 * @returns {Promise<Record<string, (...args: unknown[]) => unknown>>}
 */
function importPlans (dist, file, declarations) {
  const hidden = [...declarations].filter(([, found]) => found.topLevel && !found.exported && isFunction(found.node))
  const source = file.text.replace(/^(import .* from ["'])\.\//gm, (_, head) => `${head}${pathToFileURL(dist)}/`)
  return import('data:text/javascript,' + encodeURIComponent(`${source}\nexport { ${hidden.map(([name]) => name)} }`))
}

/**
 * Orders named arguments as the function takes them. An options object gets them all.
 * @param {ts.Node} node
 * @param {Args} samples
 * @param {Args} args
 */
function positional (node, samples, args) {
  const declaration = ts.isVariableDeclaration(node) ? node.initializer : node
  return (ts.isFunctionLike(declaration) ? declaration.parameters : []).map(parameter => {
    const name = parameter.name.getText()
    if (name === 'options' || !ts.isIdentifier(parameter.name)) return { ...samples, ...args }
    if (name in args) return args[name]
    return parameter.initializer ? undefined : samples[name]
  })
}

/** @type {Request} */
const request = JSON.parse(readFileSync(0, 'utf8'))

const sources = readdirSync(request.dist, { recursive: true, encoding: 'utf8' })
  .filter(name => name.endsWith('.js'))
  .map(name => {
    const file = ts.createSourceFile(name, readFileSync(join(request.dist, name), 'utf8'), ts.ScriptTarget.Latest, true)
    return { file, declarations: findDeclarations(file) }
  })

const plans = sources.find(({ file }) => file.fileName === PLANS)
if (!plans) throw new Error(`${request.dist} has no ${PLANS}`)
const functions = await importPlans(request.dist, plans.file, plans.declarations)

const rendered = request.calls.map(call => {
  const found = plans.declarations.get(call.function)
  if (!found) return { error: 'no such function' }
  try {
    const result = functions[call.function](...positional(found.node, request.samples, call.args ?? {}))
    const sql = result instanceof Object && 'text' in result ? result.text : result
    return typeof sql === 'string' ? { sql } : { error: 'it returns no SQL' }
  } catch (error) {
    return { error: String(error) }
  }
})

const files = Object.fromEntries(sources.map(({ file, declarations }) => [
  file.fileName,
  Object.fromEntries([...declarations].map(([name, found]) => [name, describe(found, declarations, file)]))
]))

process.stdout.write(JSON.stringify({ files, rendered }))
