// Fills a database with something for every page to show.

const MARKUP = '<img src=x onerror="document.title=1">'
const STACK = `Error: mailbox full\n    at deliver (/srv/app/mail/smtp.js:41:11)\n    at async Worker.run (/srv/app/worker.js:12:5) ${MARKUP}`
const RULE = 'DTSTART;TZID=America/Los_Angeles:20270104T090000\nRRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;BYHOUR=9,17;BYMINUTE=0,30;WKST=SU'

/**
 * @param {<T = string>(method: string, args: object) => Promise<T>} call
 * @returns {Promise<Record<string, string>>} each page's address, by name
 */
export async function seed (call) {
  const reports = `reports/${'monthly-'.repeat(8)}`
  await call('createQueue', { name: 'undelivered' })
  await call('createQueue', { name: 'email', options: { deadLetter: 'undelivered', retryLimit: 0, warningQueueSize: 5, history: 5 } })
  await call('createQueue', { name: reports, options: { deadLetter: 'undelivered', retryLimit: 0 } })
  await call('createQueue', { name: 'ledger', options: { policy: 'key_strict_fifo', retryLimit: 0 } })
  await call('insert', { name: 'email', jobs: Array.from({ length: 60 }, (_, n) => ({ data: { to: `user${n}@example.com` } })) })

  const failed = await call('send', { name: 'email', data: { subject: MARKUP, long: 'x'.repeat(300) }, options: { singletonKey: MARKUP, priority: 1 } })
  await call('fetch', { name: 'email' })
  await call('setProgress', { name: 'email', id: failed, data: { sent: 3, of: 10 } })
  await call('fail', { name: 'email', id: failed, data: { message: `mailbox 17 is full ${MARKUP}`, stack: STACK } })

  const holder = await call('send', { name: 'ledger', options: { singletonKey: 'account-7' } })
  await call('send', { name: 'ledger', options: { singletonKey: 'account-7' } })
  await call('fail', { name: 'ledger', id: holder, data: { message: 'the books do not balance' } })

  /** @type {Record<string, string>} */
  const flow = await call('flow', {
    jobs: [
      { ref: 'fetch', name: reports },
      ...['a', 'b', 'c'].map(ref => ({ ref, name: reports, dependsOn: ['fetch'] })),
      { ref: 'mail', name: 'email', dependsOn: ['fetch', 'a', 'b', 'c'] }
    ]
  })
  await call('fail', { name: reports, id: flow.fetch, data: { message: 'HTTP 502 from the warehouse' } })
  await call('schedule', { name: 'email', cron: '0 12 1 1 ? *', data: { kind: 'greeting' }, options: { tz: 'BST', key: 'new-year' } })
  await call('schedule', { name: reports, cron: RULE })
  await call('supervise', {})
  return {
    overview: '',
    queue: 'queue?name=ledger',
    stranded: `queue?name=${reports}`,
    jobs: 'jobs?queue=email',
    found: 'jobs?state=failed&since=1d',
    failures: 'failures',
    job: `job?queue=email&id=${failed}`,
    flow: `job?queue=${reports}&id=${flow.b}`,
    mend: 'mend?action=retry&state=failed',
    'dead-letters': 'dead-letters',
    schedules: 'schedules',
    'new-schedule': 'new-schedule',
    'delete-schedule': 'delete-schedule?queue=email&key=new-year',
    'new-queue': 'new-queue',
    'edit-queue': 'edit-queue?queue=email',
    send: 'send?queue=ledger',
    warnings: 'warnings',
    instances: 'instances',
    error: 'queue?name=nowhere'
  }
}
