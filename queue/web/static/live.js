// Keeps the parts of a page that are marked data-live up to date. Everything else works without it.

const REFRESH_MILLISECONDS = 2000

/**
 * Swaps in a part's new content, and keeps the keyboard's place in it.
 * @param {Element} part
 * @param {Element} fresh
 */
function update (part, fresh) {
  if (part.innerHTML === fresh.innerHTML || !document.getSelection()?.isCollapsed) return
  const controls = () => [...part.querySelectorAll('a, button')]
  const place = controls().findIndex(control => control === document.activeElement)
  part.replaceChildren(...fresh.childNodes)
  const focused = controls()[place]
  if (focused instanceof window.HTMLElement) focused.focus({ preventScroll: true })
}

/** @returns {Promise<boolean>} whether the server answered */
async function refresh () {
  // An address may have credentials in it, which fetch refuses.
  const response = await fetch(window.location.origin + window.location.pathname + window.location.search)
  const page = new window.DOMParser().parseFromString(await response.text(), 'text/html')
  for (const part of document.querySelectorAll('[data-live]')) {
    const fresh = page.getElementById(part.id)
    if (fresh) update(part, fresh)
  }
  return response.ok
}

async function keepLive () {
  if (!document.hidden) {
    const answered = await refresh().catch(() => false)
    document.getElementById('stale')?.toggleAttribute('hidden', answered)
  }
  setTimeout(keepLive, REFRESH_MILLISECONDS)
}

if (document.querySelector('[data-live]')) setTimeout(keepLive, REFRESH_MILLISECONDS)
