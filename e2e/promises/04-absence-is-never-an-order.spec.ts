import kafkajs from 'kafkajs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { passes, run, shows, through, ticks, writes } from '@/e2e/worker/observe'

test('an empty, unreadable or half-replayed registry changes nothing in Connect', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
  stack,
  topics,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const admin = patchbay.api('admin')
  const { registry } = patchbay.topics
  const name = unique('ticks')

  await test.step('an old deletion of the name is still in the control topic', async () => {
    await run(admin, name)
    await admin.delete(name)
    await expect.poll(async () => (await admin.get(name)).status).toBe(404)
    await run(admin, name)
    connectProxy.calls.length = 0
  })

  await test.step('half-replayed: an open transaction hides the record that follows a tombstone', async () => {
    const kafka = new kafkajs.Kafka({ brokers: stack.brokers, logLevel: kafkajs.logLevel.NOTHING })
    const outsider = kafka.producer({ transactionalId: unique('outsider'), idempotent: true, maxInFlightRequests: 1 })
    await outsider.connect()
    try {
      const outage = connectProxy.on({}, { status: 502, body: '<h1>Bad gateway</h1>' })
      await shows(admin, name, { health: 'unknown' })
      await kcat.tombstone(registry, name)
      const transaction = await outsider.transaction()
      await transaction.send({ topic: registry, messages: [{ key: 'never-committed', value: '{}' }] })
      await kcat.produce(registry, name, ticks(name))
      outage.remove()
      await shows(admin, name, { sync: 'deleting', health: 'running' })
      await passes(connectProxy)
      await transaction.abort()
    } finally {
      await outsider.disconnect()
    }
    await shows(admin, name, { sync: 'synced', health: 'running' })
  })

  await test.step('unreadable', async () => {
    await kcat.produce(registry, name, '{"connector.class": ')
    await shows(admin, name, { sync: 'frozen', health: 'running' })
  })

  await test.step('empty: the topic is deleted, and made anew at the next start', async () => {
    await patchbay.stop()
    await topics.delete(registry)
    await expect.poll(() => topics.list()).not.toContain(registry)
    await patchbay.start()
    await shows(admin, name, { sync: 'orphaned', health: 'running' })
    await passes(connectProxy)
  })

  expect(writes(connectProxy)).toEqual([])
  expect(await connect.config(name)).toEqual({ ...ticks(name), name })

  await test.step('an admin can still delete the orphan', async () => {
    expect((await admin.delete(name)).status).toBe(204)
    await expect.poll(() => connect.has(name)).toBe(false)
  })
})
