import { expect, test, unique } from '@/e2e/support/fixtures'

test("a request's comment stays with its changes, and goes with them", async ({ patchbay }) => {
  const [engineer, admin, name] = [patchbay.api('engineer'), patchbay.api('admin'), unique('replaced')]
  const config = (topics, password) => ({
    'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
    'camel.sink.component': 'log',
    'camel.sink.path.loggerName': 'replaced',
    'db.password': password,
    topics,
  })
  await engineer.put(name, { config: config(`payments.${name}`, 'first-secret'), state: 'stopped' })
  // Reading another team's topic needs a review on any cluster.
  const asked = await engineer.put(name, { config: config(`growth.${name}`, 'second-secret'), comment: 'Rotated' })
  expect(asked.status, asked.text).toBe(202)

  const next = { ...config(`growth.${name}`, '[hidden]'), 'tasks.max': '1' }
  const joined = await engineer.put(name, { config: next, amends: asked.body.id })
  expect(joined.body).toMatchObject({ comment: 'Rotated', changes: [{ key: 'db.password' }, {}, {}] })

  const checked = await engineer.request('POST', `${engineer.path(name)}/validate`, { body: { config: next } })
  expect(checked.body.warnings).toContainEqual({ key: 'db.password', message: expect.stringContaining('drops') })
  const batch = { connectors: [{ name, config: next }], dryRun: true }
  const [planned] = (await engineer.request('POST', '/api/v1/clusters/dev/batch', { body: batch })).body.items
  expect(planned.warnings).toContainEqual({ key: 'db.password', message: expect.stringContaining('drops') })
  const { id, revision, ...replaced } = (await engineer.put(name, { config: next })).body
  expect(replaced).toMatchObject({ comment: null, changes: [{ key: 'tasks.max' }, { key: 'topics' }] })

  expect((await admin.request('POST', `/api/v1/requests/${id}/approve`, { body: { revision } })).status).toBe(200)
  const edits = async () => (await admin.request('GET', `/api/v1/history?name=${name}&action=edit`)).body.items
  await expect.poll(edits).toMatchObject([{ comment: null }])

  await admin.put(name, { config: { ...next, 'tasks.max': '2' }, state: 'paused' })
  const found = async () => (await admin.request('GET', `/api/v1/history?name=${name}&q=paused`)).body.items
  await expect.poll(found).toMatchObject([{ action: 'edit', state: { before: 'stopped', after: 'paused' } }])
  await admin.delete(name)
})
