// Makes types from the description that `liteboss serve` gives, compiles client.ts against them, and runs it.

import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { serve } from '../browser/server.js'

test('a client made by openapi-typescript compiles and works', async t => {
  const server = await serve(['--db', ':memory:'])
  t.after(server.stop)
  const run = (/** @type {string} */ program, /** @type {string[]} */ ...args) => execFileSync(program, args, { stdio: 'inherit' })
  const client = `${import.meta.dirname}/client.ts`

  writeFileSync('.tools/openapi.json', await (await fetch(`${server.url}/openapi.json`)).text())
  run('npx', 'openapi-typescript', '.tools/openapi.json', '--output', '.tools/openapi.d.ts')
  run('npx', 'tsc', '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023', '--types', 'node', client)
  run(process.execPath, '--experimental-strip-types', '--no-warnings', client, server.url)
})
