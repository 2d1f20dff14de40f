import { expect, test, timerConfig } from '@/e2e/support/fixtures'
import { field, fill, formReady, jsonEditor, openForEdit, press, readJson, reviewAndSave } from '@/e2e/support/form'

const PERIOD = 'camel.source.endpoint.period'
const INTERVAL = 'Interval in milliseconds'

test.beforeEach(({ page, patchbay }) => patchbay.startSession(page, 'engineer'))

test("an admin who types a MirrorMaker address drops the former cluster's keys", async ({ page, patchbay, stack }) => {
  await patchbay.startSession(page, 'admin')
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
