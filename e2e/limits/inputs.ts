import { randomBytes } from 'node:crypto'
import { get } from 'node:http'
import { expect } from '@playwright/test'
import { typicalConnector } from '@/e2e/bench/configs'
import { range } from '@/e2e/bench/measure'
import { produce } from '@/e2e/bench/records'
import { timerConfig } from '@/e2e/support/configs'
import { connectClient } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import type { Answer, Json } from '@/e2e/support/http'
import { unique } from '@/e2e/support/names'
import { eventMessage } from '@/lib/adapters/records/history'
import type { Store } from '@/prisma-free-state/types'

/**
 * The heaviest inputs, each just below its limit and far past it. `e2e/interop/limits.spec.ts` runs them on processes with
 * the chart's heaps, and the benchmark's row `stalls` times `/healthz` meanwhile.
 */

export interface Target {
  /** With a web process, and no worker. */
  patchbay: Deployment
  store: Store
}

interface Input {
  settings?: (settings: Json) => unknown
  /** What is no part of the input. */
  prepare?: (target: Target) => Promise<unknown>
  send: (target: Target) => Promise<unknown>
}

/** What Node gives itself in the chart's containers. */
export const HEAP = {
  web: { NODE_OPTIONS: '--max-old-space-size=512' },
  worker: { NODE_OPTIONS: '--max-old-space-size=384' },
}

const BATCH = '/api/v1/clusters/dev/batch'
const LONG = { timeout: 300_000 }
const TOPIC = 'payments.limits'
const [FILES, HASHES] = [unique('files'), unique('hashes')]
const ROUTER = 'org.apache.kafka.connect.transforms.RegexRouter'

function expectRefusal({ status, text }: Answer, limit: string) {
  expect({ status, text }).toEqual({ status: 413, text: expect.stringContaining(limit) })
  expect(text.length).toBeLessThan(1000)
}

function expectStatus({ status, text, body }: Answer, wanted: number) {
  expect(status, text.slice(0, 500)).toBe(wanted)
  return body
}

const largeConfig = () => timerConfig(TOPIC, { note: randomBytes(100_000).toString('hex') })

const routed = (routers: number, regex: (router: number) => string) => ({
  ...timerConfig(
    range(5)
      .map((topic) => `payments.t${topic}.x`)
      .join(),
  ),
  transforms: range(routers)
    .map((router) => `r${router}`)
    .join(),
  ...Object.fromEntries(
    range(routers).flatMap((router) => [
      [`transforms.r${router}.type`, ROUTER],
      [`transforms.r${router}.regex`, regex(router)],
      [`transforms.r${router}.replacement`, 'payments.routed'],
    ]),
  ),
})
const alternatives = (count: number, word: unknown = 't') =>
  range(count)
    .map((at) => `${word}${at}\\.\\w{1,249}`)
    .join('|')

async function sourceWithOffsets({ patchbay }: Target, name: string, count: number, file: (at: number) => string) {
  const connect = connectClient(patchbay.settings.clusters.dev.url)
  const api = patchbay.api('engineer')
  expectStatus(await api.put(name, { config: timerConfig(TOPIC), state: 'stopped' }), 201)
  await expect.poll(async () => (await api.get(name)).body, LONG).toMatchObject({ sync: 'synced', health: 'stopped' })
  const offsets = range(count).map((at) => ({ partition: { file: file(at) }, offset: { position: at } }))
  expectStatus(await connect.request('PATCH', `/connectors/${name}/offsets`, { offsets }), 200)
}

export const INPUTS: Record<string, Input> = {
  'dry runs of a batch with many keys, connectors or lists': {
    async send({ patchbay }) {
      const keys = JSON.stringify(Object.fromEntries(range(1995).map((key) => [`k${key}`, 'v'])))
      const batch = (count: number, item: (at: number) => string) =>
        `{"dryRun":true,"connectors":[${range(count).map(item)}]}`
      const wide = (at: number) => `{"name":"c${at}","config":${keys}}`
      for (const account of ['visitor', 'engineer'] as const) {
        const send = (body: string) => patchbay.api(account).request('POST', BATCH, { body })
        expect(expectStatus(await send(batch(250, wide)), 200).items).toHaveLength(250)
        expectRefusal(await send(batch(1000, wide)), '500,000 JSON values')
        expectRefusal(await send(batch(250_000, (at) => `{"name":"c${at}","config":{}}`)), '10,000 connectors')
        expectRefusal(await send(`{"connectors":[${'[],'.repeat(7_000_000)}[]]}`), '10,000 connectors')
        expect(expectStatus(await send(batch(1, wide) + ' '.repeat(30 * 2 ** 20)), 200).items).toHaveLength(1)
        expectStatus(await send(JSON.stringify({ connectors: [], comment: 'a\n'.repeat(10_000_000) })), 422)
      }
    },
  },

  'routers with large patterns': {
    async send({ patchbay }) {
      const admin = patchbay.api('admin')
      const save = (name: string, config: object) => admin.put(name, { config, team: 'payments', state: 'stopped' })
      const saved = {
        unread: routed(1, () => alternatives(250)),
        groups: routed(1, () => '(\\w?)'.repeat(500)),
        dearest: routed(5, (router) => alternatives(7, `t${router}`)),
      }
      for (const [name, config] of Object.entries(saved)) {
        expectStatus(await save(name, config), 201)
        for (let read = 0; read < 20; read++) expectStatus(await admin.get(name), 200)
      }
      expectStatus(await admin.list(), 200)
      expectRefusal(
        await save(
          'past',
          routed(500, (router) => alternatives(7, router)),
        ),
        '10,000 alternatives',
      )
      expectRefusal(
        await save(
          'long',
          routed(8, (router) => `(?i)${router}${'\\W'.repeat(9000)}`),
        ),
        '10,000 alternatives',
      )
    },
  },

  'requests for review of 200 KB': {
    settings: (settings) => (settings.clusters.dev.review = true),
    async send({ patchbay }) {
      const ask = (at: number) => patchbay.api('engineer').put(`asked-${at}`, { config: largeConfig() })
      const answers: Answer[] = []
      for (const at of range(220)) answers.push(await ask(at))
      const taken = answers.filter(({ status }) => status === 202).length
      expect(taken).toBeGreaterThan(150)
      for (const answer of answers.slice(taken)) expectRefusal(answer, '32 MiB')
      expectRefusal(await ask(220), '32 MiB')
      const listed = await patchbay.api('reviewer').request('GET', '/api/v1/requests?limit=500')
      expect(expectStatus(listed, 200).total).toBe(taken)
      await patchbay.start({ only: 'worker', env: HEAP.worker })
    },
  },

  "a team's configs of 200 KB": {
    async send({ patchbay }) {
      const answers: Answer[] = []
      for (const at of range(150))
        answers.push(await patchbay.api('engineer').put(`large-${at}`, { config: largeConfig() }))
      expect(answers.filter(({ status }) => status === 201).length).toBeGreaterThan(100)
      expectRefusal(answers.at(-1)!, '24 MiB')
      const page = await patchbay.api('visitor').list({ limit: '1000' })
      expect(page.text.length).toBeLessThan(5_000_000)
      expect(page.body.next).not.toBeNull()

      const connectors = range(100).map((at) => ({ name: `large-${at}`, config: timerConfig(TOPIC) }))
      const shrink = () => patchbay.api('engineer').request('POST', BATCH, { body: { dryRun: true, connectors } })
      const statuses = await Promise.all(range(30).map(async () => (await shrink()).status))
      expect(new Set(statuses)).toEqual(new Set([200, 429]))
      expectStatus(await shrink(), 200)
    },
  },

  'history after 339 saves of 200 KB': {
    async prepare({ patchbay }) {
      for (let save = 0; save < 339; save++) await patchbay.api('engineer').put('large', { config: largeConfig() })
    },
    async send({ patchbay }) {
      const [api, ids] = [patchbay.api('visitor'), new Set()]
      for (let cursor: string | null = ''; cursor !== null;) {
        const page = await api.request('GET', `/api/v1/history?limit=500&cursor=${cursor}`)
        expect(page.text.length).toBeLessThan(5_000_000)
        for (const { id } of page.body.items) ids.add(id)
        cursor = page.body.next
      }
      expect(ids.size).toBe(339)
      expectStatus(await api.request('GET', `${api.path('large')}/revisions`), 200)
    },
  },

  '200 pages of 4 MiB at once, and 600 that are never read': {
    async prepare({ patchbay }) {
      for (let save = 0; save < 20; save++) await patchbay.api('engineer').put('large', { config: largeConfig() })
    },
    async send({ patchbay }) {
      const path = '/api/v1/history?limit=500'
      const status = async (account: 'visitor' | 'engineer') =>
        (await patchbay.api(account).request('GET', path)).status
      expect(await Promise.all(range(200).map(() => status('visitor')))).toEqual(range(200).map(() => 200))

      const headers = { authorization: `Bearer ${patchbay.tokens.visitor}` }
      const unread = range(600).map(() => get(patchbay.url + path, { headers, agent: false }).on('error', () => {}))
      const statuses = new Set()
      for (const each of unread) each.on('response', ({ statusCode }) => statuses.add(statusCode))
      await expect.poll(() => [...statuses].sort()).toEqual([200, 429])
      expect(await status('engineer')).toBe(200)
      for (const each of unread) each.destroy()
      await expect.poll(() => status('visitor')).toBe(200)
    },
  },

  'a batch of 10,000, the first list, and their export': {
    async send({ patchbay }) {
      const admin = patchbay.api('admin')
      const send = (count: number) =>
        admin.request('POST', BATCH, { body: { connectors: range(count).map(typicalConnector) } })
      const { items } = expectStatus(await send(10_000), 200)
      expect(items.filter(({ outcome }: Json) => outcome !== 'created').slice(0, 1)).toEqual([])
      expect(expectStatus(await admin.list(), 200).total).toBe(10_000)
      const file = await admin.request('POST', '/api/v1/export', { body: { connectors: {}, format: 'strimzi' } })
      expect(file.text.match(/^kind: KafkaConnector$/gm)).toHaveLength(10_000)
      expect(await send(10_001)).toMatchObject({ status: 422, text: expect.stringContaining('10,000 connectors') })
      expectRefusal(await send(21_000), '10,000 connectors')
    },
  },

  'history pages at a million events': {
    async prepare({ patchbay, store }) {
      for (const round of range(100)) {
        const event = { cluster: 'dev', action: 'restart', actor: { id: 'engineer', name: 'engineer' } }
        const of = (at: number) => ({ ...event, name: `connector-${at}`, comment: `Round ${round}` })
        await produce(
          store,
          range(10_000).map((at) => eventMessage(patchbay.topics.history, of(at))),
        )
      }
      const total = async () => (await patchbay.api('visitor').request('GET', '/api/v1/history?limit=1')).body.total
      await expect.poll(total, LONG).toBe(1_000_000)
    },
    async send({ patchbay }) {
      const page = async (query: string) =>
        expectStatus(await patchbay.api('visitor').request('GET', `/api/v1/history?${query}`), 200)
      expect((await page('limit=500')).items).toHaveLength(500)
      expect((await page('q=connector-9999')).total).toBe(100)
      expect((await page('name=connector-0&cursor=1')).items).toMatchObject([{ comment: 'Round 0' }])
    },
  },

  'one offset of a source that has 8,000': {
    async prepare(target) {
      await target.patchbay.start({ only: 'worker', env: HEAP.worker })
      await sourceWithOffsets(target, FILES, 8000, (at) => `/data/incoming/2026/orders-${at}.csv`)
      await sourceWithOffsets(target, HASHES, 8000, () => randomBytes(150).toString('hex'))
    },
    async send({ patchbay }) {
      const api = patchbay.api('engineer')
      const read = async (name: string) => expectStatus(await api.request('GET', `${api.path(name)}/offsets`), 200)
      async function clearOne(name: string) {
        const { version, offsets } = await read(name)
        const body = { version, changes: [{ id: offsets[0].id, offset: null }] }
        return api.request('POST', `${api.path(name)}/offsets`, { body })
      }
      expectStatus(await clearOne(FILES), 200)
      expect((await read(FILES)).offsets).toHaveLength(7999)
      expectRefusal(await clearOne(HASHES), '450 KB')
      expect((await read(HASHES)).offsets).toHaveLength(8000)
    },
  },
}
