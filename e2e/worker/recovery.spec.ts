import { expect, test, unique } from '@/e2e/support/fixtures'
import { isGone, passes, PERIOD, run, save, shows, through, ticks, writes } from './observe'

test('a create that hangs holds up no other, and is recognised by the next worker', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const admin = patchbay.api('admin')
  const [hanging, other] = [unique('hanging'), unique('other')]

  const answer = connectProxy.hold({ method: 'POST', path: '/connectors', times: 1 }, 'after')
  await save(admin, hanging, { config: ticks(hanging) })
  await expect.poll(() => connect.has(hanging)).toBe(true)
  await run(admin, other)

  await save(admin, hanging, { config: ticks(hanging, { [PERIOD]: '2000' }) })
  await patchbay.stop()
  answer.release()
  expect(JSON.parse((await kcat.last(patchbay.topics.status, `claim/dev/${hanging}`))!.value!).phase).toBe('intent')

  await patchbay.start()
  await shows(admin, hanging, { sync: 'synced' })
  expect(await connect.config(hanging)).toMatchObject({ [PERIOD]: '2000' })
  expect(writes(connectProxy)).toEqual(['POST /connectors', 'POST /connectors', `PUT /connectors/${hanging}/config`])
})

// The proxy stands in for a second Kafka cluster, by giving another id.
test('another Kafka cluster behind the URL halts everything until an admin accepts it', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const admin = patchbay.api('admin')
  const [missing, namesake, doomed] = [unique('missing'), unique('namesake'), unique('doomed')]
  await Promise.all([missing, namesake, doomed].map((name) => run(admin, name)))
  const condition = async () => (await admin.request('GET', '/api/v1/clusters')).body.items[0].condition

  connectProxy.on({ path: /^\/$/ }, { status: 200, body: { version: '4.3.1', kafka_cluster_id: 'another' } })
  await expect.poll(condition).toBe('halted')
  const heartbeat = JSON.parse((await kcat.last(patchbay.topics.status, 'worker/dev'))!.value!)
  expect(heartbeat).toMatchObject({ connect: 'halted', kafkaClusterId: 'another' })

  connectProxy.calls.length = 0
  await connect.delete(missing)
  await connect.put(namesake, ticks(namesake, { [PERIOD]: '7000' }))
  await admin.delete(doomed)
  await passes(connectProxy)
  expect(writes(connectProxy)).toEqual([])

  const accept = '/api/v1/clusters/dev/accept'
  expect((await patchbay.api('engineer').request('POST', accept)).status).toBe(403)
  expect((await admin.request('POST', accept)).status).toBe(204)
  await expect.poll(condition).toBe('ok')
  await shows(admin, namesake, { sync: 'conflict' })
  await isGone(admin, doomed)
  await expect.poll(() => connect.state(missing)).toBe('RUNNING')
  expect(writes(connectProxy).sort()).toEqual([`DELETE /connectors/${doomed}`, 'POST /connectors'])
})

test('health is unknown while Connect fails its health check, and nothing is sent to it', async ({
  deploy,
  connectProxy,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const admin = patchbay.api('admin')
  const name = unique('ticks')
  await run(admin, name)

  const stuck = connectProxy.on({ path: '/health' }, { status: 500, body: { status: 'unhealthy' } })
  await shows(admin, name, { sync: 'synced', health: 'unknown', lastSeen: expect.any(String) })
  await save(admin, name, { config: ticks(name, { [PERIOD]: '2000' }) })
  await passes(connectProxy, 0)
  expect(writes(connectProxy)).toEqual(['POST /connectors'])

  const rebalance = { status: 500, body: { message: 'Request cannot be completed because a rebalance is expected' } }
  connectProxy.on({ method: 'PUT', path: `/connectors/${name}/config`, times: 1 }, rebalance)
  stuck.remove()
  await shows(admin, name, { sync: 'synced', health: 'running' })
  expect(writes(connectProxy).slice(1)).toEqual(Array(2).fill(`PUT /connectors/${name}/config`))
})
