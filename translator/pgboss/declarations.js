// Cuts a pg-boss package into declarations, for package pgboss. Every token belongs to exactly one.
// It reads the names and paths of files on standard input, and writes the declarations of each on standard output.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { posix } from 'node:path'

/** @import TS from 'typescript' */

/** @type {typeof TS} Importing it would take twice as long. */
const ts = createRequire(import.meta.url)('typescript')

/** @typedef {{ file: string, name: string, member?: boolean }} Ref */
/** @typedef {{ node: TS.Node, member: boolean, tokens: TS.Node[], parts: string[] }} Found */
/** @typedef {{ file: TS.SourceFile, found: Map<string, Found>, imports: Map<string, Ref> }} Module */

const PLANS = 'plans.js'
const MANIFEST = 'package.json'
/** Names a file's imports, exports and loose statements, or all of a file that is neither JavaScript nor a JSON object. */
const TOP_LEVEL = 'top-level'
/** The keys of package.json that have no bearing on what the package does. */
const INERT = new Set(['version', 'description', 'keywords', 'author', 'license', 'homepage', 'bugs', 'repository', 'scripts', 'devDependencies'])

/** @param {string | Buffer} content */
const digestOf = content => createHash('sha256').update(content).digest('hex')

/** @param {TS.Node} node */
function functionOf (node) {
  const value = ts.isVariableStatement(node)
    ? node.declarationList.declarations[0].initializer
    : ts.isPropertyDeclaration(node) ? node.initializer : node
  return ts.isFunctionLike(value) ? value : undefined
}

/**
 * Names the declaration that a node begins, if it begins one. A field that holds no function stays with its class.
 * @param {TS.Node} node
 */
function nameOf (node) {
  if (ts.isSourceFile(node)) return TOP_LEVEL
  // A statement's or a member's parent is the file or the class, though getChildren puts a list between them.
  if (ts.isSourceFile(node.parent)) {
    if (ts.isVariableStatement(node)) return node.declarationList.declarations[0].name.getText()
    return ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) ? node.name?.text : undefined
  }
  if (ts.isClassElement(node) && ts.isClassDeclaration(node.parent) && ts.isSourceFile(node.parent.parent)) {
    return functionOf(node) && (node.name?.getText() ?? 'constructor')
  }
  if (ts.isObjectLiteralExpression(node) && ts.isArrayLiteralExpression(node.parent)) {
    const property = (/** @type {string} */ name) => node.properties.filter(ts.isPropertyAssignment).find(p => p.name.getText() === name)
    const version = property('version')
    if (version && property('install')) return 'migration' + version.initializer.getText()
  }
}

/**
 * Gives each token to the innermost declaration around it. Declarations with one name, such as a getter and its setter,
 * are joined, but a member whose name the top level has too is called Class.name.
 * @param {TS.SourceFile} file
 */
function cut (file) {
  const topLevel = new Set(file.statements.map(nameOf))
  /** @type {Map<string, Found>} */
  const found = new Map()
  /** @type {(node: TS.Node, owner?: Found) => void} */
  const visit = (node, owner) => {
    if (ts.isJSDoc(node) || node.kind === ts.SyntaxKind.EndOfFileToken) return
    let name = nameOf(node)
    if (name) {
      const member = ts.isClassElement(node)
      if (member && topLevel.has(name)) name = `${nameOf(node.parent)}.${name}`
      if (ts.isObjectLiteralExpression(node) || ts.isConstructorDeclaration(node)) owner?.parts.push(name)
      owner = found.get(name) ?? { node, member, tokens: [], parts: [] }
      found.set(name, owner)
    }
    const children = node.getChildren()
    if (children.length === 0 && node.getWidth() > 0) owner?.tokens.push(node)
    children.forEach((child, i) => {
      // The comma after a migration goes with no declaration, or each new one would change the list too.
      if (child.kind !== ts.SyntaxKind.CommaToken || i === 0 || !nameOf(children[i - 1])) visit(child, owner)
    })
  }
  visit(file)
  return new Map([...found].filter(([, declaration]) => declaration.tokens.length > 0))
}

/**
 * Maps each name that a file imports from the package to what it stands for. A whole module has the name ''.
 * @param {TS.SourceFile} file
 */
function importsOf (file) {
  /** @type {Map<string, Ref>} */
  const imports = new Map()
  for (const { moduleSpecifier, importClause } of file.statements.filter(ts.isImportDeclaration)) {
    const from = posix.join(posix.dirname(file.fileName), moduleSpecifier.getText().slice(1, -1)).replace('../', '')
    const bindings = importClause?.namedBindings
    if (importClause?.name) imports.set(importClause.name.text, { file: from, name: importClause.name.text })
    if (bindings && ts.isNamespaceImport(bindings)) imports.set(bindings.name.text, { file: from, name: '' })
    if (bindings && ts.isNamedImports(bindings)) {
      for (const { name, propertyName } of bindings.elements) imports.set(name.text, { file: from, name: (propertyName ?? name).text })
    }
  }
  return imports
}

/**
 * Guesses the declaration that a token refers to. An object is taken to be of the file that it is named after, as
 * this.#manager is of manager.js.
 * @param {TS.Node} token
 * @param {Module} module
 * @returns {Ref | undefined}
 */
function referent (token, { file, found, imports }) {
  if (!ts.isMemberName(token) || ts.findAncestor(token, ts.isImportDeclaration)) return
  const { parent, text: name } = token
  if (ts.isPropertyAccessExpression(parent) && parent.name === token) {
    const object = (ts.isPropertyAccessExpression(parent.expression) ? parent.expression.name : parent.expression).getText()
    const imported = imports.get(object)
    if (imported) return { file: imported.file, name }
    return { file: object === 'this' ? file.fileName : object.replace('#', '').toLowerCase() + '.js', name, member: true }
  }
  if ((ts.isPropertyAssignment(parent) || ts.isClassElement(parent)) && parent.name === token) return
  return imports.get(name) ?? (found.get(name)?.member === false ? { file: file.fileName, name } : undefined)
}

/**
 * Gives a piece of a template without its SQL comments, and with tidy, with its spacing made even. Quoted text is kept.
 * @param {TS.Node} token
 * @param {boolean} tidy
 */
function sqlOf (token, tidy) {
  const template = ts.findAncestor(token, ts.isTemplateLiteral)
  /** @type {TS.Node[]} */
  const pieces = template && ts.isTemplateExpression(template) ? [template.head, ...template.templateSpans.map(span => span.literal)] : [token]
  const whole = pieces.map(piece => piece.getText()).join('\0')
  // A comment that swallows an inserted value, or runs on into whatever follows the template, leaves a trace.
  const bare = whole.replace(/'[^']*'|(?<=[\s`])--(?: .*)?$/gm, (match, at) =>
    match[0] === "'" ? match : '--\0'.repeat(match.split('\0').length - 1) + (at + match.length === whole.length ? '--`' : ''))
  return (tidy ? bare.replace(/('[^']*')|\s+/g, (_, quoted) => quoted ?? ' ') : bare).split('\0')[pieces.indexOf(token)]
}

/**
 * @param {Found} found
 * @param {Module} module
 */
function describe ({ node, member, tokens, parts }, module) {
  const { file } = module
  const spell = (/** @type {TS.Node} */ token, /** @type {boolean} */ tidy) =>
    file.fileName === PLANS && ts.isTemplateLiteralToken(token) ? sqlOf(token, tidy) : token.getText()
  // A line break after return changes the meaning and none of the tokens.
  const opens = (/** @type {TS.Node} */ token) => ts.findAncestor(token, ts.isStatement)?.getStart() === token.getStart() ? '\n' : ''
  const spaceBefore = (/** @type {TS.Node} */ token) => {
    const trivia = file.text.slice(token.getFullStart(), token.getStart())
    return /\n[ \t]*(?=.*$)/.exec(trivia)?.[0] ?? (trivia && ' ')
  }
  const line = (/** @type {number} */ position) => file.getLineAndCharacterOfPosition(position).line + 1
  const [start, end] = [tokens[0].getStart(), tokens[tokens.length - 1].getEnd()]
  const text = tokens.map(token => spaceBefore(token) + spell(token, false)).join('').replace(/\s+$/gm, '').replace(/^\n/, '') + '\n'
  return {
    first: line(start),
    last: line(end),
    member,
    exported: ts.canHaveModifiers(node) && !!ts.getModifiers(node)?.some(modifier => modifier.kind === ts.SyntaxKind.ExportKeyword),
    function: !!functionOf(node),
    parameters: functionOf(node)?.parameters.map(p => ({ name: ts.isIdentifier(p.name) ? p.name.text : 'options', optional: !!p.initializer })),
    digest: digestOf(tokens.map(token => opens(token) + spell(token, true)).join('\0')),
    text,
    source: ts.isSourceFile(node) || ts.isClassDeclaration(node) ? text : file.text.slice(file.text.lastIndexOf('\n', start) + 1, end) + '\n',
    uses: [...tokens.flatMap(token => referent(token, module) ?? []), ...parts.map(name => ({ file: file.fileName, name }))]
  }
}

/**
 * Takes each key of a JSON object for a declaration.
 * @param {TS.ObjectLiteralExpression} object
 * @param {TS.SourceFile} file
 */
function describeKeys (object, file) {
  const line = (/** @type {number} */ position) => file.getLineAndCharacterOfPosition(position).line + 1
  return Object.fromEntries(object.properties.filter(ts.isPropertyAssignment).flatMap(property => {
    const name = JSON.parse(property.name.getText(file))
    const text = `"${name}": ${JSON.stringify(JSON.parse(property.initializer.getText(file)), null, 2)}\n`
    const declaration = { first: line(property.getStart(file)), last: line(property.getEnd()), digest: digestOf(text), text, source: text }
    return file.fileName === MANIFEST && INERT.has(name) ? [] : [[name, declaration]]
  }))
}

/**
 * @param {string} name
 * @param {Buffer} content
 */
function declarationsOf (name, content) {
  const text = content.toString()
  if (/\.[cm]?js$/.test(name)) {
    const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true)
    const module = { file, found: cut(file), imports: importsOf(file) }
    return Object.fromEntries([...module.found].map(([name, found]) => [name, describe(found, module)]))
  }
  if (name.endsWith('.json')) {
    const file = ts.parseJsonText(name, text)
    const value = file.statements[0]?.expression
    if (value && ts.isObjectLiteralExpression(value)) return describeKeys(value, file)
  }
  return { [TOP_LEVEL]: { first: 1, last: text.trimEnd().split('\n').length, digest: digestOf(content), text, source: text } }
}

/** @type {Record<string, string>} */
const paths = JSON.parse(readFileSync(0, 'utf8'))

/** @type {Record<string, Record<string, { member?: boolean, uses?: Ref[] }>>} */
const files = Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, declarationsOf(name, readFileSync(path))]))

// A member may go by Class.name, and a guess that matches nothing is dropped.
for (const declaration of Object.values(files).flatMap(Object.values)) {
  declaration.uses &&= declaration.uses.flatMap((/** @type {Ref} */ { file, name, member }) => {
    const match = Object.entries(files[file] ?? {}).find(([other, found]) =>
      member ? found.member && (other === name || other.endsWith('.' + name)) : other === name)
    return match ? [{ file, name: match[0] }] : []
  })
}

process.stdout.write(JSON.stringify(files))
