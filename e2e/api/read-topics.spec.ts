import { expect, test, unique } from '@/e2e/support/fixtures'

test("reading another team's topic goes to review once, on a cluster without review", async ({ patchbay }) => {
  const [engineer, name] = [patchbay.api('engineer'), unique('reader')]
  const [own, theirs] = [`payments.${name}`, `growth.${name}`]
  const save = (topics, extra = {}) =>
    engineer.put(name, {
      state: 'stopped',
      config: {
        'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
        'camel.sink.component': 'log',
        'camel.sink.path.loggerName': 'reader',
        topics,
        ...extra,
      },
    })
  const created = await save(own)
  expect(created.status, created.text).toBe(201)

  const { status, body: request } = await save(`${own},${theirs}`)
  expect([status, request.checks]).toMatchObject([
    202,
    { checkedByConnect: true, reasons: [{ key: 'topics', rule: 'read-topics' }] },
  ])
  expect((await engineer.get(name)).body.config.topics).toBe(own)
  const verdict = { body: { revision: request.revision } }
  const approval = await patchbay.api('reviewer').request('POST', `/api/v1/requests/${request.id}/approve`, verdict)
  expect(approval.status, approval.text).toBe(200)
  expect((await engineer.get(name)).body.config.topics).toBe(`${own},${theirs}`)

  expect((await save(theirs, { 'tasks.max': '2' })).status).toBe(200)
  const further = await save(`${theirs},${theirs}-b`)
  expect([further.status, further.body.checks.reasons]).toMatchObject([
    202,
    [{ message: expect.stringContaining(`"${theirs}-b"`) }],
  ])
  await engineer.request('POST', `/api/v1/requests/${further.body.id}/withdraw`)
  await patchbay.api('admin').delete(name)
})
