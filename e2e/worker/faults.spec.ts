import type { FaultProxy } from '@/e2e/support/fault-proxy'
import { expect, test, unique } from '@/e2e/support/fixtures'
import type { Json } from '@/e2e/support/http'
import { onPage } from '@/e2e/support/pages'
import {
  isGone,
  listings,
  passCalls,
  passes,
  PERIOD,
  run,
  save,
  setState,
  shows,
  through,
  ticks,
  writes,
} from './observe'

const error = (status: number, message: string) => ({ status, body: { error_code: status, message } })
const REBALANCE = error(500, 'Request cannot be completed because a rebalance is expected')
const STALE = error(409, 'Cannot complete request momentarily due to stale configuration')
const STARTING = error(404, 'HTTP 404 Not Found')
const NO_PLUGIN = error(500, 'Failed to find any class that implements Connector and which name matches Gone')
const HTML = { status: 200, body: '<html>Please sign in</html>' }

/** Stands in for what real Connect cannot be made to say at will, by altering its answers about single names. */
function alterations(proxy: FaultProxy) {
  const statuses = new Map<string, (status: Json) => unknown>()
  const configs = new Map<string, (config: Json) => unknown>()
  proxy.on({ path: /expand=|\/connectors\/[^/]+\/(status|config)$/ }, async ({ path }, forward) => {
    const answer = await forward()
    if (answer.status >= 300) return answer
    const { body } = answer
    for (const [name, alter] of statuses) {
      const status = path.endsWith(`/${name}/status`) ? body : body[name]?.status
      if (status) alter(status)
    }
    for (const [name, alter] of configs) {
      const config = path.endsWith(`/${name}/config`) ? (body.config ?? body) : body[name]?.info?.config
      if (config) alter(config)
    }
    return answer
  })
  return { statuses, configs }
}

test('odd answers about one connector are shown as they are, and never cause a loop of writes', async ({
  deploy,
  connect,
  connectProxy: proxy,
  page,
}) => {
  const patchbay = await deploy({ settings: through(proxy, { autoRestart: { enabled: false } }) })
  const admin = patchbay.api('admin')
  const { statuses, configs } = alterations(proxy)
  const ui = onPage(page)
  const group = unique('odd')
  const named = (label: string) => `${group}-${label}`
  const put = (name: string) => ({ method: 'PUT', path: `/connectors/${name}/config` })
  const callsFor = (name: string) =>
    proxy.writes().flatMap(({ method, path, body }) => ((path + body).includes(name) ? [method] : []))

  const scenarios: Record<string, (name: string) => Promise<void>> = {
    async dozing(name) {
      await run(admin, name)
      statuses.set(name, (status) => (status.connector.state = 'RESTARTING'))
      await shows(admin, name, { health: 'starting' })
      statuses.set(name, (status) => (status.connector.state = 'DOZING'))
      await shows(admin, name, { sync: 'synced', health: 'unknown', reportedState: 'DOZING' })
    },
    async degraded(name) {
      await run(admin, name)
      const trace = 'java.net.UnknownHostException: db'
      statuses.set(name, (status) => status.tasks.push({ id: 1, state: 'FAILED', trace }))
      await shows(admin, name, {
        health: 'degraded',
        tasks: [{}, { trace, hint: expect.stringContaining('host name') }],
      })
    },
    async masked(name) {
      await run(admin, name)
      configs.set(
        name,
        (config) => config['db.password'] && Object.assign(config, { 'db.password': '••••', __version: '1' }),
      )
      await save(admin, name, { config: ticks(name, { 'db.password': 'correct-horse' }) })
      await shows(admin, name, { sync: 'synced' })
      await passes(proxy, 2)
      expect(callsFor(name)).toEqual(['POST', 'PUT'])
    },
    async busy(name) {
      await run(admin, name)
      for (const reply of [STALE, STARTING]) proxy.on({ ...put(name), times: 1 }, reply)
      await save(admin, name, { config: ticks(name, { [PERIOD]: '2000' }) })
      await shows(admin, name, { sync: 'synced', health: 'running' })
      expect(callsFor(name)).toEqual(['POST', 'PUT', 'PUT', 'PUT'])
    },
    async late(name) {
      await run(admin, name)
      proxy.on(put(name), (_, forward) => forward().then(() => error(500, 'Request timed out')))
      await save(admin, name, { config: ticks(name, { [PERIOD]: '2000' }) })
      await shows(admin, name, { sync: 'synced' })
      expect(callsFor(name)).toEqual(['POST', 'PUT'])
    },
    async rejected(name) {
      await run(admin, name)
      proxy.on(put(name), error(400, 'Connector configuration is invalid: too fast'))
      await save(admin, name, { config: ticks(name, { [PERIOD]: '2000' }) })
      await shows(admin, name, { sync: 'rejected', health: 'running', message: expect.stringContaining('too fast') })
      await passes(proxy)
      expect(callsFor(name)).toEqual(['POST', 'PUT'])
    },
    async halted(name) {
      await run(admin, name)
      statuses.set(name, ({ connector }) => connector.state !== 'STOPPED' && (connector.state = 'FAILED'))
      await shows(admin, name, { health: 'failed' })
      await setState(admin, name, 'paused')
      await shows(admin, name, { sync: 'synced', message: expect.stringContaining('does not show a pause') })
      await setState(admin, name, 'stopped')
      await shows(admin, name, { sync: 'synced', health: 'stopped' })
      // Connect reports the stop a moment before it drops the task.
      await expect.poll(() => connect.taskStates(name)).toEqual([])
      expect(callsFor(name)).toEqual(['POST', 'PUT', 'PUT'])
    },
    async contested(name) {
      await run(admin, name)
      // The write's own answer is left as it is: only the lists show the other config.
      proxy.on(put(name), (_, forward) => forward())
      configs.set(name, (config) => (config[PERIOD] = '9000'))
      await shows(admin, name, { sync: 'drifted', message: expect.stringContaining('keeps changing it') })
      configs.delete(name)
      await shows(admin, name, { sync: 'synced' })
    },
  }
  await Promise.all([
    patchbay.signIn(page, 'admin'),
    ...Object.entries(scenarios).map(([label, play]) => test.step(label, () => play(named(label)))),
  ])

  // Alone, since single statuses are polled only while few names are on the move.
  await test.step('statusless', async () => {
    const name = named('statusless')
    const missing = proxy.on({ path: `/${name}/status`, times: 5 }, error(404, `No status found for connector ${name}`))
    await run(admin, name)
    expect([missing.hits() > 0, callsFor(name)]).toEqual([true, ['POST']])
  })

  await page.goto(`${patchbay.url}/registry?q=${group}`)
  const words = { dozing: 'Dozing', degraded: 'Degraded', halted: 'Stopped', late: 'Running' }
  for (const [label, word] of Object.entries(words)) await expect(ui.row(named(label))).toContainText(word)

  await test.step('a pass makes four calls, with a browser open', async () => {
    await admin.delete(named('rejected'))
    await isGone(admin, named('rejected'))
    await passes(proxy)
    proxy.calls.length = 0
    await ui.link(named('dozing')).click()
    await expect(ui.health).toContainText('Dozing')
    await passes(proxy)
    const calls = passCalls(proxy)
    expect(calls.filter(({ path }) => path.startsWith('/connectors/'))).toEqual([])
    expect(calls.length).toBeLessThanOrEqual(4 * (listings(proxy) + 1))
  })
})

test('a failing list never shows a healthy connector as failed, nor a cluster as empty', async ({
  deploy,
  connect,
  connectProxy: proxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(proxy) })
  const admin = patchbay.api('admin')
  const [healthy, broken] = [unique('healthy'), unique('broken')]
  await Promise.all([run(admin, healthy), run(admin, broken)])
  const published = async (key: string) =>
    (await kcat.read(patchbay.topics.status)).filter((each) => each.key === key).map(({ value }) => JSON.parse(value!))
  const before = await published(`seen/dev/${healthy}`)

  await test.step('two rebalance answers change nothing', async () => {
    proxy.on({ path: 'expand=info', times: 2 }, REBALANCE)
    await passes(proxy, 3)
    expect((await published('worker/dev')).map(({ connect }) => connect)).not.toContain('unreachable')
  })

  await test.step('a broken expanded list gives way to single reads', async () => {
    const rules = [
      proxy.on({ path: 'expand=' }, NO_PLUGIN),
      proxy.on({ method: 'GET', path: `/${broken}/` }, NO_PLUGIN),
    ]
    await shows(admin, broken, { health: 'unknown', warning: 'Unreadable', message: expect.stringContaining('plugin') })
    await shows(admin, healthy, { sync: 'synced', health: 'running' })
    await admin.delete(broken)
    await isGone(admin, broken)
    expect(await connect.has(broken)).toBe(false)
    for (const rule of rules) rule.remove()
  })

  await test.step('whatever else answers, the cluster is unreachable', async () => {
    const replies = [
      [HTML, 'something else answers'],
      [error(401, 'Who are you?'), 'refuses access'],
      [error(500, 'Out of order'), 'failed on the request'],
      [STARTING, 'Kafka Connect is starting (HTTP 404)'],
      ['drop', 'cannot be reached'],
    ] as const
    for (const [reply, reason] of replies) {
      const rule = proxy.on({}, reply)
      await expect.poll(() => patchbay.logs(), { intervals: [100] }).toContain(reason)
      await shows(admin, healthy, { sync: 'synced', health: 'unknown', lastSeen: expect.any(String) })
      rule.remove()
    }
    await shows(admin, healthy, { sync: 'synced', health: 'running' })
  })

  expect(await published(`seen/dev/${healthy}`)).toEqual(before)
  expect(writes(proxy)).toEqual(['POST /connectors', 'POST /connectors', `DELETE /connectors/${broken}`])
})
