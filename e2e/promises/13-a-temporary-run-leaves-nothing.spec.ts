import {
  chain,
  deadLettersOf,
  ended,
  JSON_VALUES,
  leavesNothing,
  leftovers,
  numbered,
  PICKS_TEXT,
  post,
  postingSink,
  trial,
} from '@/e2e/runs/support'
import type { Deployment } from '@/e2e/support/deployment'
import type { FaultProxy } from '@/e2e/support/fault-proxy'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import type { ServeProcess } from '@/e2e/support/serve-process'
import { eventsOf, save, shows, through } from '@/e2e/worker/observe'

const group = serialGroup()
let patchbay: Deployment, proxy: FaultProxy, web: ServeProcess, worker: ServeProcess

test.beforeAll(async () => {
  proxy = await group.connectProxy()
  patchbay = await group.deploy({ settings: through(proxy, { autoRestart: { enabled: false } }), start: false })
  ;[web, worker] = await Promise.all([patchbay.start({ only: 'web' }), patchbay.start({ only: 'worker' })])
  const condition = async () => (await patchbay.api('admin').request('GET', '/api/v1/clusters')).body.items[0].condition
  await expect.poll(condition).toBe('ok')
})

async function replaceWorker() {
  await worker.kill()
  worker = await patchbay.start({ only: 'worker' })
}

/** It gives no record, so its trial lasts. */
const silent = (topic: string) => timerConfig(topic, { 'camel.source.endpoint.delay': '600000' })

test('a trial writes to no real topic or far end, shows nowhere, and restarts no other connector', async ({
  kcat,
  topics,
  receiver,
  stack,
}) => {
  const [name, api] = [unique('real'), patchbay.api('admin')]
  const topic = `payments.${name}`
  await kcat.produceAll(
    topic,
    numbered(3, (at) => `private-${at}`),
  )
  await save(api, `${name}-once`, {
    config: timerConfig(`${topic}.starts`, { 'camel.source.endpoint.repeatCount': '1' }),
  })
  const config = postingSink(topic, receiver, { 'consumer.override.group.id': topic })
  await save(api, name, { config })
  await expect.poll(() => receiver.requests).toHaveLength(3)
  await expect.poll(() => kcat.read(`${topic}.starts`)).toHaveLength(1)

  const held = proxy.hold({ method: 'PUT', path: /-run\..*\/stop$/ })
  const [sink, source] = await Promise.all([
    trial(api, name, { config: { ...config, ...chain({ wrap: ['HoistField$Value', { field: 'body' }] }) } }),
    trial(api, `${name}-source`, { config: timerConfig(`${topic}.never`, { 'camel.source.endpoint.period': '50' }) }),
  ])
  expect(sink.records.map(({ output }: { output: string }) => output)).toEqual(
    [0, 1, 2].map((at) => `Struct{body=private-${at}}`),
  )
  expect(source.records[0]).toMatchObject({ topic: `${topic}.never` })
  const listings = proxy.calls.length
  await expect
    .poll(() => proxy.calls.slice(listings).filter(({ path }) => path.endsWith('expand=info')).length)
    .toBeGreaterThan(1)
  expect(
    (await api.list()).text + (await api.request('GET', '/connect/dev/connectors?expand=status')).text,
  ).not.toContain('-run.')
  held.release()

  await leavesNothing(stack, patchbay)
  expect(receiver.requests).toHaveLength(3)
  expect(await topics.list()).not.toContain(`${topic}.never`)
  expect(
    [await kcat.read(topic), await kcat.read(`${topic}.dead`), await kcat.read(`${topic}.starts`)].map(
      ({ length }) => length,
    ),
  ).toEqual([3, 0, 1])
  for (const own of Object.values(patchbay.topics))
    expect(JSON.stringify(await kcat.read(own))).not.toContain('private-')
  expect(patchbay.logs()).not.toContain('private-')
})

test('nothing is left when the browser leaves, or when a create lands after its trial and its worker have gone', async ({
  stack,
  connect,
}) => {
  const name = unique('gone')
  const leaving = new AbortController()
  const headers = { authorization: `Bearer ${patchbay.tokens.admin}`, 'content-type': 'application/json' }
  const body = JSON.stringify({ config: timerConfig(`payments.${name}`) })
  const held = proxy.hold({ method: 'POST', path: '/connectors' })
  const asked = fetch(`${web.url}/api/v1/clusters/dev/connectors/${name}/trial`, {
    method: 'POST',
    headers,
    body,
    signal: leaving.signal,
  })
  await expect.poll(() => held.hits()).toBe(1)
  expect(await leftovers(stack, patchbay.topicPrefix)).toHaveLength(1)
  leaving.abort()
  await asked.catch(() => {})
  await replaceWorker()
  await leavesNothing(stack, patchbay, 30_000)

  const late = proxy.calls.length
  held.release()
  // The removal of offsets is asked for again while Connect turns it away.
  const deleted = () =>
    new Set(proxy.calls.slice(late).flatMap(({ method, path }) => (method === 'DELETE' ? path : [])))
  await expect
    .poll(() => [...deleted()])
    .toEqual([expect.stringMatching(/\/offsets$/), expect.stringMatching(/-run\.[^/]+$/)])
  await leavesNothing(stack, patchbay)
  expect((await connect.names()).join()).not.toContain(patchbay.topicPrefix)
})

test('nothing is left when the web process is killed, and Connect is away as the lease runs out', async ({
  stack,
  connect,
}) => {
  const name = unique('killed')
  const asked = post(patchbay.api('admin'), name, '/trial', { config: silent(`payments.${name}`) }).catch(() => {})
  await expect.poll(async () => (await connect.names()).join()).toContain(`${patchbay.topicPrefix}-run.`)
  await web.kill()
  await asked
  const away = proxy.on({ method: 'PUT', path: /\/stop$/ }, { status: 503 })
  await expect.poll(() => away.hits(), { timeout: 70_000 }).toBeGreaterThan(1)
  away.remove()
  await leavesNothing(stack, patchbay)
  web = await patchbay.start({ only: 'web' })
})

test('a set-aside and a resend whose worker is killed in the middle are finished by the next', async ({
  kcat,
  receiver,
  connect,
  stack,
}) => {
  const [name, api] = [unique('halfway'), patchbay.api('admin')]
  const topic = `payments.${name}`
  const bodies = () => receiver.requests.map(({ body }) => body)
  await kcat.produceAll(topic, [
    ['a', { text: 'before' }],
    ['b', '"aside"'],
    ['c', { text: 'after' }],
  ])
  const config = postingSink(topic, receiver, PICKS_TEXT)
  await save(api, name, { config })
  await shows(api, name, { health: 'failed' })

  let held = proxy.hold({ method: 'PATCH', path: `/connectors/${name}/offsets` }, 'after')
  expect((await post(api, name, '/set-aside')).status).toBe(200)
  await expect.poll(() => held.hits()).toBe(1)
  await expect
    .poll(async () => (await connect.request('GET', `/connectors/${name}/offsets`)).text)
    .toContain('"kafka_offset":2')
  await worker.kill()
  held.release()
  await replaceWorker()
  expect(await ended(api, name)).toMatchObject({ state: 'done', message: expect.stringContaining('offset 1.') })
  await expect.poll(bodies).toEqual(['before', 'after'])
  expect(await connect.config(name)).toEqual({ ...config, name })

  await save(api, name, { config: postingSink(topic, receiver, JSON_VALUES) })
  held = proxy.hold({ method: 'PUT', path: /-run\..*\/stop$/ })
  expect((await post(api, name, '/dead-letters/resend')).status).toBe(200)
  await expect.poll(() => held.hits()).toBe(1)
  expect((await post(api, name, '/dead-letters/resend')).status).toBe(409)
  await worker.kill()
  held.release()
  await replaceWorker()
  expect(await ended(api, name)).toMatchObject({ state: 'done' })
  expect(bodies().filter((body) => body === 'aside')).toHaveLength(1)
  expect(await deadLettersOf(api, name)).toMatchObject({ total: 0, dealtWith: 1 })
  expect(await eventsOf(api, name, 'drift')).toEqual([])
  await leavesNothing(stack, patchbay)
})
