import { expect, test, unique } from '@/e2e/support/fixtures'
import { isGone, setState, shows, through, ticks, writes } from '@/e2e/worker/observe'

test('an odd name is listed, and never addresses another connector', async ({ deploy, connect, connectProxy }) => {
  const base = unique('odd')
  const workable = [' b', '+b', '?b', '#b', '->é.b'].map((tail) => base + tail)
  const mishandled = ['/b', '%', '\\b', ';b', '{b}', 'x'.repeat(400)].map((tail) => base + tail)
  for (const name of [base, ...workable]) await connect.put(name, ticks(base))

  // A stand-in lists these: the real Connect could never delete them again.
  connectProxy.on({ method: 'GET', path: 'expand=info' }, async (_call, forward) => {
    const answer = await forward()
    for (const name of mishandled) answer.body[name] = { info: { name, config: { ...ticks(base), name }, tasks: [] } }
    return answer
  })
  const admin = (await deploy({ settings: through(connectProxy) })).api('admin')
  await expect.poll(async () => (await admin.list({ q: base, sync: 'unmanaged' })).body.total).toBe(12)

  const rules = [...workable, ...mishandled].map((pattern) => ({ pattern, team: 'payments' }))
  const { body } = await admin.request('POST', '/api/v1/clusters/dev/adopt', { body: { rules } })
  const namesThat = (outcome: string) => body.items.filter((item) => item.outcome === outcome).map(({ name }) => name)
  expect(namesThat('done').sort()).toEqual(workable.toSorted())
  expect(namesThat('refused').sort()).toEqual(mishandled.toSorted())

  for (const name of mishandled) {
    expect((await admin.get(name)).body, name).toMatchObject({ name, sync: 'unmanaged' })
    expect((await admin.delete(name)).status, name).toBe(409)
    expect((await admin.put(`new${name}`, { config: ticks(base) })).status, name).toBe(422)
  }
  await Promise.all(
    workable.map(async (name) => {
      expect((await admin.put(`new${name}`, { config: ticks(base) })).status, name).toBe(422)
      await shows(admin, name, { name, sync: 'synced' })
      await setState(admin, name, 'paused')
      await shows(admin, name, { health: 'paused' })
      expect((await admin.delete(name)).status).toBe(204)
      await isGone(admin, name)
    }),
  )

  const paths = workable.map((name) => `/connectors/${encodeURIComponent(name)}`)
  expect(new Set(writes(connectProxy))).toEqual(
    new Set(paths.flatMap((path) => [`PUT ${path}/pause`, `DELETE ${path}`])),
  )
  expect(await connect.state(base)).toBe('RUNNING')
})
