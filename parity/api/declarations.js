// Prints every name in pg-boss's type declarations that a caller can use, as "owner name", one a line: the package's
// exports, its classes' methods, its events, and each option that a parameter can hold, at any depth. After the name
// come its places in a scenario: "send" for a call, "send/2/group/id" for an option in its third argument, or "on/wip".
import { fileURLToPath } from 'node:url'
import ts from 'typescript'

const entry = fileURLToPath(new URL('../../node_modules/pg-boss/dist/index.d.ts', import.meta.url))
const program = ts.createProgram([entry], { strict: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es5.d.ts'], types: [] })
const checker = program.getTypeChecker()

/** @type {Map<string, Set<string>>} */
const names = new Map()

/**
 * @param {string} name
 * @param {string} place Is "" for what no scenario can reach.
 */
function add (name, place) {
  names.set(name, (names.get(name) ?? new Set()).add(place))
}

/**
 * @param {string} place
 * @param {string | number} part
 */
function inside (place, part) {
  return place && `${place}/${part}`
}

/** @param {ts.Symbol | undefined} symbol */
function isPgBoss (symbol) {
  return symbol?.declarations?.some(node => node.getSourceFile().fileName.includes('/pg-boss/dist/')) === true
}

/** @param {ts.Type} type */
function members (type) {
  return type.getProperties().filter(member => isPgBoss(member) && !member.name.startsWith('#'))
}

/**
 * Options belong to the type that pg-boss names, or else to the method or option that takes them.
 * @param {ts.Type} given
 * @param {string} taker
 * @param {string} place
 */
function addOptions (given, taker, place) {
  const type = checker.getNonNullableType(checker.getBaseConstraintOfType(given) ?? given)
  const parts = type.isUnion() ? type.types : checker.isArrayType(type) ? checker.getTypeArguments(/** @type {ts.TypeReference} */ (type)) : []
  for (const part of parts) addOptions(part, taker, place)
  // A type with methods, such as a database or a clock, is one value and not a set of options.
  if (parts.length > 0 || members(type).some(member => member.flags & ts.SymbolFlags.Method)) return
  const owner = [type.aliasSymbol, type.symbol].find(symbol => isPgBoss(symbol) && symbol?.name !== '__type')?.name ?? taker
  for (const option of members(type)) {
    add(`${owner} ${option.name}`, inside(place, option.name))
    addOptions(checker.getTypeOfSymbol(option), `${owner}.${option.name}`, inside(place, option.name))
  }
}

/**
 * @param {ts.Symbol} symbol A function, a method or a class.
 * @param {string} place
 */
function addParameters (symbol, place) {
  const type = checker.getTypeOfSymbol(symbol)
  for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
    signature.parameters.forEach((parameter, i) => addOptions(checker.getTypeOfSymbol(parameter), symbol.name, inside(place, i)))
  }
}

// Types whose members a caller uses, though the package exports no value of their name.
const REACHED = ['JobSpyInterface', 'Events']

const source = /** @type {ts.SourceFile} */ (program.getSourceFile(entry))
for (const exported of checker.getExportsOfModule(/** @type {ts.Symbol} */ (checker.getSymbolAtLocation(source)))) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
  if (symbol.flags & ts.SymbolFlags.Value) {
    const place = exported.name === 'PgBoss' ? 'new' : ''
    add(`pg-boss ${exported.name}`, place)
    addParameters(symbol, place)
  }
  if (symbol.flags & ts.SymbolFlags.Class || REACHED.includes(exported.name)) {
    for (const member of members(checker.getDeclaredTypeOfSymbol(symbol))) {
      const place = { PgBoss: member.name, Events: `on/${member.name}` }[exported.name] ?? ''
      add(`${exported.name} ${member.name}`, place)
      addParameters(member, place)
    }
  }
}
console.log([...names].map(([name, places]) => [name, ...places].filter(Boolean).join(' ')).sort().join('\n'))
