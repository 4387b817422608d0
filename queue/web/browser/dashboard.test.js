// Drives the dashboard of `liteboss serve` in headless Chromium. Given a Postgres server, it runs there. Either way the dashboard
// is mounted under a prefix. `make browser` runs it; SCREENSHOTS=folder keeps each page.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { after, before, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { seed } from './seed.js'
import { mount, serve } from './server.js'

const PHONE = { width: 360, height: 740 }
const DESKTOP = { width: 1280, height: 800 }
const POSTGRES = process.env.LITEBOSS_TEST_POSTGRES
const folder = mkdtempSync(`${tmpdir()}/liteboss-`)
const database = POSTGRES ? ['--db', POSTGRES, '--schema', `browser_${process.pid}`] : ['--db', `${folder}/jobs.db`]

const server = await serve(database)
const site = await mount(server.url, '/admin/jobs')
const { call } = server
const { url } = site
/** @type {import('playwright-core').Browser} */
let browser
/** @type {Record<string, string>} each page's address, by name */
let pages = {}

before(async () => {
  pages = await seed(call)
  const executablePath = process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim()
  browser = await chromium.launch({ executablePath, args: ['--disable-quic'] })
})

after(async () => {
  await browser?.close()
  site.stop()
  await server.stop()
  rmSync(folder, { recursive: true })
})

/**
 * Opens a page that fails its test if it throws, breaks the content policy, or asks another origin for anything.
 * @param {import('node:test').TestContext} t
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
async function open (t, options) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options })
  page.setDefaultTimeout(20000)
  /** @type {string[]} */
  const problems = []
  page.on('pageerror', error => problems.push(error.message))
  page.on('console', message => message.text().includes('Content Security Policy') && problems.push(message.text()))
  page.on('request', request => request.url().startsWith('http://127.0.0.1:') || problems.push(request.url()))
  t.after(async () => {
    site.delay = () => undefined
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
    assert.ok(tabs < 80, `the keyboard does not reach ${text}`)
    await page.keyboard.press('Tab')
  }
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')])
}

/**
 * Clicks twice, as a hasty person does: the second click comes while the first one's request is under way.
 * @param {import('playwright-core').Page} page
 * @param {string} name
 */
async function doubleClick (page, name) {
  const button = page.getByRole('button', { name, exact: true }).first()
  site.delay = request => request.method === 'POST' && sleep(300)
  await Promise.all([page.waitForEvent('load'), button.evaluate(button => {
    const click = () => button instanceof window.HTMLElement && button.click()
    click()
    setTimeout(click, 100)
  })])
  site.delay = () => undefined
}

/**
 * @param {import('playwright-core').Page} page
 * @param {string} name of a button or a link
 */
async function press (page, name) {
  const control = page.getByRole('button', { name, exact: true }).or(page.getByRole('link', { name, exact: true })).first()
  await Promise.all([page.waitForEvent('load'), control.click()])
}

/**
 * @param {string} name
 * @param {string} state
 */
async function count (name, state) {
  /** @type {object[]} */
  const jobs = await call('findJobs', { name, options: { states: [state], limit: 10000 } })
  return jobs.length
}

/**
 * @param {string} name
 * @param {number} jobs
 * @param {string} message
 */
async function failJobs (name, jobs, message) {
  /** @type {string[]} */
  const id = await call('insert', { name, jobs: Array(jobs).fill({ retryLimit: 0 }), options: { returnId: true } })
  await call('fail', { name, id, data: { message } })
  return id
}

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  for (const [device, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    // The looks do not depend on the engine.
    if (POSTGRES && (colorScheme === 'dark' || device === 'phone')) continue
    test(`every page is accessible and fits a ${device}, in ${colorScheme}`, async t => {
      const page = await open(t, { colorScheme, viewport })
      for (const [name, path] of Object.entries(pages)) {
        assert.equal((await page.goto(`${url}/${path}`))?.status(), name === 'error' ? 404 : 200, name)
        if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${device}-${colorScheme}.png`, fullPage: true })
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

test('a page moves by itself, leaves the focus and a draft alone, and says when it does not', async t => {
  await call('createQueue', { name: 'live' })
  const page = await open(t)
  await page.goto(`${server.url}/queue?name=live`) // and with no prefix
  await page.getByLabel('Payload').fill('{"draft":')
  await page.getByRole('button', { name: 'Pause' }).focus()
  await call('insert', { name: 'live', jobs: Array(1234).fill({}) })
  await call('pauseQueue', { name: 'live' })
  await page.getByText('ready 1,234').waitFor()
  await page.getByRole('button', { name: 'Resume' }).waitFor()
  assert.equal(await page.getByLabel('Payload').inputValue(), '{"draft":')
  assert.equal(await page.evaluate(() => document.activeElement?.textContent), 'Resume')

  await page.goto(`${url}/queue?name=live`)
  await page.locator('#figures').selectText()
  await page.getByText('not updating while text is selected').waitFor()
  await page.evaluate(() => document.getSelection()?.removeAllRanges())
  site.delay = () => sleep(5000)
  await page.getByText('the server is not answering').waitFor()
  site.delay = () => undefined
  await page.locator('#stale').waitFor({ state: 'hidden' })
})

test('a double click sends once and redrives one source once, and neither a reload nor Back acts again', async t => {
  await call('createQueue', { name: 'letters' })
  for (const name of ['mail', 'sms']) await call('createQueue', { name, options: { deadLetter: 'letters' } })
  await failJobs('mail', 3, 'no route')
  await failJobs('sms', 2, 'no credit')
  const page = await open(t)
  await page.goto(`${url}/queue?name=sms`)
  await page.getByLabel('Payload').fill('{"to":')
  await press(page, 'Send')
  await page.getByRole('alert').getByText('not JSON').waitFor()
  await page.reload()
  await page.getByLabel('Payload').fill(`${await page.getByLabel('Payload').inputValue()}"ada"}`)
  await page.getByText('Options', { exact: true }).click()
  await page.getByLabel('Start after').fill('5 min')
  await doubleClick(page, 'Send')
  await page.getByText('Sent the job. It starts at').waitFor()
  await page.reload()
  assert.equal(await page.getByText('Sent the job.').count(), 0)
  await page.goBack()
  assert.equal(await count('sms', 'created'), 1)

  await page.goto(`${url}/dead-letters?queue=letters`)
  await page.getByRole('row', { name: 'mail' }).getByRole('button', { name: 'Redrive…' }).click()
  await page.getByText('Redrive 3 jobs?').waitFor()
  await doubleClick(page, 'Yes, redrive')
  await page.getByText('3 moved').waitFor()
  await page.goBack()
  await page.getByText('3 moved').waitFor()
  assert.deepEqual([await count('mail', 'created'), await count('letters', 'created')], [3, 2])
})

test('a job is found by its payload or its id, is live after a retry, and Back after its delete is a page', async t => {
  await call('createQueue', { name: 'orders', options: { retryLimit: 0 } })
  for (let from = 100000; from < 105000; from += 500) {
    await call('insert', { name: 'orders', jobs: Array.from({ length: 500 }, (_, n) => ({ data: { a: 'x'.repeat(1500), orderNumber: `ORD-${from + n}` } })) })
  }
  const page = await open(t)
  await page.goto(`${url}/`)
  const find = async (/** @type {string} */ text) => {
    await page.getByLabel('Find a job').fill(text)
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')])
  }
  await find('"orderNumber":"ORD-100840"')
  await page.getByRole('cell', { name: 'ORD-100840' }).waitFor()
  const id = await page.locator('tbody a').innerText()
  await call('fail', { name: 'orders', id })
  await find(id)
  await press(page, 'Retry')
  await page.getByText('Retried the job.').waitFor()
  await call('complete', { name: 'orders', id, data: { shipped: true }, options: { includeQueued: true } })
  await page.getByText('"shipped": true').waitFor()

  await press(page, 'Delete…')
  await press(page, 'Yes, delete')
  await page.getByText('Deleted the job.').waitFor()
  await page.goBack()
  await page.getByText('1 deleted').waitFor()
  await page.goBack()
  await page.getByText('does not exist').waitFor()
})

test('a long search shows that it runs, can be stopped, and goes on', async t => {
  const page = await open(t)
  // However fast the machine, each request for more is answered as unfinished until the test lets it through.
  let finish = false
  await page.route(/jobs\?q=long/, async route => {
    const real = await (await route.fetch({ url: `${url}/jobs?q=ORD-10084${finish ? '' : 'none'}` })).text()
    const unfinished = `<div id="more"><div class="notice actions" role="status"><progress hidden></progress><span class="doing"></span>
      <button type="button" hidden>Stop</button> <a href="./jobs?q=long">Search on</a></div></div></main>`
    await route.fulfill({ contentType: 'text/html', body: finish ? real : real.replace(/<div id="more">[^]*<\/main>/, unfinished) }).catch(() => {})
  })
  await page.goto(`${url}/jobs?q=long`)
  await page.getByText('Searching').waitFor()
  await page.getByRole('button', { name: 'Stop' }).click()
  await page.getByText('Stopped').waitFor()
  finish = true
  await page.getByRole('link', { name: 'Search on' }).click()
  await page.getByRole('cell', { name: 'ORD-100849' }).waitFor()
})

test('ticked jobs and all that match are mended, with the count first and the outcome after', async t => {
  await call('createQueue', { name: 'bulk' })
  await failJobs('bulk', 70, 'disk 3 is full')
  await failJobs('bulk', 4, 'no route')
  const page = await open(t)
  await page.goto(`${url}/failures?queue=bulk`)
  await press(page, 'disk # is full')
  await page.getByLabel('Tick every job').check()
  await page.getByLabel('Tick job').first().uncheck()
  await press(page, 'Retry…')
  await page.getByText('Retry 49 jobs?').waitFor()
  await press(page, 'Yes, retry')
  await page.getByText('49 retried').waitFor()
  await press(page, 'Go back')
  await page.getByLabel('All that match').check()
  await press(page, 'Delete…')
  await page.reload()
  await page.getByText('Delete 21 jobs?').waitFor()
  await doubleClick(page, 'Yes, delete')
  await page.getByText('21 deleted').waitFor()
  assert.deepEqual([await count('bulk', 'retry'), await count('bulk', 'failed')], [49, 4])
})

test('a queue and a schedule are made and changed, a stranded job is run, and a job is signalled', async t => {
  const page = await open(t)
  await page.goto(`${url}/`)
  await press(page, 'New queue')
  await page.getByLabel('Name', { exact: true }).fill('made')
  await page.getByLabel('Rate limit the most').fill('100/min')
  await doubleClick(page, 'Create')
  await page.getByText('Created the queue.').waitFor()
  await press(page, 'Edit')
  await page.getByLabel('Max active').fill('3')
  await press(page, 'Save')
  await page.getByText('maxActive').waitFor()

  await page.goto(`${url}/new-schedule?queue=made`)
  await page.getByRole('textbox', { name: /^Expression/ }).fill('0 9 * * SAT-SUN')
  await press(page, 'Create')
  await page.getByText('Write: 0 9 * * SAT,SUN').waitFor()
  await page.getByRole('textbox', { name: /^Expression/ }).fill('0 9 1 1 *')
  await doubleClick(page, 'Create')
  await press(page, 'Pause')
  await doubleClick(page, 'Run now')
  assert.equal(await count('made', 'created'), 1)
  await page.goBack()
  await press(page, 'Delete…')
  await press(page, 'Yes, delete')
  await page.getByText('There are no schedules.').waitFor()

  /** @type {Record<string, string>} */
  const flow = await call('flow', { jobs: [{ ref: 'a', name: 'made' }, { ref: 'b', name: 'made', dependsOn: ['a'] }] })
  await call('deleteJob', { name: 'made', id: flow.a })
  await page.goto(`${url}/queue?name=made`)
  await press(page, 'Run them anyway…')
  await press(page, 'Yes, unblock')
  await page.goto(`${url}/job?queue=made&id=${flow.b}`)
  await page.getByText('It is ready').waitFor()
  await page.getByText('Signal this job').click()
  await page.getByLabel('Name of the signal').fill('paid')
  await press(page, 'Signal')
  await page.getByText('Gave the job the signal.').waitFor()
})

test('a job is sent and cancelled by keyboard alone', async t => {
  const page = await open(t)
  await page.goto(`${url}/?search=email`)
  await pressByKeyboard(page, 'email')
  await pressByKeyboard(page, 'Send')
  await pressByKeyboard(page, 'Cancel…')
  await pressByKeyboard(page, 'No, go back')
  await pressByKeyboard(page, 'Cancel…')
  await pressByKeyboard(page, 'Yes, cancel')
  await page.getByText('Cancelled the job.').waitFor()
})

test('filters, pages and actions work with no script', async t => {
  const page = await open(t, { javaScriptEnabled: false })
  await page.goto(`${url}/${pages.jobs}`)
  await page.getByRole('link', { name: 'Older' }).click()
  await page.getByText('user0@example.com').waitFor()
  await page.getByLabel('State').selectOption('failed')
  await page.getByRole('button', { name: 'Filter' }).click()
  await page.waitForURL(/state=failed/)
  await page.locator('tbody a').first().click()
  await page.getByRole('button', { name: 'Retry' }).click()
  await page.getByRole('button', { name: 'Yes, retry' }).click()
  await page.getByText('Retried the job.').waitFor()
})

test('a wrong password gets a page', async t => {
  const guarded = await serve(database, { LITEBOSS_AUTH: 'ada:secret' })
  t.after(guarded.stop)
  const page = await open(t, { httpCredentials: { username: 'ada', password: 'wrong' } })
  await page.goto(guarded.url)
  await page.getByRole('heading', { name: 'Sign in' }).waitFor()
})
