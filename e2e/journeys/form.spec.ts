import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import {
  field,
  fill,
  formReady,
  jsonEditor,
  openForEdit,
  press,
  readJson,
  reviewAndSave,
  unfold,
} from '@/e2e/support/form'

const PERIOD = 'camel.source.endpoint.period'
const INTERVAL = 'Interval in milliseconds'

test.beforeEach(({ page, patchbay }) => patchbay.signIn(page, 'engineer'))

test('the catalog keeps its search and filters in the URL', async ({ page, patchbay }) => {
  const titles = page.getByRole('region', { name: 'Cards' }).getByRole('heading', { level: 3 })
  await page.goto(`${patchbay.url}/catalog?q=webhook`)
  await expect(titles).toHaveText(['HTTP sink'])
  await page.getByRole('link', { name: 'Sources 0' }).click()
  await expect(page).toHaveURL(/q=webhook&direction=source/)
  await page.getByRole('link', { name: 'Show all cards' }).click()
  await page.getByRole('searchbox').fill('salesforce source')
  await expect(titles).toHaveText(['Salesforce source'])
})

test('invalid input gets its messages at the fields, and the form keeps what was typed', async ({ page, patchbay }) => {
  await page.goto(`${patchbay.url}/clusters/dev/new/timer-source`)
  await formReady(page)
  await fill(page, { Name: 'a/b', Message: 'kept', [INTERVAL]: 'soon' })
  await press(page, 'Review')
  await expect(field(page, 'Name')).toBeFocused()
  await expect(field(page, INTERVAL)).toHaveAccessibleDescription(/whole number/)
  await expect(field(page, 'Kafka topic')).toHaveAccessibleDescription(/required/)

  await fill(page, { Name: unique('form'), [INTERVAL]: '500', 'Kafka topic': 'payments.form' })
  await unfold(page, 'Other keys')
  await press(page, 'Add a key')
  await fill(page, { 'Key 1': 'errors.tolerance', 'Value of errors.tolerance': 'some' })
  await unfold(page, 'Other keys')
  await press(page, 'Review')
  await expect(field(page, 'Value of errors.tolerance')).toBeFocused()
  await expect(field(page, 'Value of errors.tolerance')).toHaveAccessibleDescription(/none, all/)

  page.once('dialog', (dialog) => dialog.dismiss())
  await Promise.all([page.waitForEvent('dialog'), page.getByRole('link', { name: 'Cancel' }).click()])
  await expect(field(page, 'Message')).toHaveValue('kept')
})

test('a name in use is refused at its field, and an edit outlives a deletion', async ({ page, context, patchbay }) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form'))
  await fill(page, { [INTERVAL]: '2000' })
  const other = await context.newPage()
  await other.goto(`${patchbay.url}/clusters/dev/new/timer-source`)
  await formReady(other)
  await fill(other, { Name: name, 'Kafka topic': 'payments.form' })
  await press(other, 'Review')
  await expect(field(other, 'Name')).toHaveAccessibleDescription(/already exists/)
  await other.close()

  await patchbay.api('admin').delete(name)
  await expect.poll(async () => (await patchbay.api('admin').get(name)).status).toBe(404)
  await press(page, 'Review')
  await expect(page.getByText('was deleted while you were editing')).toBeVisible()
  await reviewAndSave(page, name)
  expect((await stored()).config[PERIOD]).toBe('2000')
})

test('a stale edit shows what the other save changed, and loses nothing', async ({ page, patchbay }) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form'))
  await fill(page, { [INTERVAL]: '2000', Message: 'mine' })
  await press(page, 'Review')
  await expect(page.getByRole('row', { name: PERIOD })).toContainText('2000')
  const theirs = timerConfig('payments.theirs', { [PERIOD]: '3000', 'errors.tolerance': 'all' })
  expect((await patchbay.api('admin').put(name, { config: theirs })).status).toBe(200)
  await press(page, 'Save changes')

  const notice = page.getByRole('region', { name: 'The other save' })
  await expect(notice).toBeFocused()
  await expect(notice.getByRole('row', { name: 'topics' })).toContainText('payments.theirs')
  await expect(field(page, 'Kafka topic')).toHaveValue('payments.theirs')
  await expect(field(page, 'When a record fails')).toHaveValue('all')
  await expect(field(page, INTERVAL)).toHaveValue('2000')
  await expect(field(page, INTERVAL)).toHaveAccessibleDescription(/other save set this to "3000"/)
  await reviewAndSave(page, name)
  expect((await stored()).config).toMatchObject({
    ...theirs,
    [PERIOD]: '2000',
    'transforms.message.static.value': 'mine',
  })
})

test('a save that is answered with 503 says so, and can be sent again', async ({ page, patchbay }) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form'))
  await fill(page, { [INTERVAL]: '2000' })
  await press(page, 'Review')
  await expect(page.getByRole('button', { name: 'Save changes' })).toBeVisible()
  // The answer is a stand-in for an outage of Kafka, which takes many seconds to show.
  await page.route(
    `**/api/v1/**/${name}`,
    (route) => route.fulfill({ status: 503, json: { detail: 'Kafka does not answer.' } }),
    { times: 1 },
  )
  await press(page, 'Save changes')
  await expect(page.getByRole('alert').filter({ hasText: 'Kafka does not answer.' })).toBeFocused()
  await press(page, 'Back to the form')
  await expect(field(page, INTERVAL)).toHaveValue('2000')
  await reviewAndSave(page, name)
  expect((await stored()).config[PERIOD]).toBe('2000')
})

test("an admin who types a MirrorMaker address drops the former cluster's keys", async ({ page, patchbay, stack }) => {
  await patchbay.signIn(page, 'admin')
  const { name, stored } = await openForEdit(page, patchbay, {
    'connector.class': 'org.apache.kafka.connect.mirror.MirrorSourceConnector',
    topics: 'payments.form',
    'source.cluster.alias': 'primary',
    'target.cluster.alias': 'backup',
    'target.cluster.sasl.mechanism': 'PLAIN',
    'errors.tolerance': 'all',
    'heartbeats.replication.enabled': 'false',
  })
  const address = stack.brokers[0].replace('127.0.0.1', 'localhost')
  await field(page, 'Target cluster').selectOption('Another cluster…')
  await expect(field(page, 'Value of target.cluster.sasl.mechanism')).toBeHidden()
  await fill(page, { 'Target cluster alias': 'typed', 'Target brokers': address })
  await reviewAndSave(page, name)
  const { config } = await stored()
  expect(config).not.toHaveProperty(['target.cluster.sasl.mechanism'])
  expect(config).toMatchObject({
    'source.cluster.bootstrap.servers': stack.brokers[0],
    'target.cluster.alias': 'typed',
    'producer.override.bootstrap.servers': address,
    'errors.tolerance': 'all',
  })
})

test('a card whose plugin is missing says so, and names the artifact', async ({ page, deploy, connectProxy }) => {
  // A stand-in for a Connect cluster that has no plugins.
  connectProxy.on({ method: 'GET', path: /^\/connector-plugins\/?(\?|$)/ }, { status: 200, body: [] })
  const bare = await deploy({ settings: (settings) => (settings.clusters.dev.url = connectProxy.url) })
  await bare.signIn(page, 'engineer')
  await expect(async () => {
    await page.goto(`${bare.url}/catalog?family=Google`)
    expect(await page.getByRole('region', { name: 'Cards' }).innerText()).toMatch(
      /Not installed.*pubsub-group-kafka-connector/s,
    )
  }).toPass()
  await expect(page.getByRole('link', { name: 'Google Pub/Sub sink' })).toBeHidden()
})

test('the server checks a nameless form as it is typed, and leaves untouched fields alone', async ({
  page,
  patchbay,
  topics,
}) => {
  const topic = `payments.${unique('suggested')}`
  await topics.create(topic)
  // A stand-in for the rate limit.
  await page.route('**/validate', (route) => route.fulfill({ status: 429, json: {} }), { times: 1 })
  await page.goto(`${patchbay.url}/clusters/dev/new/timer-source`)
  await formReady(page)
  await fill(page, { [INTERVAL]: 'soon' })
  await expect(field(page, INTERVAL)).toHaveAccessibleDescription(/whole number/)
  await fill(page, { [INTERVAL]: '500', 'Kafka topic': 'payments.first' })
  await unfold(page, 'Other keys')
  await press(page, 'Add a key')
  await fill(page, { 'Key 1': 'task.max', 'Value of task.max': '2' })
  await press(page, 'Add a key')
  await fill(page, { 'Key 2': 'errors.tolerance', 'Value of errors.tolerance': 'some' })
  await expect(field(page, 'Value of task.max')).toHaveAccessibleDescription(/Did you mean "tasks.max"/)
  await expect(field(page, 'Value of errors.tolerance')).toHaveAccessibleDescription(/none, all/)
  await expect(page.locator('[aria-invalid=true]')).toHaveCount(1)

  await press(page, 'Remove errors.tolerance')
  await fill(page, { 'Kafka topic': `payments.first, ${topic.slice(0, -2)}` })
  await expect(page.locator(`datalist option[value="payments.first, ${topic}"]`)).toBeAttached()
  await expect(page.getByText('Kafka Connect accepts this config')).toBeVisible()
  await fill(page, { Name: 'a/b' })
  await expect(page.getByText('1 left to fill in or fix')).toBeVisible()
})

test('half an address is not sent to be checked', async ({ page, patchbay }) => {
  const sent: string[] = []
  page.on('request', (request) => request.url().endsWith('/validate') && sent.push(request.postData()!))
  await page.clock.install()
  await page.goto(`${patchbay.url}/clusters/dev/new/http-sink`)
  await formReady(page)
  await fill(page, { URL: 'http://127.0.0.1:1/half' })
  await page.clock.runFor(5000)
  await fill(page, { URL: 'http://127.0.0.1:1/whole' })
  await field(page, 'URL').blur()
  await expect.poll(() => sent.join()).toContain('/whole')
  expect(sent.join()).not.toContain('/half')
})

test('the JSON view and the form follow each other, and broken JSON loses nothing', async ({
  page,
  patchbay,
  kcat,
}) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form', { 'note.password': 'kept' }))
  await fill(page, { [INTERVAL]: '2000' })
  await press(page, 'JSON')
  const shown = await readJson(page)
  expect(shown).toMatchObject({ [PERIOD]: '2000', 'note.password': '[hidden]' })

  const text = JSON.stringify({ ...shown, [PERIOD]: '3000' }).replace(/}$/, ', "big": 9223372036854775807, "one": 1.0')
  await jsonEditor(page).fill(text)
  await expect(jsonEditor(page)).toHaveAccessibleDescription(/line 1, .*A closing } is missing/)
  for (const button of ['Form', 'Review']) {
    await press(page, button)
    await expect(jsonEditor(page)).toBeFocused()
  }
  await expect(jsonEditor(page)).toHaveText(text)
  await jsonEditor(page).fill(`${text}}`)
  await press(page, 'Form')
  await expect(field(page, INTERVAL)).toHaveValue('3000')
  await expect(field(page, 'Value of big')).toHaveValue('9223372036854775807')

  await press(page, 'Review')
  await fill(page, { Comment: `Slower for ${name}` })
  await press(page, 'Save changes')
  await page.waitForURL(`**/connectors/${name}`)
  expect((await stored()).config).toEqual({ ...shown, [PERIOD]: '3000', big: '9223372036854775807', one: '1.0' })
  await expect
    .poll(async () => JSON.stringify(await kcat.read(patchbay.topics.history)))
    .toContain(`Slower for ${name}`)
})

test('a duplicate has the same config, and asks for its secrets again', async ({ page, patchbay, connect }) => {
  const config = timerConfig('payments.form', { 'note.password': 'the first secret', 'errors.tolerance': 'all' })
  const { name } = await openForEdit(page, patchbay, config)
  await page.getByRole('link', { name: 'Cancel' }).click()
  await page.getByRole('button', { name: 'More', exact: true }).click()
  await page.getByRole('menuitem', { name: 'Duplicate' }).click()
  await formReady(page)
  await expect(field(page, 'Value of note.password')).toHaveValue('')
  await press(page, 'Review')
  await expect(field(page, 'Value of note.password')).toBeFocused()
  await fill(page, { 'Value of note.password': 'the second secret' })
  const copy = `${name}-copy`
  await reviewAndSave(page, copy)
  await expect.poll(() => connect.has(copy)).toBe(true)
  expect(await connect.config(copy)).toEqual({ ...config, name: copy, 'note.password': 'the second secret' })
  await patchbay.api('admin').delete(copy)
})

test('in a form of 300 fields a keystroke redraws one, and hints hide fields without emptying them', async ({
  page,
  deploy,
  connectProxy,
}) => {
  // A stand-in for a plugin with 300 keys and a recommender: a real one's answers, with those added.
  const plugin = 'org.apache.kafka.connect.mirror.MirrorHeartbeatConnector'
  const definitions = Array.from({ length: 300 }, (_, index) => ({
    name: `option.${index}`,
    type: 'STRING',
    required: false,
    default_value: null,
    importance: index < 3 ? 'HIGH' : 'LOW',
    documentation: 'One of many.',
    group: `Group ${index % 10}`,
    order_in_group: index,
    display_name: `Option ${index}`,
    dependents: [],
  }))
  connectProxy.on({ method: 'GET', path: `${plugin}/config` }, { status: 200, body: definitions })
  connectProxy.on({ method: 'PUT', path: '/config/validate' }, ({ body }) => {
    const visible = JSON.parse(body)['option.0'] !== 'simple'
    const values = [
      { name: 'option.1', value: null, errors: [], recommended_values: [], visible },
      { name: 'option.2', value: null, errors: [], recommended_values: ['north', 'south'], visible: true },
    ]
    const configs = values.map((value, index) => ({ definition: definitions[index + 1], value }))
    return { status: 200, body: { name: plugin, error_count: 0, groups: [], configs } }
  })
  const large = await deploy({ settings: (settings) => (settings.clusters.dev.url = connectProxy.url) })
  await large.signIn(page, 'admin')
  await page.goto(`${large.url}/clusters/dev/new/${plugin}`)
  await formReady(page)
  await fill(page, { 'Option 1': 'kept', 'Option 0': 'simple' })
  await expect(field(page, 'Option 1')).toBeHidden()
  await expect(page.locator('datalist option')).toHaveCount(2)
  await fill(page, { 'Option 0': 'full' })
  await expect(field(page, 'Option 1')).toHaveValue('kept')

  // React keeps an element's latest props on its node, and a render makes new ones.
  const props = await page.evaluateHandle(() => {
    const inputs = [...document.querySelectorAll('form input')]
    const read = () => inputs.map((input) => Object.entries(input).find(([key]) => key.startsWith('__reactProps'))![1])
    return { read, before: read() }
  })
  await field(page, 'Option 0').pressSequentially('abcde')
  const redrawn = await props.evaluate(({ read, before }) => read().map((each, index) => each !== before[index]))
  expect(redrawn.length).toBeGreaterThan(300)
  expect(redrawn.filter(Boolean)).toHaveLength(1)
})
