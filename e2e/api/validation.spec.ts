import { writeFileSync } from 'node:fs'
import { environment } from '@/e2e/cli/shell'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { openForEdit, press } from '@/e2e/support/form'
import { call } from '@/e2e/support/http'
import { runCli } from '@/e2e/support/serve-process'

test('a slow validation is waited for on every way in, and a save that stays pending says why', async ({
  deploy,
  connect,
  connectProxy,
  page,
}, info) => {
  const patchbay = await deploy({ settings: (s) => (s.clusters.dev.url = connectProxy.url) })
  const [api, name, slow] = [patchbay.api('engineer'), unique('invalid'), unique('slow')]
  await patchbay.startSession(page, 'engineer')
  await openForEdit(page, patchbay, timerConfig('payments.ticks'))
  const create = connectProxy.hold({ method: 'POST', path: /^\/connectors$/ })
  expect((await api.put(slow, { config: timerConfig(`payments.${slow}`), state: 'stopped' })).status).toBe(201)

  // Only Connect knows this key's values. The proxy delays its answer, as a database that does not answer would.
  const config = timerConfig(`payments.${name}`, { 'errors.tolerance': 'sometimes' })
  const file = info.outputPath('connector.json')
  writeFileSync(file, JSON.stringify({ name, config }))
  const validation = connectProxy.hold({ method: 'PUT', path: '/config/validate' })
  const answers = Promise.all([
    api.put(name, { config }),
    call('PUT', `${patchbay.url}/connect/dev/connectors/${name}/config`, {
      body: config,
      headers: { authorization: `Bearer ${patchbay.tokens.engineer}` },
    }),
    runCli(['apply', file], { env: environment(patchbay, 'engineer') }),
  ])
  await expect.poll(validation.hits).toBeGreaterThanOrEqual(3)
  await page.getByLabel(/^Interval/).fill('5000')
  await press(page, 'Review')
  await expect(page.getByText(/Waiting for Kafka Connect to validate \([1-9]\d s\)/)).toBeVisible({ timeout: 30_000 })
  await expect
    .poll(async () => (await api.get(slow)).body)
    .toMatchObject({ sync: 'pending', message: expect.stringContaining('It validates a config first') })
  validation.release()
  create.release()

  const [rest, compatible, cli] = await answers
  expect([rest.status, rest.body.errors]).toMatchObject([422, [{ key: 'errors.tolerance' }]])
  expect([compatible.status, compatible.body.message]).toEqual([400, expect.stringContaining('errors.tolerance')])
  expect(cli.code).toBe(2)
  expect(cli.stderr).toContain('Waiting for Kafka Connect to validate')
  expect(cli.stdout + cli.stderr).toContain('errors.tolerance')
  await expect(page.getByRole('button', { name: 'Save changes' })).toBeVisible()
  expect([(await api.get(name)).status, await connect.has(name)]).toEqual([404, false])
  await expect.poll(async () => (await api.get(slow)).body).toMatchObject({ sync: 'synced', message: null })
})

test('a plugin version that is not installed is refused at its key, with those that are', async ({ patchbay }) => {
  const name = unique('pinned')
  const heartbeat = {
    'connector.class': 'org.apache.kafka.connect.mirror.MirrorHeartbeatConnector',
    'source.cluster.alias': 'a',
    'source.cluster.bootstrap.servers': '127.0.0.1:1',
    'target.cluster.alias': 'b',
    'target.cluster.bootstrap.servers': '127.0.0.1:1',
  }
  for (const config of [timerConfig(`payments.${name}`), heartbeat]) {
    const { status, body } = await patchbay
      .api('admin')
      .put(name, { config: { ...config, 'connector.plugin.version': '9.9' } })
    expect([status, body.errors]).toEqual([
      422,
      [{ key: 'connector.plugin.version', message: expect.stringMatching(/not installed\. Kafka Connect has \d/) }],
    ])
  }
})
