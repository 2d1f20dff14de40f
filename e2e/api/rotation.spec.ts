import { randomBytes } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

test('a changed file secret reaches the tasks that use it once they are restarted together', async ({
  patchbay,
  stack,
  connect,
  kcat,
}) => {
  const [engineer, admin] = [patchbay.api('engineer'), patchbay.api('admin')]
  const [own, unowned, unmanaged] = ['own', 'unowned', 'unmanaged'].map(unique)
  const file = join(stack.secretsDir, 'payments', `${own}.properties`)
  await mkdir(join(stack.secretsDir, 'payments'), { recursive: true })
  await writeFile(file, 'token=first-value')
  const reference = `file:${file}:token`
  const config = timerConfig(`payments.${own}`, {
    'camel.source.endpoint.period': '200',
    transforms: 'stamp',
    'transforms.stamp.type': 'org.apache.kafka.connect.transforms.InsertHeader',
    'transforms.stamp.header': 'token',
    'transforms.stamp.value.literal': `\${${reference}}`,
  })
  const created = await engineer.put(own, { config })
  expect(created.status, created.text).toBe(201)
  await admin.put(unowned, { config, state: 'stopped' })
  await connect.put(unmanaged, timerConfig('payments.unmanaged'))
  const produced = async () =>
    JSON.stringify((await kcat.read(`payments.${own}`).catch(() => [])).at(-1)?.headers ?? {})
  await expect.poll(produced).toContain('first-value')
  await expect.poll(async () => (await admin.get(unmanaged)).body.sync).toBe('unmanaged')

  const found = await engineer.request('GET', `/api/v1/secrets/references?q=${own}`)
  expect(found.body.items).toMatchObject([{ reference, connectors: [{ name: own, refusal: null }, { name: unowned }] }])

  await writeFile(file, 'token=second-value')
  const restartAll = (api) => api.request('POST', '/api/v1/secrets/restart', { body: { reference } })
  expect((await restartAll(patchbay.api('visitor'))).status).toBe(403)
  expect((await restartAll(engineer)).body.results).toEqual([
    { cluster: 'dev', name: own, error: null },
    { cluster: 'dev', name: unowned, error: 'This needs an operator or an admin.' },
  ])
  await expect.poll(produced).toContain('second-value')

  const restart = async (name: string, scope: unknown) =>
    (await admin.request('POST', `${admin.path(name)}/restart`, { body: { scope } })).status
  await expect.poll(async () => (await admin.get(own)).body.tasks).toMatchObject([{ state: 'RUNNING' }])
  expect([
    await restart(own, 0),
    await restart(own, 'failed'),
    await restart(own, 7),
    await restart(own, 'some'),
    await restart(unmanaged, 'all'),
  ]).toEqual([204, 204, 404, 422, 409])
  const { items } = (await engineer.request('GET', `/api/v1/history?name=${own}&action=restart&team=payments`)).body
  expect(items.map(({ comment }) => comment)).toEqual(['Only task 0.', 'A secret was rotated.'])
})

test('after a reseal the old key is retired with no write to Connect, and its revisions ask for their secrets', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({
    settings: (s) =>
      Object.assign(s.clusters.dev, { url: connectProxy.url, review: true, autoRestart: { enabled: false } }),
  })
  const [engineer, admin] = [patchbay.api('engineer'), patchbay.api('admin')]
  const [live, failing, deleted] = ['live', 'failing', 'deleted'].map(unique)
  const config = (password: string, more = {}) => timerConfig('payments.reseal', { 'db.password': password, ...more })
  const post = (path: string, body = {}) => admin.request('POST', path, { body })
  const keys = async () => (await admin.request('GET', '/api/v1/secrets/keys')).body.items
  const settled = (name: string, expected: object) =>
    expect.poll(async () => (await admin.get(name)).body).toMatchObject(expected)

  const first = (await admin.put(live, { config: config('one'), team: 'payments' })).body.revision
  const second = (await admin.put(live, { config: config('two') })).body.revision
  await admin.put(failing, { config: config('three', { 'camel.source.component': 'nosuch' }) })
  await admin.put(deleted, { config: config('four'), state: 'stopped' })
  await settled(deleted, { sync: 'synced' })
  await admin.delete(deleted)
  const request = await engineer.put(live, { config: config('five') })
  expect(request.status, request.text).toBe(202)
  await settled(live, { sync: 'synced', health: 'running' })
  await settled(failing, { sync: 'synced', health: 'failed' })
  await settled(deleted, { status: 404 })
  const { changedAt } = (await admin.get(live)).body
  const [{ id: oldId }] = await keys()
  const writes = connectProxy.writes().length

  const newKey = randomBytes(32).toString('base64')
  async function restartWith(...list: string[]) {
    await patchbay.stop()
    await patchbay.configure((s) => (s.keys = list))
    await patchbay.start()
  }
  await restartWith(newKey, patchbay.key)
  expect((await keys())[1]).toMatchObject({ id: oldId, role: 'older', connectors: 2, deleted: 1, requests: 1 })
  expect((await engineer.request('POST', '/api/v1/secrets/reseal')).status).toBe(403)
  expect((await post('/api/v1/secrets/reseal')).body).toEqual({ resealed: 4, skipped: [] })
  await expect.poll(async () => (await keys())[1]).toMatchObject({ connectors: 0, deleted: 0, requests: 0, worker: 0 })
  expect((await post('/api/v1/secrets/reseal')).body.resealed).toBe(0)

  await restartWith(newKey)
  const since = Date.now()
  const lastBeat = async () =>
    JSON.parse((await kcat.read(patchbay.topics.status)).findLast(({ key }) => key === 'worker/dev')!.value!)
  await expect.poll(async () => (await lastBeat()).lastSeen).toBeGreaterThan(since)
  const passes = () => connectProxy.calls.filter(({ path }) => path.includes('expand=info')).length
  const passed = passes()
  await expect.poll(passes).toBeGreaterThan(passed)
  await settled(live, { sync: 'synced', revision: second, changedAt })
  await settled(failing, { sync: 'synced', tasks: [{ trace: expect.stringContaining('nosuch') }] })
  expect(connectProxy.writes().slice(writes)).toEqual([])
  expect(await keys()).toHaveLength(1)

  const diff = await admin.request('GET', `${admin.path(live)}/diff?from=${first}&to=${second}`)
  expect(diff.body).toEqual({ changes: [], uncompared: ['db.password'] })
  const approved = await post(`${request.headers.location}/approve`, { revision: request.body.revision })
  expect(approved.status, approved.text).toBe(200)
  await expect.poll(() => connect.config(live)).toMatchObject({ 'db.password': 'five' })
  expect((await admin.request('GET', `/api/v1/history?name=${live}&limit=1`)).body.items).toMatchObject([
    { actor: expect.stringContaining('engineer'), approver: expect.stringContaining('admin') },
  ])

  const rollback = { revision: first, secrets: 'revision' }
  const refused = await post(`${admin.path(live)}/rollback`, rollback)
  expect([refused.status, refused.body.errors]).toMatchObject([
    422,
    [{ key: 'db.password', message: expect.stringContaining('Enter it again') }],
  ])
  const again = { ...rollback, entered: { 'db.password': 'six' } }
  expect((await engineer.request('POST', `${admin.path(live)}/rollback`, { body: again })).status).toBe(202)
  expect((await post(`${admin.path(live)}/rollback`, again)).status).toBe(200)
  await expect.poll(() => connect.config(live)).toMatchObject({ 'db.password': 'six' })
  expect((await post(`/api/v1/clusters/dev/deleted/${deleted}/restore`)).status).toBe(201)
  await expect.poll(() => connect.config(deleted)).toMatchObject({ 'db.password': 'four' })
})
