import type { Page } from '@playwright/test'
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

test.beforeEach(({ page, patchbay }) => patchbay.startSession(page, 'engineer'))

const step = (page: Page, alias: string) => page.getByRole('group', { name: alias, exact: true })

async function add(page: Page, kind: string, label: string, alias: string, values: Record<string, string>) {
  await field(page, `New ${kind}`).selectOption({ label })
  await press(page, `Add the ${kind}`)
  for (const [name, value] of Object.entries(values))
    await step(page, alias).getByLabel(name, { exact: true }).fill(value)
}

test('a chain built in the form changes real records, in its order and under its predicates', async ({
  page,
  patchbay,
  kcat,
}) => {
  const name = unique('chain')
  const topic = `payments.${name}`
  await page.goto(`${patchbay.url}/clusters/dev/new/timer-source`)
  await formReady(page)
  await fill(page, { Name: name, Message: 'hello', 'Interval in milliseconds': '200', 'Kafka topic': topic })
  await unfold(page, 'Transforms')

  await add(page, 'transform', 'ReplaceField (value)', 'replaceField', { Renames: 'origin:source' })
  await add(page, 'transform', 'InsertField (value)', 'insertField', {
    'Static field': 'origin',
    'Static value': 'timer',
  })
  await press(page, 'Move insertField up')
  await add(page, 'transform', 'MaskField (value)', 'maskField', { Fields: 'message' })
  await press(page, 'Remove maskField')
  await add(page, 'transform', 'Filter', 'filter', {})
  await press(page, 'Review')
  await expect(step(page, 'filter').getByLabel('Apply to', { exact: true })).toBeFocused()
  await expect(step(page, 'filter')).toContainText('Without one, a Filter drops every record.')
  await add(page, 'predicate', 'TopicNameMatches', 'topicNameMatches', {})
  await step(page, 'filter').getByLabel('Apply to', { exact: true }).selectOption('topicNameMatches')
  await step(page, 'filter').getByLabel('Apply to the other records instead').check()
  const applyTo = step(page, 'insertField').getByLabel('Apply to', { exact: true })
  await applyTo.selectOption('topicNameMatches')
  await step(page, 'insertField').getByLabel('Apply to the other records instead').check()
  await applyTo.selectOption({ label: 'Every record' })
  await expect(page.getByRole('button', { name: 'Remove topicNameMatches' })).toBeDisabled()

  await press(page, 'Review')
  await expect(field(page, 'Pattern')).toBeFocused()
  await fill(page, { Pattern: 'payments\\..*' })
  await reviewAndSave(page, name)

  await expect.poll(async () => (await kcat.read(topic)).length).toBeGreaterThan(0)
  expect(JSON.parse((await kcat.read(topic))[0].value!)).toEqual({ message: 'hello', source: 'timer' })
  const { config } = (await patchbay.api('admin').get(name)).body
  expect(config.transforms).toBe('wrap,message,unwrap,insertField,replaceField,filter')
  expect(Object.keys(config).join()).not.toMatch(/maskField|insertField\.(negate|predicate)/)

  await page.getByRole('link', { name: 'Edit', exact: true }).click()
  await expect(field(page, 'Renames')).toHaveValue('origin:source')
  await expect(field(page, 'Dead-letter topic')).toHaveCount(0)
  await patchbay.api('admin').delete(name)
})

test('two people each add a mask, and both fields are masked', async ({ page, patchbay, kcat }) => {
  const topic = `payments.${unique('masks')}`
  const insert = (alias) => ({
    [`transforms.${alias}.type`]: 'org.apache.kafka.connect.transforms.InsertField$Value',
    [`transforms.${alias}.static.field`]: alias,
    [`transforms.${alias}.static.value`]: 'in clear',
  })
  const config = timerConfig(topic, {
    'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
    'value.converter.schemas.enable': 'false',
    transforms: 'hoist,ssn,email',
    'transforms.hoist.type': 'org.apache.kafka.connect.transforms.HoistField$Value',
    'transforms.hoist.field': 'body',
    ...insert('ssn'),
    ...insert('email'),
  })
  const { name } = await openForEdit(page, patchbay, config)
  await add(page, 'transform', 'MaskField (value)', 'maskField', { Fields: 'email' })
  const admin = patchbay.api('admin')
  const theirs = {
    ...config,
    transforms: 'hoist,ssn,email,maskField',
    'transforms.maskField.type': 'org.apache.kafka.connect.transforms.MaskField$Value',
    'transforms.maskField.fields': 'ssn',
  }
  expect((await admin.put(name, { config: theirs })).status).toBe(200)
  await press(page, 'Review')
  await expect(page.getByRole('region', { name: 'The other save' })).toContainText('yours is now maskField2')
  await expect(step(page, 'maskField2').getByLabel('Fields', { exact: true })).toHaveValue('email')
  await press(page, 'Review')
  await expect(page.getByText('The connector stays stopped')).toBeVisible()
  await press(page, 'Save changes')
  await page.waitForURL(`**/connectors/${name}`)

  await admin.request('PUT', `${admin.path(name)}/state`, { body: { state: 'running' } })
  await expect.poll(async () => (await kcat.read(topic)).length).toBeGreaterThan(0)
  expect(JSON.parse((await kcat.read(topic))[0].value!)).toMatchObject({ ssn: '', email: '' })
  await admin.delete(name)
})

test("a sink's bad record reaches its dead-letter topic on one broker, and the next is delivered", async ({
  page,
  patchbay,
  kcat,
  receiver,
}) => {
  const name = unique('letters')
  const topic = `payments.${name}`
  await kcat.produceAll(topic, [
    ['1', '{broken'],
    ['2', '"sound"'],
  ])
  await page.goto(`${patchbay.url}/clusters/dev/new/http-sink`)
  await formReady(page)
  await fill(page, { Name: name, 'Kafka topics': topic, URL: receiver.url })
  await unfold(page, 'Error handling')
  await field(page, 'When a record fails').selectOption('Skip the record')
  await fill(page, { 'Dead-letter topic': `${topic}.dead` })
  await press(page, 'JSON')
  const converter = {
    'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
    'value.converter.schemas.enable': false,
  }
  await jsonEditor(page).fill(JSON.stringify({ ...(await readJson(page)), ...converter }))
  await reviewAndSave(page, name)

  await expect
    .poll(() => kcat.read(`${topic}.dead`))
    .toMatchObject([{ value: '{broken', headers: { '__connect.errors.stage': 'VALUE_CONVERTER' } }])
  await expect.poll(() => receiver.requests).toMatchObject([{ body: 'sound' }])
  await patchbay.api('admin').delete(name)
})
