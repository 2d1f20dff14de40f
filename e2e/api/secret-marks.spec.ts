import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const PERIOD = 'camel.source.endpoint.period'

test('a mark hides a value in every output at once, and lasts through edits, review and rollback', async ({
  deploy,
  kcat,
  connect,
  connectProxy,
}) => {
  const patchbay = await deploy({
    settings(s) {
      Object.assign(s.clusters.dev, { url: connectProxy.url, review: true, drift: 'report' })
    },
  })
  const [engineer, admin, visitor] = [patchbay.api('engineer'), patchbay.api('admin'), patchbay.api('visitor')]
  const name = unique('marked')
  const path = admin.path(name)
  const config = (tenant: string, more = {}) => timerConfig('payments.marked', { tenant, ...more })
  const post = (api, to: string, body = {}) => api.request('POST', to, { body })
  const stored = async () => (await visitor.get(name)).body
  const inTopic = async (topic = patchbay.topics.registry) => JSON.parse((await kcat.last(topic, name)).value).tenant

  const first = (await admin.put(name, { config: config('plain-one'), team: 'payments', state: 'stopped' })).body
  const second = (await admin.put(name, { config: config('plain-two') })).body
  await expect.poll(stored).toMatchObject({ revision: second.revision, sync: 'synced' })
  await connect.put(name, config('plain-drift'))
  await expect.poll(async () => (await stored()).drift).toMatchObject([{ after: 'plain-drift' }])
  const request = (await engineer.put(name, { config: config('plain-asked') })).body

  const outputs = [
    path,
    '/api/v1/connectors',
    `${path}/diff?from=${first.revision}&to=${second.revision}`,
    `/api/v1/requests/${request.id}`,
    `/api/v1/history?name=${name}`,
    `/api/v1/history/export?format=json`,
    `/connect/dev/connectors/${name}/config`,
  ]
  const leaking = async () => {
    const answers = await Promise.all([
      ...outputs.map((each) => visitor.request('GET', each)),
      post(visitor, '/api/v1/export', { connectors: [{ cluster: 'dev', name }] }),
    ])
    expect(answers.map(({ status }) => status)).toEqual(answers.map(() => 200))
    return answers.filter(({ text }) => text.includes('plain-')).length
  }
  const found = async () => (await visitor.request('GET', '/api/v1/connectors?cluster=dev&q=plain-two')).body.total
  expect([await leaking(), await found()]).toEqual([outputs.length + 1, 1])

  const refused = await post(engineer, `${path}/validate`, { config: second.config, markedSecret: ['tenat', 'topics'] })
  expect(refused.body.errors.map(({ key }) => key)).toEqual(['tenat', 'topics'])
  const writes = connectProxy.writes().length
  const marked = await engineer.put(name, { config: second.config, markedSecret: ['tenant'] })
  expect([marked.status, marked.body.markedSecret], marked.text).toEqual([200, ['tenant']])
  expect([await leaking(), await found()]).toEqual([0, 0])
  expect(await inTopic()).toMatch(/^patchbay:sealed:/)
  await expect
    .poll(async () => (await stored()).drift)
    .toEqual([{ key: 'tenant', before: '[hidden]', after: '[hidden]' }])
  expect(
    connectProxy
      .writes()
      .slice(writes)
      .filter((each) => !each.path.endsWith('/validate')),
  ).toEqual([])

  // The request is older than the mark, and holds its value in clear until a reseal.
  expect((await post(admin, '/api/v1/secrets/reseal')).body).toEqual({ resealed: 1, skipped: [] })
  expect((await kcat.last(patchbay.topics.control, `request/${request.id}`)).value).not.toContain('plain-')
  const approved = await post(admin, `/api/v1/requests/${request.id}/approve`, { revision: request.revision })
  expect(approved.status, approved.text).toBe(200)
  await expect.poll(() => connect.config(name)).toMatchObject({ tenant: 'plain-asked' })

  const batch = {
    connectors: [{ name, config: config('plain-three', { pin: 'plain-pin' }), markedSecret: ['tenant', 'pin'] }],
  }
  const asked = await post(engineer, '/api/v1/clusters/dev/batch', batch)
  expect(asked.text).not.toContain('plain-')
  const waiting = await visitor.request('GET', `/api/v1/requests/${asked.body.items[0].request}`)
  expect(waiting.text).not.toContain('plain-')
  await post(admin, `/api/v1/requests/${waiting.body.id}/approve`, { revision: waiting.body.revision })
  expect((await admin.put(name, { config: config('plain-four', { pin: 'plain-five' }) })).body).toMatchObject({
    config: { tenant: '[hidden]', pin: '[hidden]' },
    markedSecret: ['pin', 'tenant'],
  })

  // Lifting the marks shows neither the stored values nor the old ones.
  expect((await admin.put(name, { config: (await stored()).config, markedSecret: [] })).body.markedSecret).toEqual([])
  expect(await leaking()).toBe(0)
  const rolledBack = await post(admin, `${path}/rollback`, { revision: first.revision, secrets: 'revision' })
  expect(rolledBack.body).toMatchObject({ config: { tenant: '[hidden]' }, markedSecret: ['tenant'] })
  await expect.poll(() => connect.config(name)).toMatchObject({ tenant: 'plain-one' })
})

test('a value that a new pattern makes secret is hidden, listed by the doctor, and resealed with no restart', async ({
  deploy,
  kcat,
  connectProxy,
}) => {
  const patchbay = await deploy({ settings: (s) => (s.clusters.dev.url = connectProxy.url) })
  const admin = patchbay.api('admin')
  const [live, deleted, outside] = ['live', 'deleted', 'outside'].map(unique)
  const config = timerConfig('payments.patterns', { 'acme.PIN': 'plain-pin', [PERIOD]: '60000' })
  const settled = (name: string, expected: object) =>
    expect.poll(async () => (await admin.get(name)).body).toMatchObject(expected)
  for (const name of [live, deleted]) await admin.put(name, { config, state: 'stopped' })
  await kcat.produce(patchbay.topics.registry, outside, config)
  for (const name of [live, deleted, outside]) await settled(name, { sync: 'synced', config })
  await admin.delete(deleted)
  await settled(deleted, { status: 404 })
  const identities = () =>
    Promise.all(
      [live, outside].map(async (name) => {
        const { revision, changedAt, changedBy } = (await admin.get(name)).body
        return { revision, changedAt, changedBy }
      }),
    )
  const [before, writes] = [await identities(), connectProxy.writes().length]

  await patchbay.stop()
  await patchbay.configure((s) => (s.secretKeyPatterns = ['acme.*pin']))
  await patchbay.start()
  for (const path of ['/api/v1/connectors', '/api/v1/history']) {
    const { text } = await admin.request('GET', path)
    expect([text.includes('acme.PIN'), text.includes('plain-pin')], path).toEqual([true, false])
  }
  const finding = async () =>
    JSON.parse((await patchbay.cli('doctor', '--json')).stdout).findings.find(({ check }) => check === 'unsealed')
  const { level, summary } = await finding()
  expect(level).toBe('warning')
  for (const name of [live, deleted, outside]) expect(summary).toContain(`${name} (acme.PIN)`)

  expect((await admin.request('POST', '/api/v1/secrets/reseal')).body).toEqual({ resealed: 3, skipped: [] })
  const current = async () => {
    const { registry, status, control } = patchbay.topics
    const logs = await Promise.all([registry, status, control].map((topic) => kcat.read(topic)))
    return logs.flatMap((log) => [...new Map(log.map(({ key, value }) => [key, value])).values()]).join()
  }
  await expect.poll(current).not.toContain('plain-pin')
  expect((await finding()).level).toBe('ok')
  expect(await identities()).toEqual(before)
  for (const name of [live, outside]) await settled(name, { sync: 'synced' })
  expect(connectProxy.writes().slice(writes)).toEqual([])
  expect((await admin.request('GET', '/api/v1/history?action=outside-write')).body.total).toBe(1)
})
