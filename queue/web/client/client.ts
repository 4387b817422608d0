// A client whose types openapi-typescript has made from /openapi.json. It must compile with no cast. `make client` runs it.

import assert from 'node:assert/strict'
import createClient from 'openapi-fetch'
import type { components, paths } from '../../../.tools/openapi.d.ts'

type Schemas = components['schemas']

const client = createClient<paths>({ baseUrl: process.argv[2] })

function replyOf<Reply> ({ data, error }: { data?: Reply, error?: { error: Schemas['Error'] } }): Reply {
  if (!data) throw new Error(error?.error.message)
  return data
}

const resultOf = <Result>(response: Parameters<typeof replyOf<{ result: Result }>>[0]) => replyOf(response).result

const name = 'email'
replyOf(await client.POST('/api/createQueue', { body: { name, options: { policy: 'standard', retryLimit: 0 } } }))
const id = resultOf(await client.POST('/api/send', { body: { name, data: { to: 'ada' }, options: { priority: 1, group: { id: 'g' } } } }))
resultOf(await client.POST('/api/send', { body: { name } }))

const [job, other] = resultOf(await client.POST('/api/fetch', { body: { name, options: { batchSize: 2 } } }))
const attempt: number = job.retryCount + 1
assert.deepEqual([job.id, job.data, attempt], [id, { to: 'ada' }, 1])
assert.equal(resultOf(await client.POST('/api/complete', { body: { name: job.name, id: job, data: { sent: true } } })).affected, 1)

assert.ok(other.claim)
assert.equal(resultOf(await client.POST('/api/fail', { body: { name, id: other.claim } })).affected, 1)

const states: Schemas['JobState'][] = resultOf(await client.POST('/api/findJobs', { body: { name } })).map(found => found.state)
assert.deepEqual(states.sort(), ['completed', 'failed'])
assert.equal(resultOf(await client.GET('/api/getJobById', { params: { query: { name, id: job.id } } }))?.state, 'completed')

// The types are no mere `any`: each of these is a mistake to the compiler, as it is to the server.
const mistakes = await Promise.all([
  // @ts-expect-error there is no such policy
  client.POST('/api/createQueue', { body: { name: 'other', options: { policy: 'fastest' } } }),
  // @ts-expect-error the queue's name is required
  client.POST('/api/fetch', { body: {} }),
  // @ts-expect-error a number names no job
  client.POST('/api/complete', { body: { name, id: 7 } })
])
assert.deepEqual(mistakes.map(({ response }) => response.status), [400, 400, 400])
