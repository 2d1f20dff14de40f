import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, openForEdit, press, reviewAndSave, unfold } from '@/e2e/support/form'

test('a null value in a connector made elsewhere reads as a key that is not set', async ({
  page,
  deploy,
  connect,
  connectProxy,
}) => {
  const name = unique('null')
  const config = { ...timerConfig('payments.null'), name, 'note.empty': '', 'note.word': 'null' }
  await connect.put(name, config)
  // A stand-in for a Connect that holds a null: the real one's answers, with one added.
  const added = connectProxy.on({ method: 'GET', path: /expand=info/ }, async (_call, forward) => {
    const answer = await forward()
    answer.body[name].info.config['note.null'] = null
    return answer
  })
  const patchbay = await deploy({ settings: (settings) => (settings.clusters.dev.url = connectProxy.url) })
  const admin = patchbay.api('admin')
  await expect.poll(async () => (await admin.get(name)).body.config).toEqual(config)
  expect(added.hits()).toBeGreaterThan(0)

  await patchbay.startSession(page, 'admin')
  await page.goto(`${patchbay.url}/registry?q=${name}`)
  await page.getByRole('link', { name, exact: true }).click()
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible()
})

test('a paste keeps its line breaks, and a stored secret can be removed', async ({ page, patchbay, connect }) => {
  const lines = 'one\ntwo\n'
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await patchbay.startSession(page, 'admin')
  const config = timerConfig('payments.form', {
    transforms: 'drop',
    'transforms.drop.type': 'org.apache.kafka.connect.transforms.Filter',
    'transforms.drop.password': 'replaced',
  })
  const { name } = await openForEdit(page, patchbay, { ...config, 'transforms.drop.token': 'removed' })
  await page.evaluate((text) => navigator.clipboard.writeText(text), lines)
  await field(page, 'password').press('ControlOrMeta+v')
  await expect(field(page, 'password')).toHaveAttribute('type', 'password')
  await press(page, 'Do without this secret')
  await expect(field(page, 'token')).toHaveAttribute('placeholder', 'It is removed when you save.')
  await unfold(page, 'Other keys')
  await press(page, 'Add a key')
  await fill(page, { 'Key 1': 'note' })
  await field(page, 'Value of note').press('ControlOrMeta+v')
  await reviewAndSave(page, name)
  await expect
    .poll(() => connect.config(name))
    .toEqual({ ...config, name, 'transforms.drop.password': lines, note: lines })
})

test('a transform that cannot work on plain text is warned of at its step', async ({ page, patchbay }) => {
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/new/log-sink`)
  await formReady(page)
  await fill(page, { 'Kafka topics': 'payments.form' })
  await unfold(page, 'Transforms')
  await field(page, 'New transform').selectOption({ label: 'InsertField (value)' })
  await press(page, 'Add the transform')
  await expect(page.getByRole('group', { name: 'insertField' })).toContainText('needs a value with fields')
})
