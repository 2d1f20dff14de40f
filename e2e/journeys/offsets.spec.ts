import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { press } from '@/e2e/support/form'
import { onPage } from '@/e2e/support/pages'

test('a sink’s offsets are reset, changed and put back, and its records arrive again', async ({
  page,
  patchbay,
  receiver,
  kcat,
  topics,
}) => {
  const [ui, name] = [onPage(page), unique('replay')]
  const topic = `payments.${name}`
  await topics.create(topic)
  await kcat.produceAll(
    topic,
    ['one', 'two', 'three'].map((value) => ['key', value]),
  )
  const config = {
    'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
    topics: topic,
    'camel.sink.component': 'http',
    'camel.sink.path.httpUri': `${receiver.address}/in`,
    'camel.sink.endpoint.httpMethod': 'POST',
    'key.converter': 'org.apache.kafka.connect.storage.StringConverter',
    'value.converter': 'org.apache.kafka.connect.storage.StringConverter',
  }
  const saved = await patchbay.api('admin').put(name, { config, team: 'payments' })
  expect(saved.status, saved.text).toBe(201)
  const arrived = () => receiver.requests.map(({ body }) => body).join(' ')
  await patchbay.startSession(page, 'engineer')
  await expect.poll(arrived).toBe('one two three')
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/offsets`)
  await expect(ui.stream).toHaveText('Live')
  const steps = page.getByRole('list', { name: 'Steps' })
  const offset = page.getByRole('textbox', { name: `Offset of ${topic}, partition 0` })

  await test.step('a reset delivers everything again', async () => {
    await steps.getByRole('button', { name: 'Stop' }).click()
    await expect(offset).toHaveValue('3')
    await press(page, 'Reset all')
    await press(page, 'Reset offsets')
    await expect(offset).toHaveAttribute('placeholder', 'No commit yet')
    await expect(page.getByRole('table', { name: 'Offsets' }).getByRole('cell')).toContainText([topic, '0', '0', '3'])
    await offset.fill('2')
    await expect(page.getByText('Not applied. Connect has no offset.')).toBeVisible()
    await steps.getByRole('button', { name: 'Resume' }).click()
    await expect.poll(arrived).toBe('one two three one two three')
    await expect(steps.getByRole('img', { name: 'Done' })).toHaveCount(3)
  })

  await test.step('a change is checked at its field, and history keeps what was before', async () => {
    await steps.getByRole('button', { name: 'Stop' }).click()
    // The edit that was abandoned before the resume is gone.
    await expect(offset).toHaveValue('3')
    await offset.fill('-1')
    await expect(steps.getByRole('img', { name: 'Done' })).toHaveCount(1)
    await press(page, 'Review changes')
    await expect(offset).toBeFocused()
    await offset.fill('40')
    await press(page, 'Review changes')
    await expect(page.getByText('40 is past the end of the partition. Give 0 to 3.')).toBeVisible()
    await offset.fill('2')
    await press(page, 'Review changes')
    await press(page, 'Cancel')
    await expect(offset).toHaveValue('3')
    await offset.fill('1')
    await press(page, 'Review changes')
    await press(page, 'Change offsets')
    await expect(page.getByRole('dialog')).toBeHidden()
    await expect(offset).toHaveValue('1')
    await ui.tab('History').click()
    await page.waitForURL('**/history')
    const event = page.getByRole('listitem').filter({ hasText: 'Offsets changed' })
    await event.locator('summary').click()
    await expect(event.getByRole('cell')).toHaveText([`${topic}, partition 0`, '3', '1'])
  })

  await test.step('the earlier offsets are put back', async () => {
    await ui.link('Put back the earlier offsets').click()
    await press(page, 'Compare and put back')
    await press(page, 'Put back offsets')
    await expect(offset).toHaveValue('3')
  })
  await patchbay.api('admin').delete(name)
})

test('a source’s offsets keep their digits and their secrets, through review and on an older Connect', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({
    settings: (s) => (s.clusters.dev = { url: connectProxy.url, review: true }),
  })
  // The proxy parses what it forwards, which would round the numbers.
  connectProxy.on({ path: '/offsets' }, async (_call, forward) => {
    const { status, text, headers } = await forward()
    return { status, body: text, headers }
  })
  const [engineer, reviewer, admin, visitor] = (['engineer', 'reviewer', 'admin', 'visitor'] as const).map((each) =>
    patchbay.api(each),
  )
  const [name, secret] = [unique('lsn'), 'wombat-4471']
  const path = `${admin.path(name)}/offsets`
  await admin.put(name, {
    config: timerConfig(`payments.${name}`, { 'db.password': secret }),
    team: 'payments',
    state: 'stopped',
  })
  await expect.poll(async () => (await admin.get(name)).body).toMatchObject({ sync: 'synced', health: 'stopped' })
  const read = async () => (await engineer.request('GET', path)).body
  const post = async (api, body) => api.request('POST', path, { body: { version: (await read()).version, ...body } })
  const approve = ({ id, revision }) =>
    reviewer.request('POST', `/api/v1/requests/${id}/approve`, { body: { revision } })
  const inConnect = async () => (await connect.request('GET', `/connectors/${name}/offsets`)).text
  const lsn = (last: number) => `{"lsn":922337203685477580${last}}`
  const first = await post(admin, {
    changes: [{ partition: `{"uri":"db://host/${secret}?pin=referenced"}`, offset: lsn(1) }],
  })
  expect(first.body.outcome, first.text).toBe('done')
  const { offsets, version } = await read()
  const move = (api, last: number) => post(api, { changes: [{ id: offsets[0].id, offset: lsn(last) }] })

  await test.step('they are scrubbed, shown by role, and read once for many viewers', async () => {
    expect(offsets).toMatchObject([{ partition: '{"uri":"db://host/[hidden]?[hidden]"}', offset: lsn(1) }])
    const reads = () => connectProxy.calls.filter((call) => call.path.endsWith('/offsets')).length
    const before = reads()
    await Promise.all(Array.from({ length: 10 }, read))
    expect(reads() - before).toBeLessThanOrEqual(1)
    expect((await visitor.request('GET', path)).status).toBe(403)
    expect((await move(patchbay.api('operator'), 2)).status).toBe(403)
  })

  await test.step('an approval is refused once the offsets have moved', async () => {
    const asked = await move(engineer, 2)
    expect([asked.status, asked.body.changes]).toMatchObject([202, [{ before: lsn(1), after: lsn(2) }]])
    expect((await visitor.request('GET', asked.headers.location)).body).toMatchObject({
      changes: [],
      withheld: expect.stringContaining('secrets'),
    })
    await move(admin, 3)
    expect((await approve(asked.body)).body.detail).toContain('offsets have changed')
    expect((await post(admin, { version, reset: true })).status).toBe(412)
  })

  await test.step('it needs a stopped connector, outlives a refusal by Connect, and applies what was shown', async () => {
    const asked = await move(engineer, 5)
    connectProxy.on({ path: `${name}/status`, times: 1 }, async (_call, forward) => {
      const { body } = await forward()
      return { status: 200, body: { ...body, connector: { ...body.connector, state: 'RUNNING' } } }
    })
    expect((await approve(asked.body)).body.detail).toContain('is not stopped')
    connectProxy.on({ method: 'PATCH', times: 1 }, { status: 400, body: { error_code: 400, message: `No ${secret}` } })
    expect((await approve(asked.body)).body.detail).toContain('not changed. It says: No [hidden]')
    const approved = await approve((await reviewer.request('GET', asked.headers.location)).body)
    expect(approved.body.status, approved.text).toBe('approved')
    expect(await inConnect()).toContain(lsn(5))
  })

  await test.step('a scrubbed partition is reset, and no topic of ours has its secret', async () => {
    await post(admin, { changes: [{ id: offsets[0].id, offset: null }] })
    expect(await inConnect()).toBe('{"offsets":[]}')
    const [event] = (await admin.request('GET', `/api/v1/history?name=${name}`)).body.items
    const earlier = (api) => api.request('GET', `${path}/earlier/${event.id}`)
    expect((await earlier(engineer)).body.offsets).toMatchObject([{ before: lsn(5), after: null }])
    expect((await earlier(visitor)).status).toBe(403)
    const records = await Promise.all(
      [patchbay.topics.history, patchbay.topics.control].map((topic) => kcat.read(topic)),
    )
    expect(JSON.stringify(records)).not.toMatch(/wombat|referenced/)
  })

  await test.step('an older Connect is named', async () => {
    connectProxy.on({ path: /^\/$/ }, async (_call, forward) => ({
      status: 200,
      body: { ...(await forward()).body, version: '3.4.1' },
    }))
    await expect
      .poll(async () => (await read()).detail)
      .toBe('Viewing offsets needs Kafka Connect 3.5 or later. This cluster runs 3.4.1.')
    expect((await post(admin, { version, reset: true })).body.detail).toContain('needs Kafka Connect 3.6')
    const stop = await admin.request('PUT', `${admin.path(name)}/state`, { body: { state: 'stopped' } })
    expect(stop.body.detail).toContain('needs Kafka Connect 3.5')
    const idle = await admin.put(unique('idle'), { config: timerConfig('payments.idle'), state: 'stopped' })
    expect([idle.status, idle.body.detail]).toEqual([409, expect.stringContaining('needs Kafka Connect 3.5')])
  })
})
