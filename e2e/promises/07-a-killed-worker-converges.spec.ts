import { expect, test, unique } from '@/e2e/support/fixtures'
import { isGone, PERIOD, run, save, shows, through, ticks, writes } from '@/e2e/worker/observe'

const edited = (name: string) => ({ config: ticks(name, { [PERIOD]: '2000' }) })

test('a worker killed before or after its POST, PUT or DELETE converges after a restart', async ({
  deploy,
  connect,
  connectProxy,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy), start: false })
  const [worker] = await Promise.all([patchbay.start({ only: 'worker' }), patchbay.start({ only: 'web' })])
  const admin = patchbay.api('admin')
  const moments = (['before', 'after'] as const).map((when) => ({
    when,
    created: unique(`post-${when}`),
    updated: unique(`put-${when}`),
    deleted: unique(`delete-${when}`),
  }))
  await Promise.all(moments.flatMap(({ updated, deleted }) => [run(admin, updated), run(admin, deleted)]))

  // No hold is ever released: Connect never gets the first three calls, and the worker never hears of the other three.
  for (const { when, created, updated, deleted } of moments) {
    const holds = [
      connectProxy.hold({ method: 'POST', path: /^\/connectors$/, times: 1 }, when),
      connectProxy.hold({ method: 'PUT', path: `/connectors/${updated}/config`, times: 1 }, when),
      connectProxy.hold({ method: 'DELETE', path: `/connectors/${deleted}`, times: 1 }, when),
    ]
    await Promise.all([save(admin, created, edited(created)), save(admin, updated, edited(updated))])
    await admin.delete(deleted)
    await expect.poll(() => holds.map((hold) => hold.hits()), { intervals: [50] }).toEqual([1, 1, 1])
  }
  const [before, after] = [moments[0]!, moments[1]!]
  const periods = ({ created, updated, deleted }: typeof before) =>
    Promise.all([created, updated, deleted].map(async (name) => (await connect.config(name))?.[PERIOD]))
  await expect.poll(() => periods(after), { intervals: [100] }).toEqual(['2000', '2000', undefined])
  await worker.kill()
  expect(await periods(before)).toEqual([undefined, '1000', '1000'])

  connectProxy.calls.length = 0
  await patchbay.start({ only: 'worker' })
  for (const moment of moments) {
    for (const name of [moment.created, moment.updated]) await shows(admin, name, { sync: 'synced', health: 'running' })
    await isGone(admin, moment.deleted)
    expect(await periods(moment)).toEqual(['2000', '2000', undefined])
  }
  // What had arrived is not sent again, since that would restart a connector.
  const resent = connectProxy.writes().map(({ path, body }) => path + body)
  expect(resent.filter((call) => call.includes(after.created) || call.includes(after.updated))).toEqual([])
})

test("no connector's step waits for another's: a PUT that hangs holds up neither a create nor a deletion", async ({
  deploy,
  connect,
  connectProxy,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const admin = patchbay.api('admin')
  const [hanging, fresh, doomed] = [unique('hanging'), unique('fresh'), unique('doomed')]
  await Promise.all([run(admin, hanging), run(admin, doomed)])

  const put = { method: 'PUT', path: `/connectors/${hanging}/config`, times: 1 }
  let fail = () => {}
  const failed = new Promise<void>((resolve) => (fail = resolve))
  const stuck = connectProxy.on(put, async () => {
    await failed
    return { status: 500, body: { error_code: 500, message: 'Request timed out' } }
  })
  await save(admin, hanging, edited(hanging))
  await expect.poll(stuck.hits, { intervals: [50] }).toBe(1)

  await admin.delete(doomed)
  await Promise.all([run(admin, fresh), isGone(admin, doomed)])
  expect([await connect.state(fresh), await connect.has(doomed)]).toEqual(['RUNNING', false])
  // The PUT has not timed out, so the other two did not get their turn by outwaiting it.
  expect(patchbay.logs()).not.toMatch(new RegExp(`${hanging}.*A step failed`))
  expect(writes(connectProxy).filter((call) => call.includes(hanging))).toHaveLength(1)

  fail()
  await shows(admin, hanging, { sync: 'synced' })
  expect(await connect.config(hanging)).toMatchObject({ [PERIOD]: '2000' })
})
