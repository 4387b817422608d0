// Starts `liteboss serve` for a test, and mounts it under a prefix.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import http from 'node:http'

/**
 * @param {string[]} flags
 * @param {Record<string, string>} [env]
 */
export async function serve (flags, env) {
  const server = spawn('liteboss', ['serve', '--addr', '127.0.0.1:0', '--json', ...flags], { stdio: ['ignore', 'pipe', 'ignore'], env: { ...process.env, ...env } })
  const [line] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')])
  /** @type {string} */
  const url = JSON.parse(String(line)).url
  assert.ok(url, 'the server did not start')
  return {
    url,
    stop: async () => { if (server.kill()) await once(server, 'exit') },
    /**
     * @template [T=string]
     * @param {string} method
     * @param {object} args
     * @returns {Promise<T>}
     */
    async call (method, args) {
      const reply = await (await fetch(`${url}/api/${method}`, { method: 'POST', body: JSON.stringify(args) })).json()
      assert.ok(reply.ok, JSON.stringify(reply))
      return reply.result
    }
  }
}

/**
 * Serves a server's routes under a prefix, as an application that mounts the handler does.
 * @param {string} target
 * @param {string} prefix
 */
export async function mount (target, prefix) {
  const mounted = {
    url: '',
    /** @type {(request: http.IncomingMessage) => unknown} is awaited before each reply is passed on */
    delay: () => undefined,
    stop: () => { proxy.close().closeAllConnections() }
  }
  const proxy = http.createServer((request, response) => {
    if (!request.url?.startsWith(`${prefix}/`)) return response.writeHead(404).end()
    request.pipe(http.request(target + request.url.slice(prefix.length), { method: request.method, headers: request.headers }, async reply => {
      await mounted.delay(request)
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers))
    }).on('error', () => response.destroy()))
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  const address = proxy.address()
  assert.ok(address && typeof address === 'object')
  mounted.url = `http://127.0.0.1:${address.port}${prefix}`
  return mounted
}
