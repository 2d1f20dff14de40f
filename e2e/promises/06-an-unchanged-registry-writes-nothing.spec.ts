import { expect, test, unique } from '@/e2e/support/fixtures'
import { failing, listings, passCalls, passes, run, save, shows, through, ticks, writes } from '@/e2e/worker/observe'

const SECRET = { 'audit.password': 'correct-horse-battery' }
const PASS = ['/', '/connectors?expand=info', '/connectors?expand=status', '/health']

test('a pass over an unchanged registry writes nothing but the heartbeat, also after a restart', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy, { autoRestart: { enabled: false } }) })
  const admin = patchbay.api('admin')
  const [plain, paused, failed, outside, frozen, unmanaged] = [
    unique('plain'),
    unique('paused'),
    unique('failed'),
    unique('outside'),
    unique('frozen'),
    unique('unmanaged'),
  ]
  await run(admin, plain, SECRET)
  await save(admin, paused, { config: ticks(paused), state: 'paused' })
  await save(admin, failed, { config: failing(failed) })
  await connect.put(unmanaged, ticks(unmanaged))
  await kcat.produceAll(patchbay.topics.registry, [
    [outside, ticks(outside, SECRET)],
    [frozen, 'not JSON'],
  ])
  await shows(admin, paused, { sync: 'synced', health: 'paused' })
  await shows(admin, failed, { sync: 'synced', health: 'failed' })
  await shows(admin, outside, { sync: 'synced', health: 'running' })
  await shows(admin, unmanaged, { sync: 'unmanaged', health: 'running', tasks: [{ state: 'RUNNING' }] })

  // The record of a source's topics has settled once Connect has reported its first write.
  const topicsOf = async (name: string) =>
    JSON.parse((await kcat.last(patchbay.topics.status, `activity/dev/${name}`))?.value ?? '{}').topics
  for (const name of [plain, outside, unmanaged]) await expect.poll(() => topicsOf(name)).toEqual([`payments.${name}`])
  for (const name of [paused, failed]) await expect.poll(() => topicsOf(name)).toEqual([])

  // The worker also lists what other tests run on this Connect.
  const ours = [plain, paused, failed, outside, frozen, unmanaged]
  const records = async () =>
    (await Promise.all(Object.values(patchbay.topics).map((topic) => kcat.read(topic))))
      .flat()
      .filter(
        ({ key }) => key !== 'worker/dev' && (!/^(seen|activity)\//.test(key!) || ours.includes(key!.split('/')[2]!)),
      )
  const before = await records()
  expect(before.find(({ key }) => key === `seen/dev/${failed}`)).toBeDefined()
  connectProxy.calls.length = 0

  await passes(connectProxy, 2)
  const calls = passCalls(connectProxy)
  expect([...new Set(calls.map(({ path }) => path))].sort()).toEqual(PASS)
  expect(calls.length).toBeLessThanOrEqual(PASS.length * (listings(connectProxy) + 1))

  await patchbay.stop()
  const stoppedAt = Date.now()
  await patchbay.start({ only: 'worker' })
  await passes(connectProxy, 2)

  expect(writes(connectProxy)).toEqual([])
  expect(await records()).toEqual(before)
  expect(JSON.parse((await kcat.last(patchbay.topics.status, 'worker/dev'))!.value!).at).toBeGreaterThan(stoppedAt)
})
