import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { listings, passCalls, passes, through, ticks } from './observe'

const CONNECT_LATENCY_MS = 30

// The lists are stand-ins: the machine could not run this many connectors.
test('600 connectors in a list of several megabytes are read in two calls a pass, and listed from memory', async ({
  deploy,
  connectProxy: proxy,
}) => {
  const group = unique('many')
  const names = Array.from({ length: 600 }, (_, index) => `${group}-${index}`)
  const running = { state: 'RUNNING', worker_id: '127.0.0.1:8083' }
  const columns = Array.from({ length: 600 }, (_, index) => `column_${index}`).join()
  const list = (entry: (name: string) => object) => Object.fromEntries(names.map((name) => [name, entry(name)]))
  const infos = list((name) => ({ info: { name, config: ticks(name, { name, columns }) } }))
  const statuses = list((name) => ({ status: { name, connector: running, tasks: [{ id: 0, ...running }] } }))
  expect(JSON.stringify(infos).length).toBeGreaterThan(4_000_000)
  proxy.on({ path: 'expand=info' }, () => sleep(CONNECT_LATENCY_MS, { status: 200, body: infos }))
  proxy.on({ path: 'expand=status' }, () => sleep(CONNECT_LATENCY_MS, { status: 200, body: statuses }))

  const admin = (await deploy({ settings: through(proxy) })).api('admin')
  const page = async () => (await admin.list({ q: group, sync: 'unmanaged', health: 'running', limit: '5' })).body
  await expect.poll(async () => (await page()).total, { intervals: [100] }).toBe(600)
  await passes(proxy, 0)

  const calls = (prefix: string) =>
    passCalls(proxy)
      .filter(({ path }) => path.startsWith(prefix))
      .map(({ path }) => path)
  expect(new Set(calls('/connectors'))).toEqual(new Set(['/connectors?expand=info', '/connectors?expand=status']))
  // Only a pass asks for Connect's root, so a list that a page had asked for would be one too many.
  const unpaired = () => {
    const roots = proxy.calls.filter(({ path }) => path === '/').length
    return [listings(proxy) - roots, calls('/connectors?expand=status').length - roots]
  }
  await expect.poll(unpaired, { intervals: [100] }).toEqual([0, 0])
})
