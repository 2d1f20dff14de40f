import { expect, test, unique } from '@/e2e/support/fixtures'
import { passes, PERIOD, save, shows, through, ticks, writes } from '@/e2e/worker/observe'

test('a connector that Patchbay does not manage is never changed or deleted', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const [listed, contested, raced] = [unique('listed'), unique('contested'), unique('raced')]
  const theirs = (name: string) => ({ ...ticks(name, { [PERIOD]: '7000' }), name })
  for (const name of [listed, contested]) await connect.put(name, theirs(name))
  const patchbay = await deploy({ settings: through(connectProxy) })
  const admin = patchbay.api('admin')
  const { registry, status } = patchbay.topics

  await test.step('the API refuses to save over it or delete it', async () => {
    await shows(admin, listed, { sync: 'unmanaged', revision: null })
    expect((await admin.put(listed, { config: ticks(listed) })).status).toBe(409)
    expect((await admin.delete(listed)).status).toBe(409)
    await kcat.tombstone(registry, listed)
  })

  await test.step('a record of its name is a conflict, and deleting that record leaves it', async () => {
    await kcat.produce(registry, contested, ticks(contested))
    await shows(admin, contested, { sync: 'conflict', drift: [{ key: PERIOD, before: '1000', after: '7000' }] })
    expect((await admin.delete(contested)).status).toBe(204)
    await shows(admin, contested, { sync: 'unmanaged' })
  })

  await test.step('an intent gives no right to a connector that someone else created first', async () => {
    const create = connectProxy.hold({ method: 'POST', path: '/connectors' })
    await save(admin, raced, { config: ticks(raced) })
    await expect.poll(create.hits).toBe(1)
    await connect.put(raced, theirs(raced))
    create.release()
    await shows(admin, raced, { sync: 'conflict' })
    expect(JSON.parse((await kcat.last(status, `claim/dev/${raced}`))!.value!).phase).toBe('intent')
    expect((await admin.delete(raced)).status).toBe(204)
    await shows(admin, raced, { sync: 'unmanaged' })
  })

  await passes(connectProxy)
  expect(writes(connectProxy)).toEqual(['POST /connectors'])
  for (const name of [listed, contested, raced]) expect(await connect.config(name)).toEqual(theirs(name))
})
