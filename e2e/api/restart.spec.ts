import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

test('a restart that got no answer may have happened, and history says so', async ({ deploy, connectProxy }) => {
  const patchbay = await deploy({ settings: (s) => (s.clusters.dev.url = connectProxy.url) })
  const [api, name] = [patchbay.api('engineer'), unique('restart')]
  await api.put(name, { config: timerConfig('payments.restart') })
  await expect.poll(async () => (await api.get(name)).body.health).toBe('running')

  connectProxy.on({ method: 'POST', path: `${name}/restart` }, 'drop')
  expect((await api.request('POST', `${api.path(name)}/restart`)).status).toBe(503)
  const [event] = (await api.request('GET', `/api/v1/history?name=${name}`)).body.items
  expect(event).toMatchObject({ action: 'restart', comment: 'Kafka Connect did not confirm it.' })

  await test.step('one that was never sent is not recorded', async () => {
    connectProxy.on({ method: 'GET', path: `${name}/status` }, 'drop')
    const refused = await api.request('POST', `${api.path(name)}/restart`)
    expect(refused.body).toMatchObject({ status: 503, detail: expect.stringContaining('Nothing was restarted.') })
    expect((await api.request('GET', `/api/v1/history?name=${name}&action=restart`)).body.total).toBe(1)
  })
})
