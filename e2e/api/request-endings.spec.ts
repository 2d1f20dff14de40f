import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const PERIOD = 'camel.source.endpoint.period'

test('requests end with their connector, and the audit trail tells who did what', async ({
  deploy,
  kcat,
  topics,
  connect,
}) => {
  const patchbay = await deploy({ settings: (s) => (s.clusters.dev.review = true) })
  const [engineer, reviewer, admin] = [patchbay.api('engineer'), patchbay.api('reviewer'), patchbay.api('admin')]
  const name = unique('ending')
  const [topic, path] = [`payments.${name}`, admin.path(name)]
  await topics.create(topic)
  await kcat.produceAll(
    topic,
    [...'abcd'].map((value) => ['key', value]),
  )
  const config = (loggerName: string, more = {}) => ({
    'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
    'camel.sink.component': 'log',
    'camel.sink.path.loggerName': loggerName,
    topics: topic,
    ...more,
  })
  const create = async () => {
    await expect.poll(async () => (await admin.get(name)).status).toBe(404)
    expect((await admin.put(name, { config: config('first'), team: 'payments', state: 'stopped' })).status).toBe(201)
    await expect.poll(async () => (await admin.get(name)).body).toMatchObject({ sync: 'synced', health: 'stopped' })
  }
  const read = async ({ id }) => (await admin.request('GET', `/api/v1/requests/${id}`)).body
  const judge = async (api, verb: string, request, comment?: string) =>
    api.request('POST', `/api/v1/requests/${request.id}/${verb}`, {
      body: { revision: (await read(request)).revision, comment },
    })
  const events = async (query: string) => (await admin.request('GET', `/api/v1/history?${query}`)).body
  const askDeletion = async () => (await engineer.request('POST', `${path}/request-deletion`, { body: {} })).body
  const partition = `{"kafka_topic":"${topic}","kafka_partition":0}`
  const move = async (offset: number) => {
    const { version } = (await engineer.request('GET', `${path}/offsets`)).body
    const changes = [{ partition, offset: `{"kafka_offset":${offset}}` }]
    return engineer.request('POST', `${path}/offsets`, { body: { version, changes } })
  }
  await create()

  await test.step('a rejected diff outlives the amendment, and the approval is found by its words', async () => {
    const { body: request } = await engineer.put(name, { config: config('second', { 'door.word': 'planted' }) })
    await judge(reviewer, 'reject', request, 'Not that name')
    await engineer.put(name, { config: config('third', { 'door.word': 'planted' }), markedSecret: ['door.word'] })
    expect((await events(`action=reject&q=${request.id}`)).items[0].changes).toEqual([
      { key: 'camel.sink.path.loggerName', before: 'first', after: 'second' },
      { key: 'door.word', before: null, after: '[hidden]' },
    ])
    expect((await judge(reviewer, 'approve', request, 'Checked with finance')).status).toBe(200)
    const approval = { action: 'edit', approverComment: 'Checked with finance', marks: { added: ['door.word'] } }
    expect(await events('actor=reviewer')).toMatchObject({
      items: [approval, { action: 'reject' }],
      counts: { actor: { reviewer: 2 } },
    })
    for (const q of ['approved', 'Edited dev', 'finance', 'marked door.word'])
      expect((await events(`q=${encodeURIComponent(q)}`)).items, q).toMatchObject([approval])
    expect((await admin.request('GET', '/api/v1/history/export?format=csv')).text).toContain('Checked with finance')
  })

  await test.step('an offset outside its partition is refused when it is asked for, and when it is approved', async () => {
    expect((await move(40)).body).toMatchObject({ status: 422, detail: expect.stringContaining('Give 0 to 4.') })
    const offsets = [{ partition: JSON.parse(partition), offset: { kafka_offset: 40 } }]
    const patched = await admin.request('PATCH', `/connect/dev/connectors/${name}/offsets`, { body: { offsets } })
    expect(patched.body).toMatchObject({ error_code: 400, message: expect.stringContaining('past the end') })
    const { body: request } = await move(4)
    await topics.delete(topic)
    await topics.create(topic)
    expect((await judge(reviewer, 'approve', request)).body).toMatchObject({
      status: 422,
      detail: expect.stringContaining('Give 0 to 0.'),
    })
    expect((await connect.request('GET', `/connectors/${name}/offsets`)).body.offsets).toEqual([])
  })

  const asked = [
    (await engineer.put(name, { config: config('fourth') })).body,
    (await move(0)).body,
    await askDeletion(),
  ]
  const stored = await kcat.last(patchbay.topics.control, `request/${asked[2].id}`)

  await test.step('a deletion closes requests of every kind', async () => {
    await admin.delete(name)
    const closed = { status: 'withdrawn', closedBecause: `${name} was deleted after this request was made.` }
    expect(await Promise.all(asked.map(read))).toMatchObject([closed, closed, closed])
    expect((await events('action=close-request&actor=admin')).total).toBe(3)
    await create()
    for (const request of asked) expect((await judge(admin, 'approve', request)).status).toBe(409)
  })

  await test.step('one that an earlier release left open does not delete the new connector', async () => {
    const left = { ...JSON.parse(stored!.value!), comment: 'Left open' }
    left.base = JSON.parse((await kcat.read(patchbay.topics.history)).at(-1)!.value!).after
    await kcat.produce(patchbay.topics.control, stored!.key!, JSON.stringify(left))
    await expect.poll(async () => (await read(left)).comment).toBe('Left open')
    expect((await judge(admin, 'approve', left)).status).toBe(409)
    await expect.poll(async () => (await read(left)).status).toBe('withdrawn')
    expect((await admin.get(name)).body.sync).toBe('synced')
  })

  await test.step('an approved deletion names its admin, and closes the other requests', async () => {
    const { body: edit } = await engineer.put(name, { config: config('fifth') })
    expect((await judge(admin, 'approve', await askDeletion())).body.status).toBe('approved')
    expect((await read(edit)).status).toBe('withdrawn')
    expect((await admin.request('GET', '/api/v1/deleted')).body.items).toMatchObject([
      { author: 'engineer', approver: 'admin' },
    ])
  })
})

test('a release and an outside tombstone close requests too', async ({ patchbay, kcat, connect }) => {
  const [engineer, admin] = [patchbay.api('engineer'), patchbay.api('admin')]
  const names = [unique('released'), unique('tombstoned')]
  const requests = await Promise.all(
    names.map(async (name) => {
      await engineer.put(name, { config: timerConfig(`payments.${name}`, { [PERIOD]: '60000' }), state: 'stopped' })
      await expect.poll(async () => (await admin.get(name)).body.sync).toBe('synced')
      return (await engineer.request('POST', `${engineer.path(name)}/request-deletion`, { body: {} })).body
    }),
  )
  await admin.request('POST', '/api/v1/release', { body: { connectors: [{ cluster: 'dev', name: names[0] }] } })
  await kcat.tombstone(patchbay.topics.registry, names[1])
  const reasonOf = async ({ id }) => (await admin.request('GET', `/api/v1/requests/${id}`)).body.closedBecause
  await expect
    .poll(() => Promise.all(requests.map(reasonOf)))
    .toEqual([expect.stringContaining('was released'), expect.stringContaining('outside tombstone')])
  await connect.delete(names[0])
})
