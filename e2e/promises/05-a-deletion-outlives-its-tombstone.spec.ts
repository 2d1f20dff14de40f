import { expect, test, unique } from '@/e2e/support/fixtures'
import { isGone, run, shows, through } from '@/e2e/worker/observe'

test('a deletion is carried out even if the worker was down until its tombstone had been cleaned away', async ({
  deploy,
  compact,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy), start: false })
  const [, worker] = await Promise.all([patchbay.start({ only: 'web' }), patchbay.start({ only: 'worker' })])
  const admin = patchbay.api('admin')
  const { registry, status } = patchbay.topics
  const [doomed, kept] = [unique('doomed'), unique('kept')]
  await Promise.all([run(admin, doomed), run(admin, kept)])

  await worker.stop()
  expect((await admin.delete(doomed)).status).toBe(204)
  expect(await kcat.last(registry, doomed)).toMatchObject({ value: null })
  await compact(registry)
  expect(await kcat.last(registry, doomed)).toBeUndefined()
  expect(await connect.has(doomed)).toBe(true)
  await shows(admin, doomed, { sync: 'deleting' })

  // A starting Connect answers every call with Jetty's 404, which confirms nothing.
  const starting = connectProxy.on({ method: 'DELETE', times: 1 }, { status: 404, body: '<h2>HTTP ERROR 404</h2>' })
  await patchbay.start({ only: 'worker' })
  await isGone(admin, doomed)
  expect(starting.hits()).toBe(1)
  expect(await connect.has(doomed)).toBe(false)
  expect(await connect.state(kept)).toBe('RUNNING')
  const records = async () => [...(await kcat.table(status)).keys()].filter((key) => key.endsWith(doomed))
  await expect.poll(records).toEqual([])
})
