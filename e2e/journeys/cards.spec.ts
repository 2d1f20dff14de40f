import type { Page } from '@playwright/test'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, press, reviewAndSave, unfold } from '@/e2e/support/form'

let name: string
let topic: string

test.beforeEach(async ({ page, patchbay }) => {
  name = unique('card')
  topic = `payments.${name}`
  await patchbay.startSession(page, 'engineer')
})

test.afterEach(async ({ patchbay, connect }) => {
  await patchbay.api('admin').delete(name)
  await expect.poll(() => connect.has(name)).toBe(false)
})

async function pick(page: Page, patchbay: Deployment, card: string) {
  await page.goto(`${patchbay.url}/catalog`)
  await page.getByRole('link', { name: card }).click()
  await formReady(page)
  await field(page, 'Name').fill(name)
}

async function createAndSeeRunning(page: Page) {
  await reviewAndSave(page, name)
  await expect(page.getByRole('group', { name: 'Health' })).toContainText('Running')
}

test('the timer card writes its message to a topic, and an edit changes it', async ({
  page,
  patchbay,
  kcat,
  topics,
}) => {
  const values = async () => (await kcat.read(topic)).map(({ value }) => value)
  await topics.create(topic)
  await pick(page, patchbay, 'Timer source')
  await fill(page, { Message: 'tick & tock', 'Interval in milliseconds': '200', 'Kafka topic': topic })
  await createAndSeeRunning(page)
  await expect.poll(values).toContain('{"message":"tick & tock"}')

  await page.getByRole('link', { name: 'Edit', exact: true }).click()
  await formReady(page)
  await fill(page, { Message: 'edited' })
  await reviewAndSave(page, name)
  await expect.poll(values).toContain('{"message":"edited"}')
})

test("the HTTP card posts records, and a record's headers cannot change the request", async ({
  page,
  patchbay,
  kcat,
  topics,
  receiver,
}) => {
  await topics.create(topic)
  const headers = { 'CamelHeader.CamelHttpUri': `${receiver.url}/elsewhere`, 'CamelHeader.X-Extra': 'yes' }
  await kcat.produce(topic, 'k', '{"order":1}', { headers })
  await pick(page, patchbay, 'HTTP sink')
  await field(page, 'Authentication').selectOption('Authorization header')
  await fill(page, { URL: `${receiver.url}/hook?z=a%2Bb&limit=10`, 'Header value': 'Bearer s3cret-token' })
  await press(page, 'Move the query string')
  await expect(field(page, 'URL')).toBeFocused()
  await field(page, 'URL').blur()
  await expect(page.getByText('1 left to fill in or fix')).toBeVisible()
  await expect(page.getByText('Must configure one of')).toBeHidden()
  await fill(page, { 'Kafka topics': topic })
  await createAndSeeRunning(page)

  await expect
    .poll(() => receiver.requests)
    .toMatchObject([
      {
        method: 'POST',
        path: '/hook?z=a%2Bb&limit=10',
        body: '{"order":1}',
        headers: { authorization: 'Bearer s3cret-token', 'content-type': 'application/json; charset=utf-8' },
      },
    ])
  expect(receiver.requests[0].headers).not.toHaveProperty('x-extra')

  await page.getByRole('link', { name: 'Edit', exact: true }).click()
  await formReady(page)
  await fill(page, { URL: `${receiver.url}/moved` })
  await press(page, 'Review')
  await expect(field(page, 'Header value')).toBeFocused()
  await expect(field(page, 'Header value')).toHaveAccessibleDescription(/Enter this secret again/)
  await field(page, 'Authentication').selectOption('User name and password')
  await fill(page, { 'User name': 'ada', Password: 'p=ss word' })
  await reviewAndSave(page, name)
  await expect
    .poll(async () => {
      await kcat.produce(topic, 'k', '{}')
      return receiver.requests.at(-1)
    })
    .toMatchObject({ path: '/moved?z=a%2Bb&limit=10', headers: { authorization: `Basic ${btoa('ada:p=ss word')}` } })
})

test('the Salesforce card streams a PushTopic, then platform events and change data', async ({
  page,
  patchbay,
  kcat,
  topics,
  salesforce,
}) => {
  const { login } = salesforce
  async function expectToStream(channel: string) {
    await expect.poll(() => salesforce.subscriptions()).toContain(channel)
    salesforce.publish(channel, { Name: channel })
    await expect.poll(async () => (await kcat.read(topic)).at(-1)?.value).toContain(`"Name":"${channel}"`)
    return JSON.parse((await kcat.read(topic)).at(-1)!.value!)
  }
  async function editTo(kind: string) {
    await page.getByRole('link', { name: 'Edit', exact: true }).click()
    await formReady(page)
    await field(page, 'Kind of events').selectOption(kind)
  }

  await topics.create(topic)
  await pick(page, patchbay, 'Salesforce source')
  await field(page, 'Sign in with').selectOption('password')
  await expect(field(page, 'Sign in with')).toHaveAccessibleDescription(/blocks this login in new orgs/)
  await fill(page, {
    'PushTopic name': 'Contacts',
    Query: 'SELECT Id, Name FROM Contact',
    'Login URL': salesforce.loginUrl,
    'Consumer key': login.clientId,
    'Consumer secret': login.clientSecret,
    'User name': login.userName,
    Password: login.password,
    'Kafka topic': topic,
  })
  await createAndSeeRunning(page)
  expect(await expectToStream('/topic/Contacts')).toEqual({ Name: '/topic/Contacts' })
  expect(salesforce.records('PushTopic')).toMatchObject([{ Query: 'SELECT Id, Name FROM Contact' }])

  await editTo('Platform event')
  await expect(field(page, 'Password')).toHaveAttribute('placeholder', /Stored/)
  expect(await page.content()).not.toContain(login.password)
  await fill(page, { 'Event name': 'Order__e' })
  await reviewAndSave(page, name)
  expect(await expectToStream('/event/Order__e')).toHaveProperty('data.payload.CreatedById')

  await editTo('Change data')
  await field(page, 'Sign in with').selectOption('Refresh token')
  await fill(page, { 'Change event name': 'ContactChangeEvent', 'Refresh token': login.refreshToken })
  await reviewAndSave(page, name)
  expect(await expectToStream('/data/ContactChangeEvent')).toHaveProperty('data.payload.ChangeEventHeader')
})

test('the Pub/Sub card takes a key file and publishes records', async ({ page, patchbay, kcat, topics, pubsub }) => {
  const upload = (text: string) =>
    field(page, 'Service account key').setInputFiles({
      name: 'key.json',
      mimeType: 'application/json',
      buffer: Buffer.from(text),
    })
  await topics.create(topic)
  await kcat.produce(topic, 'k', '{"order":2}')
  await pick(page, patchbay, 'Google Pub/Sub sink')
  await unfold(page, 'More options')
  await fill(page, {
    'Kafka topics': topic,
    'Project ID': pubsub.project,
    'Pub/Sub topic': 'orders',
    Endpoint: pubsub.endpoint,
  })
  await upload('{"installed":{}}')
  await expect(page.getByText('This file holds no key')).toBeVisible()
  await press(page, 'Review')
  await expect(field(page, 'Service account key')).toHaveAccessibleDescription(/not a service account's key/)
  await upload(pubsub.serviceAccountKey)
  await expect(page.getByText(/^Key of /)).toBeVisible()
  await createAndSeeRunning(page)
  await expect.poll(() => pubsub.messages('orders')).toMatchObject([{ data: '{"order":2}', attributes: { key: 'k' } }])
})

test('the MirrorMaker card refuses a loop, and copies a topic between named clusters', async ({
  page,
  patchbay,
  kcat,
  topics,
}) => {
  await topics.create(topic)
  await kcat.produce(topic, 'k', 'mirrored')
  await pick(page, patchbay, 'MirrorMaker 2')
  await field(page, 'Source cluster').selectOption('primary')
  await field(page, 'Target cluster').selectOption('backup')
  await fill(page, { 'Kafka topics': '.*' })
  await press(page, 'Review')
  await expect(field(page, 'Kafka topics')).toHaveAccessibleDescription(/copied again without end/)
  await fill(page, { 'Kafka topics': topic })
  await createAndSeeRunning(page)
  await expect.poll(() => topics.list()).toContain(`primary.${topic}`)
  await expect.poll(() => kcat.read(`primary.${topic}`)).toMatchObject([{ key: 'k', value: 'mirrored' }])
})
