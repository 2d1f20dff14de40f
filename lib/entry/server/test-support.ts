import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import pino from 'pino'
import { Registry } from 'prom-client'
import { onTestFinished } from 'vitest'
import { FORMAT } from '@/lib/adapters/records/revision'
import { claimKey, type Claim } from '@/lib/adapters/records/status'
import { settingsSchema, type SettingsFile } from '@/lib/adapters/settings/schema'
import type { Caller } from '@/lib/domain/access/caller'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { History } from '@/lib/services/history/history'
import { Views } from '@/lib/services/read-model/views'
import { SessionTable } from '@/lib/services/sessions/table'
import { readCurrent } from '@/lib/services/write/commit'
import { MemoryStore } from '@/prisma-free-state/testing/memory-store'
import type { Store } from '@/prisma-free-state/types'
import { openRuntime } from './open-runtime'

const person = (name: string, teams: string[], ...roles: Caller['roles']): Caller => ({ id: name, name, teams, roles })
export const ENGINEER = person('engineer', ['payments'])
export const STRANGER = person('stranger', ['growth'])
export const OPERATOR = person('operator', [], 'operator')
export const REVIEWER = person('reviewer', [], 'reviewer')
export const ADMIN = person('admin', [], 'admin')

const SINK = 'com.acme.AcmeSinkConnector'
export const sink = (more: Config = {}): Config => ({
  'connector.class': SINK,
  topics: 'payments.orders',
  'acme.url': 'http://127.0.0.1:1',
  'acme.pin': 'made-up-pin',
  ...more,
})

/** Gives the body of Connect's answer to any call that is not about plugins. Undefined drops the connection. */
type OtherCalls = (url: string) => object | undefined

/** Stands in for a Connect with one plugin. It refuses a config that has `acme.bad`, and notes what it was sent. */
async function startConnect(validated: Config[], otherCalls?: OtherCalls): Promise<string> {
  const server = createServer(async (request, response) => {
    const send = (body: unknown): unknown => (body ? response.end(JSON.stringify(body)) : request.socket.destroy())
    if (request.url!.includes('connectorsOnly')) return send([{ class: SINK, type: 'sink', version: '1.0.0' }])
    if (request.url!.endsWith('/config')) return send([{ name: 'acme.url' }, { name: 'acme.pin', type: 'PASSWORD' }])
    if (!request.url!.endsWith('/validate')) return send(otherCalls?.(request.url!))
    const config = (await json(request)) as Config
    validated.push(config)
    send({ configs: config['acme.bad'] ? [{ value: { name: 'acme.bad', errors: ['Not allowed.'] } }] : [] })
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

/**
 * For unit tests: two web replicas, `app` and `other`, on one in-memory store. The cluster `prod` has review, and
 * `dev` has none. No worker or background job runs.
 */
export async function openTestApps(more: Partial<SettingsFile> = {}, otherCalls?: OtherCalls) {
  const [store, validated] = [new MemoryStore(), [] as Config[]]
  const url = await startConnect(validated, otherCalls)
  const settings = settingsSchema.parse({
    url: 'http://127.0.0.1:3000',
    keys: [Buffer.alloc(32, 1).toString('base64')],
    kafka: { brokers: ['127.0.0.1:1'] },
    clusters: { dev: { url }, prod: { url, review: true } },
    auth: { oidc: { issuer: url, clientId: 'patchbay', clientSecret: 'made-up' } },
    teams: { payments: { topicPrefixes: ['payments.'] }, growth: { topicPrefixes: ['growth.'] } },
    ...more,
  })
  const ended = new AbortController()
  onTestFinished(() => ended.abort())

  async function replica(): Promise<App> {
    const kafka = store as unknown as Store
    const base = { settings, log: pino({ level: 'silent' }), metrics: new Registry(), store: kafka }
    const runtime = await openRuntime({ ...base, storeOf: () => kafka }, 'patchbay.yaml', AbortSignal.abort())
    const clusters = [...runtime.clusters.values()]
    await Promise.all(clusters.map(({ plugins }) => plugins.loadAll()))
    const guards = [...clusters.map(({ registry }) => registry), runtime.control]
    const writer = store.writer({ transactionalId: 'writer', guards })
    const nobody = store.table(runtime.topics.sessions, () => undefined)
    return {
      ...runtime,
      writer,
      views: new Views(runtime, ended.signal),
      history: new History(runtime, ended.signal),
      sessions: { table: new SessionTable(nobody as never, writer, undefined as never) },
    } as App
  }
  return { store, validated, app: await replica(), other: await replica() }
}

/** The claim that a worker writes once it has applied the connector's record. */
export function appliedClaim(app: App, key: ConnectorKey, more: Partial<Claim> = {}) {
  const record = readCurrent(app, key).record!
  const { team, state, stateRevision } = record
  const claim = { format: FORMAT, phase: 'applied', kafkaClusterId: null, team, state, stateRevision, record, ...more }
  return { topic: app.topics.status, key: claimKey(key.cluster, key.name), value: JSON.stringify(claim) }
}
