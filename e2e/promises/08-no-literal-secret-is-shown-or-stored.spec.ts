import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import { deployOnTwoClusters } from '@/e2e/support/two-clusters'

const SECRETS = { saved: 'planted-in-a-save', outside: 'planted-by-kcat', unmanaged: 'planted-in-connect' }

test('a literal secret appears in no record that Patchbay writes, and in no page, response or log', async ({
  deploy,
  connect,
  kcat,
  page,
  salesforce,
}) => {
  const patchbay = await deploy({
    settings(s) {
      s.logLevel = 'debug'
      // A task that is being restarted has no trace.
      s.clusters.dev.autoRestart = { enabled: false }
    },
  })
  const [engineer, admin] = [patchbay.api('engineer'), patchbay.api('admin')]
  const [saved, failing, outside, unmanaged] = ['saved', 'failing', 'outside', 'unmanaged'].map(unique)
  const seen: string[] = []
  const look = async (answer: Promise<{ text: string; status: number; body }>) => {
    seen.push((await answer).text)
    return answer
  }
  const settled = (name: string, expected: object) =>
    expect.poll(async () => (await look(admin.get(name))).body).toMatchObject(expected)

  // Saved, then edited with the mask sent back: Connect has the real value throughout.
  const config = timerConfig('payments.secret', { 'db.password': SECRETS.saved })
  const created = await look(engineer.put(saved, { config }))
  expect(created.body.config['db.password']).toBe('[hidden]')
  const edited = { ...created.body.config, 'camel.source.endpoint.period': '2000' }
  await look(engineer.request('POST', `${engineer.path(saved)}/validate`, { body: { config: edited } }))
  await look(engineer.put(saved, { config: edited }))
  await settled(saved, { sync: 'synced' })
  expect(await connect.config(saved)).toMatchObject({
    'db.password': SECRETS.saved,
    'camel.source.endpoint.period': '2000',
  })
  const moved = await look(engineer.put(saved, { config: { ...edited, 'db.host': '127.0.0.2' } }))
  expect([moved.status, moved.body.errors[0].key]).toEqual([422, 'db.password'])

  // Quoted by a validation error, and by a failing task's trace.
  const quoted = await look(engineer.put(failing, { config: { ...config, 'errors.tolerance': SECRETS.saved } }))
  expect(quoted.body.errors[0].message).toContain('[hidden]')
  const url = `nosuch:${salesforce.loginUrl}?apikey=${SECRETS.saved}`
  await look(admin.put(failing, { config: { ...timerConfig('payments.secret'), 'camel.source.url': url } }))
  await settled(failing, { health: 'failed', tasks: [{ trace: expect.stringContaining('[hidden]') }] })
  expect((await look(engineer.get(failing))).body.tasks[0].trace).toBeNull()

  // Written by others in clear, then paused and deleted through Patchbay.
  await kcat.produce(
    patchbay.topics.registry,
    outside,
    timerConfig('payments.secret', { 'db.password': SECRETS.outside }),
  )
  await connect.put(unmanaged, timerConfig('payments.secret', { 'db.password': SECRETS.unmanaged }))
  await settled(outside, { sync: 'synced' })
  await settled(unmanaged, { sync: 'unmanaged' })
  await look(admin.request('PUT', `${admin.path(outside)}/state`, { body: { state: 'paused' } }))
  await settled(outside, { sync: 'synced', health: 'paused' })

  // Read and echoed through the Connect-compatible API.
  const viaConnect = async (method: string, path: string, body?: object) =>
    look(admin.request(method, `/connect/dev${path}`, { body }))
  for (const name of [saved, failing, outside, unmanaged]) {
    for (const part of ['', '/config', '/status', '/tasks', '/topics', '/offsets'])
      expect((await viaConnect('GET', `/connectors/${name}${part}`)).status, name + part).toBe(200)
  }
  const all = (await viaConnect('GET', '/connectors?expand=info&expand=status')).body
  expect(all[failing].status.tasks[0].trace).toContain('[hidden]')
  const toOthers = await look(engineer.request('GET', `/connect/dev/connectors/${failing}/tasks/0/status`))
  expect(toOthers.body.trace).toMatch(/^[\w.]+Exception$/)
  const echoing = { ...config, name: saved, 'errors.tolerance': SECRETS.saved, 'camel.source.url': url }
  expect((await viaConnect('PUT', '/connector-plugins/CamelSource/config/validate', echoing)).status).toBe(200)
  expect((await viaConnect('PUT', `/connectors/${saved}/config`, echoing)).text).toContain('[hidden]')
  expect((await viaConnect('PATCH', `/connectors/${saved}/config`, {})).body.config['db.password']).toBe('[hidden]')

  await patchbay.startSession(page, 'admin')
  const paths = [saved, failing, outside, unmanaged].map((name) => `/clusters/dev/connectors/${name}`)
  const pages = ['', '/edit', '/configuration', '/configuration?view=raw']
  for (const path of ['/registry', ...paths.flatMap((each) => pages.map((rest) => each + rest))]) {
    seen.push(await (await page.request.get(patchbay.url + path)).text())
  }
  await look(admin.list())
  expect((await look(admin.list({ q: 'planted' }))).body.total).toBe(0)
  for (const name of [saved, outside]) await look(admin.delete(name))
  await expect.poll(() => connect.has(outside)).toBe(false)

  const records = (
    await Promise.all(Object.values(patchbay.topics).map((topic) => kcat.read(topic, 'read_uncommitted')))
  ).flat()
  const [byKcat, ...others] = records.filter((record) => JSON.stringify(record).includes('planted'))
  expect([byKcat.key, byKcat.headers, others]).toEqual([outside, {}, []])
  expect(records.some(({ value }) => value?.includes('patchbay:sealed:1:'))).toBe(true)
  expect([...seen, patchbay.logs()].filter((text) => text.includes('planted'))).toEqual([])
})

test.describe('with a second cluster', () => {
  const group = serialGroup()

  test('nor does one appear on its way through edit, rollback, promotion, review, export and restore', async ({
    stack,
    connect,
    kcat,
    page,
  }) => {
    const { patchbay, prod } = await deployOnTwoClusters(group, stack)
    const name = unique('journey')
    const [dev, onProd] = ['dev', 'prod'].map((cluster) => `/api/v1/clusters/${cluster}/connectors/${name}`)
    const seen: string[] = []
    async function as(account: 'engineer' | 'reviewer' | 'admin', method: string, path: string, body?: object) {
      const answer = await patchbay.api(account).request(method, path, { body })
      expect(answer.status, `${method} ${path}: ${answer.text}`).toBeLessThan(300)
      seen.push(answer.text)
      return answer
    }
    const withSecret = (secret: string) => timerConfig('payments.secret', { 'db.password': secret, tenant: secret })

    const created = await as('engineer', 'PUT', dev, { config: withSecret('planted-first'), markedSecret: ['tenant'] })
    const first = created.body.revision
    const second = (await as('engineer', 'PUT', dev, { config: withSecret('planted-second') })).body.revision
    const diff = await as('engineer', 'GET', `${dev}/diff?from=${first}&to=${second}`)
    expect(diff.body.changes).toEqual(
      ['db.password', 'tenant'].map((key) => ({ key, before: '[hidden]', after: '[hidden]' })),
    )
    for (const dryRun of [true, false])
      await as('engineer', 'POST', `${dev}/rollback`, { revision: first, secrets: 'revision', dryRun })
    await expect.poll(() => connect.config(name)).toMatchObject({ 'db.password': 'planted-first' })

    const promotion = { to: 'prod', values: { 'db.password': 'planted-for-prod', tenant: 'planted-tenant' } }
    await as('engineer', 'POST', `${dev}/promote`, { ...promotion, dryRun: true })
    const { location } = (await as('engineer', 'POST', `${dev}/promote`, promotion)).headers
    const request = (await as('reviewer', 'GET', location)).body
    await patchbay.startSession(page, 'engineer')
    const visit = async (path: string) => seen.push(await (await page.request.get(patchbay.url + path)).text())
    for (const path of ['', `/${request.id}`, `/${request.id}/amend`]) await visit(`/requests${path}`)
    await as('reviewer', 'POST', `${location}/approve`, { revision: request.revision })
    await expect.poll(() => prod.config(name)).toMatchObject({ 'db.password': 'planted-for-prod' })

    const connectors = ['dev', 'prod'].map((cluster) => [{ cluster, name }])
    for (const format of ['json', 'properties', 'strimzi']) {
      for (const one of connectors)
        expect((await as('admin', 'POST', '/api/v1/export', { connectors: one, format })).text).toContain('hidden')
    }
    await as('admin', 'DELETE', dev)
    await expect.poll(async () => (await patchbay.api('admin').get(name)).status).toBe(404)
    await as('admin', 'GET', '/api/v1/deleted')
    await as('admin', 'POST', `/api/v1/clusters/dev/deleted/${name}/restore`, {})
    for (const path of [
      'history',
      'history/export?format=csv',
      'history/export?format=json',
      'connectors?format=csv',
      'requests',
    ]) {
      await as('admin', 'GET', `/api/v1/${path}`)
    }
    await as('admin', 'GET', onProd)
    for (const path of [
      '/audit',
      '/secrets',
      `/clusters/dev/connectors/${name}/history`,
      `/clusters/dev/connectors/${name}/duplicate`,
    ])
      await visit(path)

    const topics = [...Object.values(patchbay.topics), patchbay.registry('prod')]
    const records = (await Promise.all(topics.map((topic) => kcat.read(topic, 'read_uncommitted')))).flat()
    expect(
      [...seen, patchbay.logs(), ...records.map((record) => JSON.stringify(record))].filter((text) =>
        text.includes('planted'),
      ),
    ).toEqual([])
  })
})
