import { expect, test, unique } from '@/e2e/support/fixtures'
import { passes, PERIOD, run, save, setState, shows, through, ticks, writes } from '@/e2e/worker/observe'

test('a connector paused or stopped directly stays so, and switching Patchbay off changes none', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const engineer = patchbay.api('engineer')
  const [paused, stopped, claimed, running] = [
    unique('paused'),
    unique('stopped'),
    unique('claimed'),
    unique('running'),
  ]
  const states = () => Promise.all([paused, stopped, claimed, running].map((name) => connect.state(name)))
  await Promise.all([paused, stopped, running].map((name) => run(engineer, name)))

  await test.step('it is shown as drift, also if it was paused before it was claimed', async () => {
    await connect.put(claimed, ticks(claimed))
    await Promise.all([connect.pause(paused), connect.stop(stopped), connect.pause(claimed)])
    await kcat.produce(patchbay.topics.registry, claimed, ticks(claimed))
    await shows(engineer, paused, { state: 'running', sync: 'drifted', health: 'paused' })
    await shows(engineer, stopped, { state: 'running', sync: 'drifted', health: 'stopped' })
    await shows(engineer, claimed, { state: 'running', sync: 'drifted', health: 'paused' })
  })

  await test.step('a config edit leaves the brake on', async () => {
    await save(engineer, paused, { config: ticks(paused, { [PERIOD]: '2000' }) })
    await shows(engineer, paused, { sync: 'drifted', health: 'paused' })
    expect(await connect.config(paused)).toMatchObject({ [PERIOD]: '2000' })
    expect(writes(connectProxy).filter((call) => call !== 'POST /connectors')).toEqual([
      `PUT /connectors/${paused}/config`,
    ])
  })

  await test.step('switching Patchbay off and on changes nothing', async () => {
    connectProxy.calls.length = 0
    await patchbay.stop()
    await expect.poll(states).toEqual(['PAUSED', 'STOPPED', 'PAUSED', 'RUNNING'])
    await patchbay.start()
    await passes(connectProxy)
    expect(writes(connectProxy)).toEqual([])
    expect(await states()).toEqual(['PAUSED', 'STOPPED', 'PAUSED', 'RUNNING'])
  })

  await test.step('Resume lifts it, and sends no config', async () => {
    for (const name of [paused, stopped]) {
      await setState(engineer, name, 'running')
      await shows(engineer, name, { sync: 'synced', health: 'running' })
    }
    expect(writes(connectProxy)).toEqual([`PUT /connectors/${paused}/resume`, `PUT /connectors/${stopped}/resume`])
  })
})
