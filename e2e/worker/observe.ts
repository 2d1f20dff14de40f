import type { Api } from '@/e2e/support/api'
import type { FaultProxy } from '@/e2e/support/fault-proxy'
import { expect, timerConfig } from '@/e2e/support/fixtures'
import type { Json } from '@/e2e/support/http'

export const PERIOD = 'camel.source.endpoint.period'

export const ticks = (name: string, extra: Record<string, string> = {}) => timerConfig(`payments.${name}`, extra)

/** Its task fails at once, since Camel has no such component. */
export const failing = (name: string) => ({
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector',
  topics: `payments.${name}`,
  'camel.source.url': 'nosuch:x',
})

/** Settings that send the calls to Connect through the proxy. */
export const through =
  (proxy: FaultProxy, cluster: object = {}) =>
  (settings: Json) =>
    Object.assign(settings.clusters.dev, { url: proxy.url, ...cluster })

/** Waits until the API shows these fields of a connector, and gives the whole of it. */
export async function shows(api: Api, name: string, fields: Record<string, unknown>) {
  let connector: Json
  await expect.poll(async () => (connector = (await api.get(name)).body), { intervals: [100] }).toMatchObject(fields)
  return connector
}

export const isGone = (api: Api, name: string) =>
  expect.poll(async () => (await api.get(name)).status, { intervals: [100] }).toBe(404)

export async function save(api: Api, name: string, body: object) {
  const answer = await api.put(name, body)
  expect(answer.status, answer.text).toBeLessThan(300)
}

/** Saves a timer connector, and waits until it runs. */
export async function run(api: Api, name: string, extra: Record<string, string> = {}) {
  await save(api, name, { config: ticks(name, extra) })
  return shows(api, name, { sync: 'synced', health: 'running' })
}

export async function setState(api: Api, name: string, state: string) {
  expect((await api.request('PUT', `${api.path(name)}/state`, { body: { state } })).status).toBe(200)
}

export const listings = (proxy: FaultProxy) => proxy.calls.filter(({ path }) => path.endsWith('expand=info')).length

/** The calls to Connect without those that have a pace of their own: for plugins, and for the topics of sources. */
export const passCalls = (proxy: FaultProxy) =>
  proxy.calls.filter(({ path }) => !path.startsWith('/connector-plugins') && !path.endsWith('/topics'))

/** Waits until the worker has made this many whole passes, from this call on: the clock for "nothing happens". */
export async function passes(proxy: FaultProxy, count = 1) {
  const before = listings(proxy)
  await expect.poll(() => listings(proxy), { intervals: [100] }).toBeGreaterThan(before + count)
}

/** The calls that could have changed a connector, as `METHOD path`. */
export const writes = (proxy: FaultProxy) => proxy.writes().map(({ method, path }) => `${method} ${path}`)

/** A connector's history events of one action, newest first. */
export async function eventsOf(api: Api, name: string, action: string): Promise<Json[]> {
  return (await api.request('GET', `/api/v1/history?${new URLSearchParams({ name, action })}`)).body.items
}
