import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, openForEdit, press, readJson, reviewAndSave, unfold } from '@/e2e/support/form'

const MESSAGE = 'transforms.message.static.value'

test.beforeEach(({ page, patchbay }) => patchbay.startSession(page, 'engineer'))

test('a row and a field are marked as secret in the form', async ({ page, patchbay, connect }) => {
  const { name, stored } = await openForEdit(page, patchbay, timerConfig('payments.form', { tenant: 'plain-tenant' }))
  await press(page, 'Mark row 1 as secret')
  await expect(field(page, 'Value of tenant')).toHaveAttribute('type', 'password')
  await unfold(page, 'Marked as secret')
  await fill(page, { 'Mark one more': 'topics' })
  await press(page, 'Mark')
  await expect(field(page, 'Mark one more')).toHaveAccessibleDescription(/cannot be marked/)
  await fill(page, { 'Mark one more': MESSAGE })
  await press(page, 'Mark')
  await expect(field(page, 'Message')).toHaveAttribute('type', 'password')
  await fill(page, { Message: 'plain-message' })
  await page.getByText('JSON', { exact: true }).click()
  expect(await readJson(page)).toMatchObject({ tenant: '[hidden]', [MESSAGE]: '[hidden]' })
  await reviewAndSave(page, name)

  const { config, markedSecret, revision } = await stored()
  expect([config.tenant, config[MESSAGE], markedSecret]).toEqual(['[hidden]', '[hidden]', ['tenant', MESSAGE]])
  await expect.poll(() => connect.config(name)).toMatchObject({ tenant: 'plain-tenant', [MESSAGE]: 'plain-message' })

  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/edit`)
  await formReady(page)
  await expect(page.getByRole('button', { name: 'Lift the mark of tenant' })).toBeVisible()
  await reviewAndSave(page, name)
  expect((await stored()).revision).toBe(revision)
})

test("a typed password stays masked when another's save moves it to the other keys", async ({ page, patchbay }) => {
  const name = unique('clash')
  await page.goto(`${patchbay.url}/clusters/dev/new/http-sink`)
  await formReady(page)
  await field(page, 'Authentication').selectOption('basic')
  const login = { 'User name': 'user', Password: 'first-password' }
  await fill(page, { Name: name, 'Kafka topics': 'payments.clash', URL: 'http://127.0.0.1:1/hook', ...login })
  await reviewAndSave(page, name)

  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/edit`)
  await formReady(page)
  await fill(page, { Password: 'typed-password' })
  const { config } = (await patchbay.api('admin').get(name)).body
  const theirs = Object.fromEntries(Object.entries(config).filter(([key]) => !/auth/i.test(key)))
  expect((await patchbay.api('admin').put(name, { config: theirs })).status).toBe(200)
  await press(page, 'Review')

  const row = page.getByLabel(/^Value of .*authPassword$/)
  await expect(row).toHaveValue('typed-password')
  await expect(row).toHaveAttribute('type', 'password')
})
