import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { configFromCard } from '@/e2e/cards/from-card'
import { commandAs } from '@/e2e/cli/shell'
import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import type { Json } from '@/e2e/support/http'
import { eventsOf, shows } from '@/e2e/worker/observe'
import { applyFix } from '@/lib/domain/connector/hazard'
import {
  chain,
  JSON_VALUES,
  leavesNothing,
  numbered,
  PICKS_TEXT,
  post,
  postingSink,
  SMT,
  STRING,
  trial,
} from './support'

test.afterEach(({ stack, patchbay }) => leavesNothing(stack, patchbay))

const valuesOf = (record: Json) => record.steps.map(({ step, value }: Json) => [step, value])

test("a sink's trial shows each record after every step, or where it was dropped or failed", async ({
  patchbay,
  kcat,
}, info) => {
  const [name, api] = [unique('steps'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  await kcat.produceAll(topic, [
    ['a', '{"order": {"card": "4111"}}'],
    ['b', 'not JSON'],
    ['c', null],
    ['d', '{"order": 7}'],
  ])
  const config = quietSinkConfig({
    topics: topic,
    ...JSON_VALUES,
    ...chain({
      live: ['Filter', { predicate: 'isTombstone' }],
      outer: ['ExtractField$Value', { field: 'order' }],
      mask: ['MaskField$Value', { fields: 'card', replacement: '****' }],
      route: ['RegexRouter', { regex: 'payments\\.(.*)', replacement: 'payments.masked.$1' }],
      inner: ['ExtractField$Value', { field: 'card' }],
    }),
    predicates: 'isTombstone',
    'predicates.isTombstone.type': `${SMT}.predicates.RecordIsTombstone`,
  })
  const found = await trial(api, name, { config })
  expect(found.results).toEqual({
    config: 'passed',
    starts: 'passed',
    'signs in': 'skipped',
    converters: 'failed',
    'transforms.live': 'passed',
    'transforms.outer': 'passed',
    'transforms.mask': 'failed',
    'transforms.route': 'passed',
    'transforms.inner': 'passed',
  })
  expect(found.records).toMatchObject([
    { topic, offset: 0, key: 'a', outcome: 'passed', output: '****', failedAt: null },
    {
      offset: 1,
      outcome: 'failed',
      failedAt: 'value.converter',
      output: null,
      message: expect.stringContaining("token 'not'"),
    },
    { offset: 2, outcome: 'dropped', droppedAt: 'transforms.live', failedAt: null },
    { offset: 3, outcome: 'failed', failedAt: 'transforms.mask', message: expect.stringContaining('Only Map objects') },
  ])
  expect(valuesOf(found.records[0])).toEqual([
    ['converters', '{"order": {"card": "4111"}}'],
    ['transforms.live', '{"order": {"card": "4111"}}'],
    ['transforms.outer', '{card=4111}'],
    ['transforms.mask', '{card=****}'],
    ['transforms.route', '{card=****}'],
    ['transforms.inner', '****'],
  ])
  expect(found.records[0].steps).toMatchObject([
    { topic, fields: ['order'], headers: [] },
    {},
    { fields: ['card'] },
    { topic },
    { topic: `payments.masked.${name}` },
    {},
  ])
  expect((await api.get(name)).status).toBe(404)
  expect(await eventsOf(api, name, 'trial')).toMatchObject([{ actor: expect.any(String) }])
  expect(await eventsOf(api, name, 'view-records')).toHaveLength(1)

  await test.step('the command line tries a file on given values, and tells two steps of one class apart', async () => {
    const [file, values] = [info.outputPath('sink.json'), info.outputPath('values.txt')]
    const twice = chain({
      first: ['ExtractField$Value', { field: 'a' }],
      second: ['ExtractField$Value', { field: 'b' }],
    })
    writeFileSync(file, JSON.stringify({ name, config: quietSinkConfig({ topics: topic, ...JSON_VALUES, ...twice }) }))
    writeFileSync(values, '\ufeff{"a":{"b":"\\u001b[2J"}}\r\n{"a":1}\r\n')
    const { stdout, stderr, code } = await commandAs(patchbay, 'engineer')('try', file, '--records', values)
    expect(code, stderr).toBe(1)
    expect(stdout).toMatch(/^passed +transforms\.first +2 records passed\.$/m)
    expect(stdout).toContain('failed at transforms.second')
    expect(stdout).not.toContain('\u001b')
  })
})

test('a chain that needs the timestamp gets true verdicts, and no step shows a secret', async ({
  patchbay,
  kcat,
  stack,
}) => {
  const [name, api] = [unique('stamped'), patchbay.api('admin')]
  await kcat.produceAll(
    `payments.${name}`,
    numbered(30, (id) => ({ id })),
  )
  writeFileSync(join(stack.secretsDir, name), 'token=referenced-secret\n')
  const config = (steps: Parameters<typeof chain>[0]) =>
    quietSinkConfig({ topics: `payments.${name}`, ...JSON_VALUES, ...chain(steps) })

  const stamped = await trial(api, name, {
    config: config({ day: ['TimestampRouter'], id: ['ExtractField$Value', { field: 'id' }] }),
  })
  expect(stamped.records.map(({ offset, outcome }: Json) => `${offset} ${outcome}`)).toEqual(
    [...Array(30).keys()].filter((at) => at < 10 || at >= 20).map((at) => `${at} passed`),
  )
  expect(stamped.records[0].steps[2]).toMatchObject({ value: null, note: expect.stringContaining('timestamp') })

  const secret = await trial(api, name, {
    markedSecret: ['transforms.marked.static.value'],
    config: config({
      login: ['InsertHeader', { header: 'Authorization', 'value.literal': 'Bearer literal-secret' }],
      marked: ['InsertField$Value', { 'static.field': 'a', 'static.value': 'marked-secret' }],
      referenced: [
        'InsertField$Value',
        { 'static.field': 'b', 'static.value': `\${file:${join(stack.secretsDir, name)}:token}` },
      ],
    }),
  })
  expect(secret.results).toMatchObject({ 'transforms.referenced': 'passed' })
  expect(secret.records[0].steps[2].value).toContain('a=[hidden]')
  expect(secret.text).not.toMatch(/(literal|marked|referenced)-secret/)
})

test("a source's trial shows its first records, their topics and each step, and writes none", async ({
  patchbay,
  topics,
}) => {
  const [name, api] = [unique('ticks'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  const steps: Parameters<typeof chain>[0] = {
    wrap: ['HoistField$Value', { field: 'body' }],
    greet: ['InsertField$Value', { 'static.field': 'greeting', 'static.value': 'hello' }],
    route: ['RegexRouter', { regex: '(.*)', replacement: '$1.routed' }],
  }
  const source = (more: typeof steps, extra = {}) =>
    timerConfig(topic, {
      'camel.source.endpoint.period': '20',
      'key.converter': STRING,
      ...JSON_VALUES,
      ...chain({ ...steps, ...more }),
      ...extra,
    })

  const good = await trial(api, name, { config: source({}) })
  expect(Object.values(good.results)).toEqual(['passed', 'passed', 'skipped', 'passed', 'passed', 'passed', 'passed'])
  expect(good.records[0]).toMatchObject({ topic: `${topic}.routed`, outcome: 'passed' })
  expect(JSON.parse(good.records[0].output)).toEqual({ body: null, greeting: 'hello' })
  expect(good.records[0].steps).toMatchObject([
    { step: 'source', topic, value: null },
    { value: '{"body":null}' },
    { topic },
    { topic: `${topic}.routed` },
  ])

  const wrong = await trial(api, name, {
    config: source({
      pick: ['ExtractField$Value', { field: 'greeting' }],
      again: ['ExtractField$Value', { field: 'x' }],
      last: ['ExtractField$Value', { field: 'y' }],
    }),
  })
  expect(wrong.results).toMatchObject({
    starts: 'passed',
    'transforms.pick': 'passed',
    'transforms.again': 'failed',
    'transforms.last': 'skipped',
  })
  expect(wrong.check('transforms.again').key).toBe('transforms.again.field')
  expect(wrong.records).toMatchObject([{ outcome: 'failed', failedAt: 'transforms.again' }])
  expect(wrong.records[0].steps.at(-1)).toMatchObject({ step: 'transforms.pick', value: 'hello' })

  const routed = {
    predicates: 'routed',
    'predicates.routed.type': `${SMT}.predicates.TopicNameMatches`,
    'predicates.routed.pattern': '.*routed',
  }
  const filtered = await trial(api, name, {
    config: source(
      { drop: ['Filter', { predicate: 'routed' }], after: ['Cast$Value', { spec: 'greeting:int32' }] },
      routed,
    ),
  })
  expect(filtered.records[0]).toMatchObject({ outcome: 'dropped', droppedAt: 'transforms.drop', output: null })
  expect((await topics.list()).filter((each) => each.includes(name))).toEqual([])
})

test('a trial claims only the checks that the plugin made, and refuses what a save would', async ({
  patchbay,
  connect,
  salesforce,
  pubsub,
}) => {
  const [name, api] = [unique('login'), patchbay.api('engineer')]
  const topics = `payments.${name}`
  const { clientId, clientSecret, userName, password } = salesforce.login
  const login = {
    topics,
    loginUrl: salesforce.loginUrl,
    login: 'password',
    clientId,
    clientSecret,
    userName,
    sObjectName: 'Contact',
  }
  const sink = (typed: string) => configFromCard(connect.url, 'salesforce-create-sink', { ...login, password: typed })

  const refused = await trial(api, name, { config: await sink('wrong-password') })
  expect(refused.results).toMatchObject({
    config: 'passed',
    starts: 'failed',
    'signs in': 'failed',
    converters: 'skipped',
  })
  expect(refused.check('signs in').key).toBe('camel.component.salesforce.password')
  const accepted = await trial(api, name, {
    config: await sink(password),
    records: [{ value: '{"LastName":"Tried"}' }],
  })
  expect(accepted.results).toMatchObject({ starts: 'passed', 'signs in': 'passed', converters: 'passed' })
  expect(accepted.records).toMatchObject([{ outcome: 'passed', output: '{"LastName":"Tried"}' }])
  expect(salesforce.records('Contact')).toEqual([])

  pubsub.createSubscription('waiting', 'orders')
  pubsub.publish('orders', 'kept')
  const entries = {
    topics,
    project: pubsub.project,
    subscription: 'waiting',
    key: pubsub.serviceAccountKey,
    endpoint: pubsub.endpoint,
  }
  const queue = await trial(patchbay.api('admin'), name, {
    config: await configFromCard(connect.url, 'pubsub-source', entries),
  })
  expect(queue.check('starts')).toMatchObject({ result: 'skipped', message: expect.stringContaining('consumes') })
  expect(pubsub.unacknowledged('waiting')).toBe(1)

  expect((await post(api, name, '/trial', { config: timerConfig('growth.theirs') })).status).toBe(422)
  expect(
    (await post(api, name, '/trial', { config: quietSinkConfig({ topics: `${patchbay.topicPrefix}-run.dev.x.out` }) }))
      .status,
  ).toBe(422)
  expect((await post(patchbay.api('reviewer'), name, '/trial', { config: timerConfig(topics) })).status).toBe(403)
})

test('a caller has two trials at once, and can cancel them', async ({ patchbay, connect }) => {
  const [name, api] = [unique('slow'), patchbay.api('admin')]
  const config = timerConfig(`payments.${name}`, { 'camel.source.endpoint.delay': '600000' })
  const slow = [post(api, name, '/trial', { config }), post(api, name, '/trial', { config })]
  await expect
    .poll(async () => (await connect.names()).filter((each) => each.startsWith(patchbay.topicPrefix)))
    .toHaveLength(2)
  expect(await post(api, name, '/trial', { config })).toMatchObject({
    status: 429,
    body: { detail: expect.stringContaining('2 trials') },
  })
  expect((await api.request('DELETE', `${api.path(name)}/trial`)).status).toBe(204)
  expect(await Promise.all(slow)).toMatchObject([{ status: 409 }, { status: 409 }])
})

test("the HTTP sink's trial fails on a mistyped field and on fields that it cannot send, and its text arrives intact", async ({
  patchbay,
  connect,
  kcat,
  receiver,
}) => {
  const [name, api] = [unique('text'), patchbay.api('engineer')]
  const topics = `payments.${name}`
  const entries = { topics, url: `http://${receiver.address}/in` }
  const card = await configFromCard(connect.url, 'http-sink', entries)
  function withSteps(steps: Parameters<typeof chain>[0]) {
    const { transforms, ...keys } = chain(steps)
    return { ...card, ...JSON_VALUES, ...keys, transforms: [card.transforms, transforms].filter(Boolean).join() }
  }
  const failures = async (config: object) =>
    (await trial(api, name, { config })).checks.filter(({ result }: Json) => result === 'failed')
  await kcat.produceAll(topics, [['a', '{"text": "é€日", "card": "4111"}']])

  expect(await failures(withSteps({}))).toMatchObject([
    { key: 'value.converter', message: expect.stringContaining('only text or bytes') },
  ])
  expect(
    await failures(
      withSteps({ mask: ['MaskField$Value', { fields: 'crad' }], wrap: ['HoistField$Value', { field: 'body' }] }),
    ),
  ).toMatchObject([
    { key: 'transforms.mask.fields', message: 'None of the tried records has the field "crad".' },
    { key: 'transforms.wrap.type', message: expect.stringContaining('only text or bytes') },
  ])

  const config = withSteps({ pick: ['ExtractField$Value', { field: 'text' }] })
  expect(await failures(config)).toEqual([])
  expect((await api.put(name, { config })).status).toBe(201)
  await expect.poll(() => receiver.requests.map(({ body }) => String(body))).toEqual(['é€日'])
  await patchbay.api('admin').delete(name)
})

test("an HTTP sink with no content type corrupts text until its hazard is cured, and takes no record's headers after", async ({
  patchbay,
  kcat,
  receiver,
}) => {
  const [name, api] = [unique('latin'), patchbay.api('engineer')]
  const topic = `payments.${name}`
  const config = postingSink(topic, receiver, PICKS_TEXT)
  const send = () => kcat.produce(topic, 'a', { text: 'é€日' }, { headers: { 'CamelHeader.X-Stray': 'yes' } })
  await send()
  const { hazards } = (await api.put(name, { config })).body
  await expect.poll(() => receiver.requests).toHaveLength(1)
  expect(String(receiver.requests[0]!.body)).not.toBe('é€日')

  const { key, fix } = hazards.find(({ message }: Json) => message.includes('ISO-8859-1'))
  const cured = await api.put(name, { config: applyFix(config, key, fix) })
  expect(cured.status, cured.text).toBe(200)
  await shows(api, name, { sync: 'synced', health: 'running' })
  await send()
  await expect.poll(() => String(receiver.requests.at(-1)!.body)).toBe('é€日')
  expect(receiver.requests.at(-1)!.headers).not.toHaveProperty('x-stray')
  await patchbay.api('admin').delete(name)
})
