import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import { secretRoutes } from '@/lib/contract/routes/secrets'
import { FACETS } from '@/lib/contract/schemas/connector-list'
import { AUDIT_FACETS } from '@/lib/contract/schemas/history'
import { inBatches } from './batches'
import { Client } from './client'
import { fetchEvents } from './history'
import type { PlannedSave } from './plan'
import { exitCodeOf, summary } from './report'
import { save } from './save'
import { fetchConnectors, openCluster } from './session'
import { waitFor } from './wait'

/** A stand-in for the server, for its faults and for more pages than a test could fill. */
async function standIn(answer: (response: ServerResponse, call: { url: URL; body: string; count: number }) => unknown) {
  let count = 0
  const server = createServer(async (request, response) => {
    answer(response, { url: new URL(request.url!, 'http://127.0.0.1'), body: await text(request), count: ++count })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return { client: new Client({ url, token: 'token' }), cluster: 'dev' }
}

const json = (response: ServerResponse, body: unknown, status = 200) =>
  response.writeHead(status).end(JSON.stringify(body))
const blank = { revision: null, request: null, message: null, errors: [], warnings: [], changes: [] }
const nulls =
  'team revision message warning reportedState changedAt changedBy lastSeen actor approver approverComment request comment previousRevision'
const row = {
  ...Object.fromEntries(nulls.split(' ').map((key) => [key, null])),
  ...{ cluster: 'dev', state: 'running', sync: 'synced', health: 'running', config: {}, violations: [] },
  ...{ id: 'e', at: '2025-01-01T00:00:00.000Z', uncompared: [], action: 'edit', unverified: false, changes: [] },
  traffic: { perSecond: null, lastRecordAt: null },
}
const cluster = {
  ...{ review: false, readOnly: false, drift: 'report', registryTopic: 'registry', condition: 'ok' },
  ...{ message: null, lastSeen: null, connectVersion: null },
}
const counts = Object.fromEntries([...FACETS, ...AUDIT_FACETS].map((facet) => [facet, {}]))
const stepsOf = (count: number): PlannedSave[] =>
  Array.from({ length: count }, (_, index) => ({
    entry: { name: `c${index}`, config: {} },
    item: { ...blank, name: `c${index}`, file: 'all.json', outcome: 'created', state: null },
  }))

test.each<[string, (response: ServerResponse) => unknown, string, number]>([
  ['a dropped connection', (response) => response.destroy(), '50 created, 20 not saved, 50 unknown.', 5],
  ["a proxy's 504", (response) => response.writeHead(504).end('<html>'), '50 created, 20 not saved, 50 unknown.', 5],
  ['a short answer', (response) => json(response, { items: [] }), '50 created, 20 not saved, 50 unknown.', 5],
  [
    'an expired token',
    (response) => json(response, { code: 'unauthenticated', detail: 'It expired.' }, 401),
    '50 created, 70 not saved.',
    2,
  ],
])('after %s halfway, every connector has its true outcome', async (_, fault, words, code) => {
  const session = await standIn((response, { body, count }) => {
    const items = JSON.parse(body).connectors.map(({ name }: { name: string }) => ({
      ...blank,
      name,
      outcome: 'created',
    }))
    return count === 1 ? json(response, { items }) : fault(response)
  })
  const { items, failure } = await save(session, stepsOf(120), {})
  expect([summary(items), exitCodeOf(items)]).toEqual([words, code])
  expect(failure!.message).toContain(session.client.url)
})

test('an interrupted save leaves in doubt only what was on its way', async () => {
  const controller = new AbortController()
  const session = await standIn(() => controller.abort())
  const { items } = await save(session, stepsOf(51), { signal: controller.signal })
  expect(summary(items)).toBe('1 not saved, 50 unknown.')
})

test('the worst outcome decides the exit code', () => {
  const codeOf = (live: boolean, ...outcomes: PlannedSave['item']['outcome'][]) =>
    exitCodeOf(
      outcomes.map((outcome) => ({ outcome })),
      live,
    )
  expect([
    codeOf(true, 'created', 'unchanged'),
    codeOf(true, 'created', 'requested'),
    codeOf(false, 'requested'),
    codeOf(true, 'requested', 'refused'),
  ]).toEqual([0, 3, 4, 2])
})

test('a batch stays under 1 MiB', () => {
  expect(inBatches(Array.from({ length: 7 }, () => 'x'.repeat(256 * 1024))).map(({ length }) => length)).toEqual([
    3, 3, 1,
  ])
})

test.each<[string, (response: ServerResponse) => unknown, RegExp]>([
  ['a web page', (response) => response.end('<html>'), /is not Patchbay/],
  ['other JSON', (response) => json(response, { hello: 1 }), /is not Patchbay/],
  ['a redirect', (response) => response.writeHead(302, { Location: '/sso?state=1' }).end(), /redirects to \/sso\.$/],
  ['silence', () => {}, /^No answer from \S+ within 1 s\.$/],
])('a server that answers with %s is named as such', async (kind, answer, message) => {
  const { client } = await standIn(answer)
  const options = kind === 'silence' ? { timeoutMs: 50 } : {}
  await expect(client.call(clusterRoutes.listClusters, {}, options)).rejects.toThrow(message)
})

test('a rate limit is waited out', async () => {
  const { client } = await standIn((response, { count }) =>
    count === 1
      ? response.writeHead(429, { 'Retry-After': '0.01' }).end()
      : json(response, { resealed: count, skipped: [] }),
  )
  expect(await client.call(secretRoutes.reseal, {})).toMatchObject({ resealed: 2 })
})

test('a save that is interrupted while it waits out a rate limit leaves nothing in doubt', async () => {
  const controller = new AbortController()
  const session = await standIn((response) => response.writeHead(429, { 'Retry-After': '10' }).end())
  const original = Response.prototype.arrayBuffer
  const reading = vi.spyOn(Response.prototype, 'arrayBuffer').mockImplementation(function (this: Response) {
    return original.call(this).finally(() => controller.abort())
  })
  onTestFinished(() => reading.mockRestore())
  expect(summary((await save(session, stepsOf(2), { signal: controller.signal })).items)).toBe('2 not saved.')
})

test('many calls at once under one signal make Node print no warning', async () => {
  const { client } = await standIn((response) => json(response, { items: [] }))
  const warning = vi.spyOn(process, 'emitWarning')
  onTestFinished(() => warning.mockRestore())
  const { signal } = new AbortController()
  await Promise.all(Array.from({ length: 25 }, () => client.call(clusterRoutes.listClusters, {}, { signal })))
  expect(warning).not.toHaveBeenCalled()
})

test('the cluster has to be named when there are several', async () => {
  const { client } = await standIn((response) =>
    json(response, { items: ['dev', 'prod'].map((name) => ({ ...cluster, name })) }),
  )
  vi.stubEnv('PATCHBAY_TOKEN', 'token')
  onTestFinished(() => void vi.unstubAllEnvs())
  await expect(openCluster({ url: client.url })).rejects.toThrow('Give --cluster with one of: dev, prod.')
  expect((await openCluster({ url: client.url, cluster: 'prod' })).cluster).toBe('prod')
})

test('connectors and history are read to their last page', async () => {
  const names = Array.from({ length: 1201 }, (_, index) => `c${index}`)
  const session = await standIn((response, { url }) => {
    const from = Number(url.searchParams.get('cursor'))
    const to = from + Number(url.searchParams.get('limit'))
    // An event's `state` is a change of the run state, and most have none.
    const state = url.pathname.endsWith('/history') ? undefined : row.state
    const items = names.slice(from, to).map((name) => ({ ...row, name, state }))
    json(response, { items, counts, total: names.length, next: to < names.length ? String(to) : null, complete: true })
  })
  expect((await fetchConnectors(session.client, {})).map(({ name }) => name)).toEqual(names)
  expect((await fetchEvents(session, undefined)).items.map(({ name }) => name)).toEqual(names)
  expect((await fetchEvents(session, undefined, 501)).items).toHaveLength(501)
})

test('a wait for many reads the list, and a wait for the last few reads each', async () => {
  const names = Array.from({ length: 30 }, (_, index) => `c${index}`)
  const paths: string[] = []
  const session = await standIn((response, { url }) => {
    paths.push(url.pathname)
    const items = names.map((name) => ({
      ...row,
      name,
      revision: 'r',
      sync: { c7: 'rejected', c8: 'pending' }[name] ?? 'synced',
    }))
    if (paths.length === 1) json(response, { items, counts, total: items.length, next: null })
    else json(response, { code: 'unauthenticated', detail: 'It expired.' }, 401)
  })
  const goals = names.map((name) => ({ name, revision: 'r' }))
  expect(await waitFor(session, goals, { wait: true })).toEqual([
    { name: 'c7', message: 'Its sync is rejected.' },
    { name: 'c8', message: expect.stringContaining('It expired.') },
  ])
  expect(paths).toEqual(['/api/v1/connectors', '/api/v1/clusters/dev/connectors/c8'])
})

test('a wait that ends before a new config has stayed running is no success', async () => {
  const names = Array.from({ length: 30 }, (_, index) => `c${index}`)
  const items = names.map((name) => ({ ...row, name, revision: 'r' }))
  const session = await standIn((response) => json(response, { items, counts, total: items.length, next: null }))
  const goals = names.map((name) => ({ name, revision: 'r', fresh: true }))
  // The clock passes the deadline during the first look.
  const clock = vi.spyOn(Date, 'now').mockReturnValueOnce(0).mockReturnValue(120_000)
  onTestFinished(() => clock.mockRestore())
  expect(await waitFor(session, goals, { wait: true })).toEqual(
    names.map((name) => ({ name, message: 'Gave up after 120 s. It has only just started.' })),
  )
})

test('a pause of many looks at the tasks too, which the list leaves out', async () => {
  const items = Array.from({ length: 30 }, (_, n) => ({ ...row, name: `c${n}`, state: 'paused', health: 'paused' }))
  const refusals = { edit: null, operate: null, delete: null, traces: null }
  const detail = { instance: null, drift: [], driftKind: null, autoRestart: null, refusals }
  const session = await standIn((response, { url }) => {
    const item = items.find(({ name }) => url.pathname.endsWith(`/${name}`))
    const state = item?.name === 'c7' ? 'RUNNING' : 'PAUSED'
    const tasks = [{ id: 0, state, worker: null, cause: null, hint: null, trace: null }]
    json(response, item ? { ...item, ...detail, tasks } : { items, counts, total: items.length, next: null })
  })
  const goals = items.map(({ name }) => ({ name, state: 'paused' as const }))
  expect(await waitFor(session, goals, { wait: true, timeout: 0 })).toEqual([
    { name: 'c7', message: 'Gave up after 0 s. Task 0 is still running.' },
  ])
})
