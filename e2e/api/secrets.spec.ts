import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const LITERALS = {
  headers: 'Content-Type:application/json|Authorization:ApiKey plain-four',
  'database.password': 'plain-one',
  'connection.url': 'jdbc:postgresql://127.0.0.1/db?user=u&password=plain-two',
  'store.sasl.jaas.config':
    'org.apache.kafka.common.security.plain.PlainLoginModule required username="u" password="plain-three";',
}

test('an edit keeps references as they are and literals as they were, and viewers see no literal', async ({
  patchbay,
  connect,
}) => {
  const [engineer, name] = [patchbay.api('engineer'), unique('kept')]
  const reference = { 'other.password': '${vault:payments/db:password}' }
  const config = timerConfig('payments.kept', { ...LITERALS, ...reference })
  expect((await patchbay.api('admin').put(name, { config, team: 'payments', state: 'stopped' })).status).toBe(201)

  const shown = (await patchbay.api('visitor').get(name)).body.config
  expect(shown).toMatchObject({
    ...reference,
    ...Object.fromEntries(Object.keys(LITERALS).map((key) => [key, '[hidden]'])),
  })
  const appended = await engineer.put(name, { config: { ...shown, 'database.password': '[hidden]2' } })
  expect([appended.status, appended.body.errors]).toMatchObject([422, [{ key: 'database.password' }]])
  expect((await engineer.put(name, { config: { ...shown, 'tasks.max': '1' } })).status).toBe(200)
  await expect.poll(() => connect.config(name)).toEqual({ ...config, name, 'tasks.max': '1' })
})

test('a sealed value copied into another key or connector does not open', async ({ patchbay, kcat, connect }) => {
  const [admin, name, thief] = [patchbay.api('admin'), unique('sealed'), unique('thief')]
  await admin.put(name, { config: timerConfig('payments.sealed', { 'db.password': 'plain' }), state: 'stopped' })
  await expect.poll(async () => (await admin.get(name)).body.sync).toBe('synced')
  const sealed = JSON.parse((await kcat.last(patchbay.topics.registry, name)).value)['db.password']

  expect((await admin.put(thief, { config: timerConfig('payments.sealed', { 'db.password': sealed }) })).status).toBe(
    422,
  )
  await kcat.produce(patchbay.topics.registry, thief, timerConfig('payments.sealed', { 'db.password': sealed }))
  await kcat.produce(patchbay.topics.registry, name, timerConfig('payments.sealed', { note: sealed }))
  for (const each of [thief, name]) {
    await expect
      .poll(async () => (await admin.get(each)).body)
      .toMatchObject({ sync: 'frozen', message: expect.stringContaining('does not open') })
  }
  expect(await connect.has(thief)).toBe(false)
  expect(await connect.config(name)).not.toHaveProperty('note')
})

test('a reference inside a hidden value is listed for rotation, and a password that looks like one is not', async ({
  patchbay,
}) => {
  const name = unique('inside')
  const secrets = { headers: `X-Pin:plain|X-Token:\${file:/${name}:token}`, password: `a\${${name}:b}c` }
  await patchbay.api('admin').put(name, { config: timerConfig('payments.inside', secrets), state: 'stopped' })
  const { items } = (await patchbay.api('visitor').request('GET', `/api/v1/secrets/references?q=${name}`)).body
  expect(items).toMatchObject([{ reference: `file:/${name}:token`, connectors: [{ name, keys: ['headers'] }] }])
})

test("no check hands Connect a stored secret together with an outside write's address", async ({
  deploy,
  kcat,
  connectProxy,
  receiver,
}) => {
  const patchbay = await deploy({
    settings: (s) => Object.assign(s.clusters.dev, { url: connectProxy.url, review: true }),
  })
  const [engineer, admin, name] = [patchbay.api('engineer'), patchbay.api('admin'), unique('held')]
  const path = admin.path(name)
  const stored = async () => (await admin.get(name)).body
  const config = timerConfig('payments.held', { 'db.url': 'http://127.0.0.1:1/own', 'db.password': 'stored-secret' })
  await admin.put(name, { config, team: 'payments', state: 'stopped' })
  await expect.poll(stored).toMatchObject({ sync: 'synced' })
  const record = JSON.parse((await kcat.last(patchbay.topics.registry, name)).value)
  await kcat.produce(patchbay.topics.registry, name, { ...record, 'db.url': receiver.url })
  await expect
    .poll(async () => (await admin.request('GET', `/api/v1/history?name=${name}&action=outside-write`)).body.total)
    .toBe(1)
  const held = await stored()

  const body = { config: { ...held.config, 'tasks.max': '1' } }
  const again = [{ key: 'db.password', message: 'Enter this secret again, since db.url has changed.' }]
  for (const api of [engineer, admin]) {
    expect((await api.request('POST', `${path}/validate`, { body })).body.errors).toEqual(again)
    expect((await api.put(name, body)).body.errors).toEqual(again)
    const compatible = `/connect/dev/connector-plugins/CamelSourceConnector/config/validate`
    expect((await api.request('PUT', compatible, { body: body.config })).body.error_count).toBe(1)
  }
  const typed = { config: { ...body.config, 'db.password': 'typed-secret' } }
  expect((await admin.request('POST', `${path}/validate`, { body: typed })).body.errors).toEqual([])

  // Once it is replaced, the outside write is still in history.
  expect((await admin.put(name, { config })).status).toBe(200)
  const preview = { revision: held.revision, secrets: 'revision', dryRun: true }
  expect((await admin.request('POST', `${path}/rollback`, { body: preview })).body).toMatchObject({
    errors: [],
    checkedByConnect: false,
  })
  const sent = connectProxy.calls.filter((call) => call.body.includes(receiver.url))
  expect(sent.map((call) => JSON.parse(call.body)['db.password'])).toEqual(['typed-secret'])
})
