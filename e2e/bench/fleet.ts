import { createServer } from 'node:http'
import { HEAP } from '@/e2e/limits/inputs'
import { call } from '@/e2e/support/http'
import { listen } from '@/lib/entry/demo/loopback'
import type { Bench } from './bench'
import { typicalConnector, type Sample } from './configs'
import { download, range, timed, until } from './measure'
import { CONNECT_WORKER, fill } from './records'

const EVENTS_EACH = 100
/** A new leader looks at every name once. */
const SETTLING_PASSES = 3

/** Stands in for a Connect that runs these connectors. Every other read goes to the stack's real, empty one. */
async function standIn(bench: Bench, connectors: Sample[]) {
  const running = { state: 'RUNNING', worker_id: CONNECT_WORKER }
  const list = (entry: (connector: Sample) => object) =>
    Buffer.from(JSON.stringify(Object.fromEntries(connectors.map((each) => [each.name, entry(each)]))))
  const lists = new Map([
    [
      '/connectors?expand=info',
      list(({ name, config }) => ({ info: { name, config, tasks: [{ connector: name, task: 0 }] } })),
    ],
    [
      '/connectors?expand=status',
      list(({ name }) => ({ status: { name, connector: running, tasks: [{ id: 0, ...running }] } })),
    ],
  ])
  let listings = 0
  const asked = new Set<string>()
  const server = createServer(async ({ method, url = '' }, response) => {
    const own = lists.get(url)
    if (url.endsWith('status')) listings++
    if (url.endsWith('/topics')) asked.add(url)
    const real =
      own || method !== 'GET' ? undefined : await call(method, bench.stack.connect + url).catch(() => undefined)
    response.writeHead(own ? 200 : (real?.status ?? 503), { 'content-type': 'application/json' }).end(own ?? real?.text)
  })
  const { port, close } = await listen(server)
  bench.atClose(close)
  return { url: `http://127.0.0.1:${port}`, passes: () => listings, asked }
}

export async function startFleet(bench: Bench, size: number) {
  const connectors = range(size).map(typicalConnector)
  const connect = await standIn(bench, connectors)
  const deployment = await bench.deployment(connect.url)
  await fill(bench, deployment, connectors, EVENTS_EACH)

  const api = deployment.api('admin')
  const page = (query = '') => download(`${deployment.url}/api/v1/connectors?${query}`, deployment.tokens.admin)
  const web = await deployment.start({ only: 'web', env: HEAP.web, wait: false })
  const firstListMs = await timed(() => until('a list', () => page().then(Boolean, () => false), { everyMs: 50 }))
  const events = async () => (await api.request('GET', '/api/v1/history?limit=1')).body.total
  const historyMs =
    firstListMs +
    (await timed(() =>
      until('history', async () => (await events()) === size * EVENTS_EACH, { everyMs: 1000, withinMs: 600_000 }),
    ))

  // An installation that has run for a while has stored each source's topics. This worker asks for them all at once.
  const earlier = await deployment.start({
    only: 'worker',
    settings: (own) => (own.warnings = { callsPerSecond: 1000 }),
  })
  const sources = connectors.filter(({ config }) => !config.topics).length
  await until("every source's topics", async () => connect.asked.size >= sources, { withinMs: 120_000 })
  await earlier.stop()

  const passes = connect.passes()
  const worker = await deployment.start({ only: 'worker', env: HEAP.worker })
  await until('the worker to settle', async () => connect.passes() >= passes + SETTLING_PASSES)
  const settled = async () => (await api.list({ sync: 'synced', health: 'running', limit: '1' })).body.total === size
  await until('every connector to show as running', settled)
  return { size, deployment, web, worker, page, firstListMs, historyMs }
}

export type Fleet = Awaited<ReturnType<typeof startFleet>>

let started: Promise<{ usual: Fleet; large: Fleet }> | undefined

/** A web process and a worker with 1,000 connectors, and the same with 10,000. The first row that asks starts them. */
export const fleets = (shared: Bench) =>
  (started ??= (async () => ({ usual: await startFleet(shared, 1000), large: await startFleet(shared, 10_000) }))())
