import type { Page } from '@playwright/test'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, press, reviewAndSave, unfold } from '@/e2e/support/form'

const PERIOD = 'camel.source.endpoint.period'
const INTERVAL = 'Interval in milliseconds'

test.beforeEach(({ page, patchbay }) => patchbay.signIn(page, 'engineer'))

async function openForEdit(page: Page, patchbay: Deployment, config: Record<string, string>) {
  const name = unique('form')
  const { status, body } = await patchbay.api('admin').put(name, { config, team: 'payments', state: 'stopped' })
  expect(status).toBe(201)
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/edit`)
  await formReady(page)
  return { name, revision: body.revision, stored: async () => (await patchbay.api('admin').get(name)).body }
}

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

const ODD_KEYS = {
  'key.converter': 'org.apache.kafka.connect.json.JsonConverter',
  'key.converter.schemas.enable': 'false',
  'note[0].lines': ' one\r\ntwo ',
  'note.empty': '',
  'note.password': 'a literal secret',
}

for (const [kind, extra] of Object.entries({ 'a card': {}, 'no card': { 'camel.source.url': 'timer:tick' } })) {
  test(`saving a config of ${kind} untouched changes nothing, and an edit changes only its key`, async ({
    page,
    patchbay,
  }) => {
    const { name, revision, stored } = await openForEdit(
      page,
      patchbay,
      timerConfig('payments.form', { ...ODD_KEYS, ...extra }),
    )
    await expect(field(page, 'Value of note.password')).toHaveValue('[hidden]')
    await reviewAndSave(page, name)
    const { config, revision: latest } = await stored()
    expect(latest).toBe(revision)

    await page.getByRole('link', { name: 'Edit', exact: true }).click()
    await formReady(page)
    await fill(page, { 'Value of key.converter.schemas.enable': 'true' })
    await reviewAndSave(page, name)
    expect((await stored()).config).toEqual({ ...config, 'key.converter.schemas.enable': 'true' })
  })
}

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
