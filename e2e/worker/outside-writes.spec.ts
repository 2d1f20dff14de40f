import { expect, test, unique } from '@/e2e/support/fixtures'
import { isGone, PERIOD, run, save, shows, ticks } from './observe'

test('a record and a tombstone from plain kcat create and delete a connector', async ({ patchbay, connect, kcat }) => {
  const { registry, status, history } = patchbay.topics
  const admin = patchbay.api('admin')
  const name = unique('kcat')
  const secret = unique('hunter2')

  await kcat.produce(registry, name, { name, config: { ...ticks(name), [PERIOD]: 500, 'audit.password': secret } })
  await shows(admin, name, { sync: 'synced', health: 'running', team: null, changedBy: null })
  expect(await connect.config(name)).toEqual({ ...ticks(name), name, [PERIOD]: '500', 'audit.password': secret })

  await kcat.tombstone(registry, name)
  await isGone(admin, name)
  expect(await connect.has(name)).toBe(false)

  const events = (await kcat.read(history)).filter(({ key }) => key === `dev/${name}`)
  const sealed = { config: { 'audit.password': expect.stringMatching(/^patchbay:sealed:/) } }
  expect(events.map(({ value }) => JSON.parse(value!))).toMatchObject([
    { action: 'outside-write', unverified: true, actor: null, before: null, after: sealed },
    { action: 'outside-delete', unverified: true, actor: null, before: sealed, after: null },
  ])
  expect(JSON.stringify([events, await kcat.read(status), patchbay.logs()])).not.toContain(secret)
})

test('a record that cannot be used freezes its name, whose health is still shown', async ({
  patchbay,
  connect,
  kcat,
}) => {
  const { registry } = patchbay.topics
  const engineer = patchbay.api('engineer')
  const name = unique('frozen')
  await run(engineer, name)

  const edited = ticks(name, { [PERIOD]: '2000' })
  const unusable: [RegExp, unknown, Record<string, string>?][] = [
    [/not JSON/, '{"topics": '],
    [/another connector/, { ...edited, name: 'someone-else' }],
    [/does not open/, { ...edited, 'audit.password': 'patchbay:sealed:1:00000000:AAAA' }],
    [/newer Patchbay/, null, { patchbay: '{"format":2}' }],
  ]
  for (const [reason, value, headers] of unusable) {
    await kcat.produce(registry, name, value, { headers })
    await shows(engineer, name, { sync: 'frozen', health: 'running', message: expect.stringMatching(reason) })
  }
  const stop = (api) => api.request('PUT', `${api.path(name)}/state`, { body: { state: 'stopped' } })
  expect([(await stop(patchbay.api('visitor'))).status, (await stop(engineer)).status]).toEqual([403, 200])
  await expect.poll(() => connect.state(name)).toBe('STOPPED')
  const body = { connectors: [{ cluster: 'dev', name }], action: 'pause' }
  expect((await engineer.request('POST', '/api/v1/actions', { body })).body.items).toMatchObject([{ outcome: 'done' }])
  const actions = async () =>
    (await engineer.request('GET', `/api/v1/history?name=${name}&actor=engineer`)).body.items.map(
      ({ action }) => action,
    )
  await expect.poll(actions).toEqual(['pause', 'stop', 'create'])
  await shows(engineer, name, { sync: 'frozen', health: 'paused' })
  expect(await connect.config(name)).toEqual({ ...ticks(name), name })

  await kcat.produce(registry, name, edited)
  await expect.poll(() => connect.config(name)).toEqual({ ...edited, name })
  await shows(engineer, name, { team: 'payments', sync: 'drifted', health: 'paused' })
  await patchbay.api('admin').delete(name)
  await isGone(engineer, name)
})

test('on a cluster with review, outside writes and tombstones wait for an admin', async ({ deploy, connect, kcat }) => {
  const patchbay = await deploy({ settings: (settings) => (settings.clusters.dev.review = true) })
  const { registry, status } = patchbay.topics
  const admin = patchbay.api('admin')
  const name = unique('reviewed')
  const waiting = expect.stringContaining('waits for an admin')

  await kcat.produce(registry, name, ticks(name))
  await shows(admin, name, { sync: 'pending', message: waiting })
  expect(await connect.has(name)).toBe(false)
  await save(admin, name, { config: ticks(name, { [PERIOD]: '2000' }) })
  await shows(admin, name, { sync: 'synced', health: 'running' })

  await kcat.tombstone(registry, name)
  await expect.poll(async () => JSON.parse((await kcat.last(status, `seen/dev/${name}`))!.value!).sync).toBe('orphaned')
  await shows(admin, name, { sync: 'orphaned', health: 'running', message: waiting })
  await admin.delete(name)
  await expect.poll(() => connect.has(name)).toBe(false)
})
