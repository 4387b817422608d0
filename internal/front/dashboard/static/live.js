// Keeps the parts of a page that are marked data-live up to date, and goes on with a search. Everything works without it.

const REFRESH_MILLISECONDS = 2000
const BUSY_MILLISECONDS = 250
/** A server that takes longer than this is shown as not answering, and is asked again after the next. */
const PATIENCE_MILLISECONDS = 4000
const TIMEOUT_MILLISECONDS = 30000
const NOTICE_MILLISECONDS = 12000

/**
 * Shows why the page may be out of date, or with '' that it is not.
 * @param {string} why
 */
function sign (why) {
  const stale = document.getElementById('stale')
  if (stale && stale.textContent !== why) Object.assign(stale, { textContent: why, hidden: !why })
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 */
async function load (address, signal) {
  // An address may have credentials in it, which fetch refuses.
  const { pathname, search } = new URL(address)
  const response = await fetch(window.location.origin + pathname + search, { signal, headers: { 'Liteboss-Once': document.body.dataset.token ?? '' } })
  return { status: response.status, page: new window.DOMParser().parseFromString(await response.text(), 'text/html') }
}

/** @type {WeakMap<Element, string>} each part as the server last sent it, before anything in it was unfolded */
const sent = new WeakMap([...document.querySelectorAll('[data-live]')].map(part => [part, part.innerHTML]))
let pressing = false

/**
 * Swaps in a part's new content, and keeps the keyboard's place in it, and how far it is scrolled.
 * @param {Element} part
 * @param {Element} fresh
 * @returns {boolean} false if a selection of its text holds it back
 */
function update (part, fresh) {
  const selection = document.getSelection()
  if (sent.get(part) === fresh.innerHTML || pressing) return true
  if (selection && !selection.isCollapsed && selection.containsNode(part, true)) return false
  const all = (/** @type {string} */ selector) => [...part.querySelectorAll(selector)]
  const controls = 'a, button, summary, [tabindex]'
  const place = all(controls).findIndex(control => control === document.activeElement)
  const scrolled = all('.scroll, pre').map(({ scrollLeft, scrollTop }) => ({ left: scrollLeft, top: scrollTop }))
  sent.set(part, fresh.innerHTML)
  part.replaceChildren(...fresh.childNodes)
  all('.scroll, pre').forEach((box, i) => box.scrollTo(scrolled[i] ?? {}))
  const focused = all(controls)[place]
  if (focused instanceof window.HTMLElement) focused.focus({ preventScroll: true })
  return true
}

/** @returns {Promise<string>} why the page is not up to date, or '' */
async function refresh () {
  const { status, page } = await load(window.location.href, AbortSignal.timeout(TIMEOUT_MILLISECONDS))
  if (status === 404) return 'not updating: this has been deleted'
  if (status !== 200) return 'not updating: the server reports an error'
  let held = false
  for (const part of document.querySelectorAll('[data-live]')) {
    const fresh = page.getElementById(part.id)
    if (fresh && !update(part, fresh)) held = true
    else if (fresh && !pressing && !fresh.hasAttribute('data-live')) part.removeAttribute('data-live')
  }
  return held ? 'not updating while text is selected' : ''
}

function keepLive () {
  if (!document.querySelector('[data-live]')) return
  const busy = document.querySelector('[data-busy]')
  setTimeout(async () => {
    if (!document.hidden || busy) {
      const late = setTimeout(sign, PATIENCE_MILLISECONDS, 'not updating: the server is not answering')
      sign(await refresh().catch(() => 'not updating: the server is out of reach'))
      clearTimeout(late)
    }
    keepLive()
  }, busy ? BUSY_MILLISECONDS : REFRESH_MILLISECONDS)
}

/** Follows an unfinished search, and adds what it finds to the list, until it ends or is stopped. */
async function searchOn () {
  const more = document.getElementById('more')
  const stop = new AbortController()
  /** @param {boolean} running */
  const show = running => {
    more?.querySelectorAll('[role=status] > :is(progress, button, a)').forEach(part => part.toggleAttribute('hidden', running === part.matches('a')))
    more?.querySelector('.doing')?.replaceChildren(running ? 'Searching, now' : 'Stopped. Searched')
  }
  for (let link; (link = more?.querySelector('[role=status] > a')) instanceof window.HTMLAnchorElement;) {
    show(true)
    more?.querySelector('button')?.addEventListener('click', () => stop.abort())
    const { page } = await load(link.href, stop.signal).catch(() => ({ page: null }))
    const rest = page?.getElementById('more')
    if (!page || !rest) {
      show(false)
      if (!stop.signal.aborted) sign('the search has failed')
      link.addEventListener('click', event => { event.preventDefault(); sign(''); searchOn() }, { once: true })
      return
    }
    document.querySelector('#found tbody')?.append(...page.querySelectorAll('#found tbody tr'))
    if (!document.querySelector('.unsearched')) more?.before(...page.querySelectorAll('.unsearched'))
    more?.replaceChildren(...rest.childNodes)
  }
}

function offerToTickAll () {
  const all = document.getElementById('tick-all')
  if (!(all instanceof window.HTMLInputElement)) return
  all.hidden = false
  all.addEventListener('change', () => {
    for (const box of document.querySelectorAll('input[name=job]')) Object.assign(box, { checked: all.checked })
  })
}

// The second half of a double click may land on the next page, on whatever button is then under the pointer.
document.addEventListener('click', event => {
  if (event.detail > 1 && event.target instanceof window.Element && event.target.closest('button, a')) event.preventDefault()
})
// A button that is swapped between the press and the release would miss its click.
for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'contextmenu']) {
  document.addEventListener(type, () => { pressing = type === 'pointerdown' })
}
// A page that the browser has kept has old figures, and tokens that have been used.
window.addEventListener('pageshow', event => event.persisted && window.location.reload())
setTimeout(() => document.getElementById('notice')?.classList.add('past'), NOTICE_MILLISECONDS)

const graph = document.getElementById('graph')
const current = graph?.querySelector('.current')?.getBoundingClientRect()
if (graph && current) {
  const box = graph.getBoundingClientRect()
  graph.scrollBy(current.x + current.width / 2 - box.x - box.width / 2, current.y + current.height / 2 - box.y - box.height / 2)
}

offerToTickAll()
searchOn()
keepLive()
