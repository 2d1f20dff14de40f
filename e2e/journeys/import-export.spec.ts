import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, formReady, jsonEditor, press, reviewAndSave } from '@/e2e/support/form'
import { onPage } from '@/e2e/support/pages'

const PERIOD = 'camel.source.endpoint.period'
const stopped = (name: string, extra = {}) => ({
  name,
  config: timerConfig('payments.imported', extra),
  initial_state: 'STOPPED',
})
const file = (name: string, text: string, encoding: BufferEncoding = 'utf8') => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text, encoding),
})
const item = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true })

/** An empty preview shows when the page has begun to listen. */
async function openImport(page: Page, url: string, files: ReturnType<typeof file>[]) {
  await page.goto(`${url}/import`)
  await expect(async () => {
    await onPage(page).button('Preview').click()
    await expect(page.getByText('Paste a config, or choose a file.')).toBeVisible({ timeout: 500 })
  }).toPass()
  await page.locator('input[type=file]').setInputFiles(files)
}

test('an import saves what its preview showed, and nothing else', async ({ page, patchbay, connect }) => {
  const api = patchbay.api('engineer')
  const prefix = unique('import')
  const named = (label: string) => `${prefix}-${label}`
  for (const label of ['same', 'changed', 'raced'])
    await api.put(named(label), { config: timerConfig('payments.imported'), state: 'stopped' })
  const { button } = onPage(page)
  await patchbay.startSession(page, 'engineer')

  const yaml = `apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
spec:
  class: org.apache.camel.kafkaconnector.CamelSourceConnector
  state: stopped
  config:
    topics: [payments.imported]
    camel.source.component: timer
    camel.source.path.timerName: 007
    ${PERIOD}: 9223372036854775807
`
  await openImport(page, patchbay.url, [file('nameless.txt', `\uFEFF${yaml}`, 'utf16le'), file('cut.json', '{"a":')])
  const pasted = [
    stopped(named('same')),
    stopped(named('changed'), { [PERIOD]: '2000' }),
    stopped(named('raced'), { [PERIOD]: '2000' }),
    stopped(named('null'), { topics: null }),
    stopped(named('twice')),
    stopped(named('twice')),
  ]
  await page.getByLabel('Paste a config').fill(JSON.stringify(pasted, null, 2))
  await button('Preview').click()

  await expect(item(page, named('same'))).toContainText('Unchanged')
  await expect(item(page, named('changed')).getByRole('row').last()).toHaveText(`${PERIOD}10002000`)
  await expect(item(page, named('null'))).toContainText(/line \d+: topics: Null is no value/)
  await expect(page.getByText(/cut\.json: line 1, column 6: This is not valid JSON/)).toBeVisible()
  await expect(item(page, 'No name')).toContainText('The list was joined with commas')
  await expect(item(page, named('twice')).last()).toContainText('in the import twice')
  await button(`Leave out ${named('twice')}`)
    .last()
    .click()
  await item(page, 'No name').getByRole('textbox').fill(named('typed'))
  await page.keyboard.press('Enter')
  await expect(item(page, named('typed'))).toContainText('New')
  expect((await api.get(named('typed'))).status).toBe(404)

  await api.put(named('raced'), { config: timerConfig('payments.imported', { [PERIOD]: '3000' }) })
  await button('Save 4 connectors').click()
  await expect(page.getByRole('heading', { name: 'Saved 3 connectors to dev' })).toBeVisible()
  await expect(item(page, named('raced'))).toContainText('Refused')
  expect((await api.get(named('raced'))).body.config[PERIOD]).toBe('3000')
  expect((await api.get(named('changed'))).body.config[PERIOD]).toBe('2000')
  expect((await api.get(named('typed'))).body).toMatchObject({ team: 'payments', state: 'stopped' })
  await expect
    .poll(() => connect.config(named('typed')))
    .toMatchObject({ [PERIOD]: '9223372036854775807', 'camel.source.path.timerName': '007' })

  await button('Back').click()
  await button('Remove nameless.txt').click()
  await button('Remove cut.json').click()
  const body = JSON.stringify(timerConfig('payments.from-curl'))
  await page.getByLabel('Paste a config').fill(`curl -X PUT $CONNECT/connectors/${named('curl')}/config -d '${body}'`)
  await button('Preview').click()
  await button('Open in form').click()
  await formReady(page)
  await expect(field(page, 'Name')).toHaveValue(named('curl'))
  await expect(field(page, 'Kafka topic')).toHaveValue('payments.from-curl')
})

test('on a phone, the preview shows a change of run state, and refuses a template', async ({ page, patchbay }) => {
  const api = patchbay.api('admin')
  const [name, secret, marked] = ['a-name-that-is-too-long-for-one-line-of-a-phone', 'secret', 'marked'].map(unique)
  const config = timerConfig('payments.imported')
  await api.put(name, { config, state: 'stopped' })
  await api.put(marked, { config: { ...config, note: 'real' }, markedSecret: ['note'], state: 'stopped' })
  await page.setViewportSize({ width: 390, height: 700 })
  await patchbay.startSession(page, 'admin')
  await openImport(page, patchbay.url, [file('latin.properties', 'connector.class=X\n# é', 'latin1')])
  const pasted = [
    { name, config, state: 'running' },
    stopped(secret, { 'note.password': '{{ vault_db_password }}' }),
    stopped(marked, { note: '${note}' }),
    ...[1, 2, 3].map(() => stopped(unique('filler'))),
  ]
  await page.getByLabel('Paste a config').fill(JSON.stringify(pasted))
  await press(page, 'Preview')

  await expect(item(page, name).getByRole('row').last()).toHaveText('(run state)stoppedrunning')
  for (const each of [secret, marked]) await expect(item(page, each)).toContainText(/Refused.*not filled in/)
  await expect(page.getByText(/latin\.properties: line 2: .*Save the file as UTF-8/)).toBeVisible()
  for (const text of [name, 'asks to be running']) {
    const line = item(page, name).getByText(text)
    expect(await line.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
  }

  await page.getByLabel('Find by name').focus()
  const bar = onPage(page).button('Back').locator('..')
  const controls = page.getByRole('list', { name: 'Connectors' }).locator('button, summary')
  for (const control of await controls.all()) {
    await page.keyboard.press('Tab')
    await expect(control).toBeFocused()
    const { y, height } = (await control.boundingBox())!
    expect(y + height).toBeLessThanOrEqual((await bar.boundingBox())!.y)
  }
})

test('a connector opened in its form keeps the chosen team and its run state', async ({ page, patchbay }) => {
  const name = unique('opened')
  await patchbay.startSession(page, 'admin')
  await openImport(page, patchbay.url, [file('one.json', JSON.stringify(stopped(name)))])
  await page.getByLabel('Team').selectOption('growth')
  await press(page, 'Preview')
  await press(page, 'Open in form')
  await formReady(page)
  await press(page, 'JSON')
  await jsonEditor(page).press('Space')
  await reviewAndSave(page, name)
  expect((await patchbay.api('admin').get(name)).body).toMatchObject({ team: 'growth', state: 'stopped' })
})

test('an export hides secrets, and is unchanged when imported again', async ({ page, patchbay }) => {
  const api = patchbay.api('admin')
  const prefix = unique('export')
  const secret = unique('secret')
  const names = [`${prefix}-a`, `${prefix}-b`]
  const config = timerConfig('payments.exported', { 'note.password': secret, note: ' no: é\n#1.0\\' })
  for (const name of names) expect((await api.put(name, { config, team: 'growth', state: 'stopped' })).status).toBe(201)
  const { button } = onPage(page)
  await patchbay.startSession(page, 'admin')

  async function exported(format: string) {
    await expect(async () => {
      if (await page.getByRole('menu').isHidden()) await button('Export').click()
      await expect(page.getByRole('menu')).toBeVisible({ timeout: 500 })
    }).toPass()
    const download = page.waitForEvent('download')
    await page.getByRole('menuitem', { name: format }).click()
    const done = await download
    return { name: done.suggestedFilename(), mimeType: 'text/plain', buffer: await readFile(await done.path()) }
  }

  await page.goto(`${patchbay.url}/clusters/dev/connectors/${names[0]}`)
  const single = await exported('.properties')
  expect(single.name).toBe(`${names[0]}.properties`)
  expect(single.buffer.toString()).toContain('note.password=[hidden]\n')

  await onPage(page).link('Registry').first().click()
  await onPage(page).search.fill(prefix)
  await expect(page).toHaveURL(new RegExp(prefix))
  await page.getByLabel(`Select ${names[0]}`).check()
  await button('Select all 2 that match').click()
  const files = [await exported('JSON'), await exported('Strimzi YAML')]
  await button('Deselect').click()
  await page.getByLabel('Select this page').check()
  files.push(await exported('.properties'))
  expect(files.map(({ name }) => name)).toEqual(['connectors.json', 'connectors.yaml', 'connectors.zip'])

  await openImport(page, patchbay.url, [])
  await page.getByLabel('Team').selectOption('payments')
  for (const each of files) {
    expect(each.buffer.toString()).not.toMatch(new RegExp(`${secret}|patchbay:sealed`))
    await page.locator('input[type=file]').setInputFiles(each)
    await button('Preview').click()
    await expect(button('Unchanged 2')).toBeVisible()
    await button('Back').click()
    await button(`Remove ${each.name}`).click()
  }
})
