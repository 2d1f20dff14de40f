import { expect, test, unique } from '@/e2e/support/fixtures'
import { isGone, PERIOD, save, shows, through, ticks } from './observe'

/** The proxy stands in for Connect's queue, which keeps a write after its caller has gone. */
const CREATE = { method: 'POST', path: '/connectors', times: 1 }

test("a former leader's create that lands after an edit is ours, and is brought up to date", async ({
  deploy,
  connect,
  connectProxy,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const [admin, name] = [patchbay.api('admin'), unique('late')]
  const queued = connectProxy.hold(CREATE)
  await save(admin, name, { config: ticks(name), state: 'paused' })
  await expect.poll(queued.hits).toBe(1)
  await save(admin, name, { config: ticks(name, { [PERIOD]: '2000' }), state: 'running' })
  await patchbay.stop()

  const overtaken = connectProxy.on(CREATE, async (_, forward) => {
    await connect.request('POST', '/connectors', { name, config: ticks(name), initial_state: 'PAUSED' })
    return forward()
  })
  await patchbay.start()
  await shows(admin, name, { sync: 'synced', health: 'running' })
  expect([overtaken.hits(), (await connect.config(name))[PERIOD]]).toEqual([1, '2000'])
})

test("a former leader's create does not outlive the deletion that followed it", async ({
  deploy,
  connect,
  connectProxy,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const [admin, name] = [patchbay.api('admin'), unique('late')]
  const queued = connectProxy.hold(CREATE)
  await save(admin, name, { config: ticks(name) })
  await expect.poll(queued.hits).toBe(1)
  expect((await admin.delete(name)).status).toBe(204)
  await patchbay.stop()

  const overtaking = connectProxy.on({ method: 'GET', path: `${name}/config`, times: 1 }, async (_, forward) => {
    const absent = await forward()
    await connect.put(name, ticks(name))
    return absent
  })
  await patchbay.start()
  await isGone(admin, name)
  expect([overtaking.hits(), await connect.has(name)]).toEqual([1, false])
})

test('a config that Connect refused gives no right to a connector that someone else creates with it', async ({
  deploy,
  connect,
  connectProxy,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const [admin, name] = [patchbay.api('admin'), unique('refused')]
  const body = { error_code: 400, message: 'Connector configuration is invalid' }
  const refusals = connectProxy.on({ method: 'POST', path: /^\/connectors$/ }, { status: 400, body })
  await save(admin, name, { config: ticks(name) })
  await shows(admin, name, { sync: 'rejected' })
  await save(admin, name, { config: ticks(name, { [PERIOD]: '2000' }) })
  await expect.poll(refusals.hits).toBeGreaterThan(1)

  await connect.put(name, ticks(name))
  await shows(admin, name, { sync: 'conflict' })
  expect(await connect.config(name)).toEqual({ ...ticks(name), name })
})
