// Drives the dashboard of `liteboss serve` in headless Chromium. `make browser` runs it; SCREENSHOTS=folder keeps each page.

import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { after, before, test } from 'node:test'
import axe from 'axe-core'
import { chromium } from 'playwright-core'

const MARKUP = '<img src=x onerror="document.title=1">'
const PHONE = { width: 360, height: 740 }
const DESKTOP = { width: 1200, height: 800 }

/** @type {import('node:child_process').ChildProcessByStdio<null, import('node:stream').Readable, null>} */
let server
/** @type {import('playwright-core').Browser} */
let browser
let url = ''
/** @type {Record<string, string>} each page's address, by name */
let pages = {}

/**
 * @template [T=string]
 * @param {string} method
 * @param {object} args
 * @returns {Promise<T>}
 */
async function call (method, args) {
  const reply = await (await fetch(`${url}/api/${method}`, { method: 'POST', body: JSON.stringify(args) })).json()
  assert.ok(reply.ok, JSON.stringify(reply))
  return reply.result
}

async function seed () {
  await call('createQueue', { name: 'undelivered' })
  await call('createQueue', { name: 'email', options: { deadLetter: 'undelivered', retryLimit: 0, warningQueueSize: 5 } })
  await call('createQueue', { name: `reports/${'monthly-'.repeat(8)}` })
  await call('insert', { name: 'email', jobs: Array.from({ length: 60 }, (_, n) => ({ data: { to: `user${n}@example.com` } })) })
  const failed = await call('send', { name: 'email', data: { subject: MARKUP, long: 'x'.repeat(300) }, options: { singletonKey: MARKUP } })
  await call('fail', { name: 'email', id: failed, data: { message: `mailbox full ${MARKUP}` } })
  /** @type {Record<string, string>} */
  const flow = await call('flow', {
    jobs: [{ ref: 'a', name: 'email' }, { ref: 'b', name: 'email', dependsOn: ['a'] }, { ref: 'c', name: 'email', dependsOn: ['b'] }]
  })
  await call('schedule', { name: 'email', cron: '0 9 1 1 *', data: { kind: 'greeting' }, options: { tz: 'Europe/Paris', key: 'new-year' } })
  await call('supervise', {})
  pages = {
    overview: '',
    queue: 'queue?name=email',
    jobs: 'jobs?queue=email',
    job: `job?queue=email&id=${failed}`,
    flow: `job?queue=email&id=${flow.b}`,
    schedules: 'schedules',
    'dead-letters': 'dead-letters',
    warnings: 'warnings',
    instances: 'instances',
    error: 'queue?name=nowhere'
  }
}

before(async () => {
  server = spawn('liteboss', ['serve', '--db', ':memory:', '--addr', '127.0.0.1:0', '--json'], { stdio: ['ignore', 'pipe', 'ignore'] })
  url = JSON.parse(String((await once(server.stdout, 'data'))[0])).url
  await seed()
  const executablePath = process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim()
  browser = await chromium.launch({ executablePath, args: ['--disable-quic'] })
})

after(async () => {
  await browser?.close()
  server.kill()
})

/**
 * Opens a page that fails its test if it throws, breaks the content policy, or asks another origin for anything.
 * @param {import('node:test').TestContext} t
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
async function open (t, options) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options })
  /** @type {string[]} */
  const problems = []
  page.on('pageerror', error => problems.push(error.message))
  page.on('console', message => message.text().includes('Content Security Policy') && problems.push(message.text()))
  page.on('request', request => request.url().startsWith(url) || problems.push(request.url()))
  t.after(async () => {
    await page.close()
    assert.deepEqual(problems, [])
  })
  return page
}

/**
 * Tabs to the control that has a text, and presses Enter.
 * @param {import('playwright-core').Page} page
 * @param {string} text
 */
async function pressByKeyboard (page, text) {
  for (let tabs = 0; await page.evaluate(() => document.activeElement?.textContent) !== text; tabs++) {
    assert.ok(tabs < 40, `the keyboard does not reach ${text}`)
    await page.keyboard.press('Tab')
  }
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')])
}

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  for (const [device, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    test(`every page is accessible and fits a ${device}, in ${colorScheme}`, async t => {
      const page = await open(t, { colorScheme, viewport })
      for (const [name, path] of Object.entries(pages)) {
        await page.goto(`${url}/${path}`)
        if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${device}-${colorScheme}.png` })
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width, `${name} is too wide`)
        assert.equal(await page.locator('img').count(), 0, `${name} has a user's markup`)
        const red = await page.evaluate(() => Number(window.getComputedStyle(document.body).backgroundColor.match(/\d+/)))
        assert.equal(red < 128, colorScheme === 'dark')
        await page.evaluate(axe.source)
        /** @type {import('axe-core').AxeResults} */
        const { violations } = await page.evaluate('axe.run({ preload: false })')
        assert.deepEqual(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`), [])
      }
    })
  }
}

test('the charts move by themselves, and leave the focus and a draft alone', async t => {
  await call('createQueue', { name: 'live' })
  const page = await open(t)
  await page.goto(`${url}/queue?name=live`)
  await page.getByLabel('Payload').fill('{"draft":')
  await page.getByRole('button', { name: 'Pause' }).focus()
  const line = await page.locator('polyline').first().getAttribute('points')

  await call('insert', { name: 'live', jobs: Array(1234).fill({}) })
  await call('pauseQueue', { name: 'live' })
  await page.getByText('ready 1,234').waitFor()
  await page.getByRole('button', { name: 'Resume' }).waitFor()
  assert.notEqual(await page.locator('polyline').first().getAttribute('points'), line)
  assert.equal(await page.getByLabel('Payload').inputValue(), '{"draft":')
  assert.equal(await page.evaluate(() => document.activeElement?.textContent), 'Resume')

  await page.context().setOffline(true)
  await page.getByText('not updating').waitFor()
})

test('a job is sent, cancelled and redriven by keyboard alone', async t => {
  const page = await open(t)
  await page.goto(url)
  await pressByKeyboard(page, 'email')
  await pressByKeyboard(page, 'Send')
  await page.getByText('Sent the job.').waitFor()
  await pressByKeyboard(page, 'Cancel…')
  await pressByKeyboard(page, 'No, go back')
  await pressByKeyboard(page, 'Cancel…')
  await pressByKeyboard(page, 'Yes, cancel')
  await page.getByText('Cancelled the job.').waitFor()
  await pressByKeyboard(page, 'Dead letters')
  await pressByKeyboard(page, 'Redrive…')
  await pressByKeyboard(page, 'Yes, redrive')
  await page.getByText('Redrove the job.').waitFor()
})

test('filters, pages and actions work with no script', async t => {
  const page = await open(t, { javaScriptEnabled: false })
  await page.goto(`${url}/${pages.jobs}`)
  await page.getByRole('link', { name: 'Older' }).click()
  await page.getByText('user0@example.com').waitFor()
  await page.getByLabel('State').selectOption('failed')
  await page.getByRole('button', { name: 'Filter' }).click()
  await page.waitForURL(/state=failed/)
  await page.locator('tbody a').click()
  await page.getByRole('button', { name: 'Retry' }).click()
  await page.getByText('Queued the job for another attempt.').waitFor()
})
