import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { violations } from '@/e2e/support/axe'
import { quietSinkConfig } from '@/e2e/support/configs'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, press } from '@/e2e/support/form'
import { serialGroup } from '@/e2e/support/group'
import { countLoads, onPage, scriptsRun } from '@/e2e/support/pages'

const HTML = '<img src=x onerror=alert(1)>'
const group = serialGroup()
const name = unique('orders')
const topic = `payments.${name}`
let patchbay: Deployment
let address: string

test.beforeAll(async () => {
  patchbay = await group.deploy({
    settings(s) {
      s.lag = { sampleSeconds: 1 }
      s.clusters.dev.autoRestart = { enabled: false }
    },
  })
  address = `${patchbay.url}/clusters/dev/connectors/${name}`
})

const rowsOf = (page: Page, list: string) => page.getByRole('list', { name: list, exact: true }).getByRole('listitem')

async function expectAccessible(page: Page) {
  await expect.poll(() => violations(page, { within: 'main' })).toEqual([])
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await violations(page, { within: 'main', rule: 'color-contrast' })).toEqual([])
  await page.emulateMedia({ colorScheme: 'light' })
}

test('an engineer finds the record that stopped a sink, and deals with its dead letters', async ({
  page,
  kcat,
  topics,
}) => {
  const [ui, engineer] = [onPage(page), patchbay.api('engineer')]
  const data = page.getByRole('group', { name: 'Data', exact: true })
  const letters = rowsOf(page, 'Dead letters')
  const causes = page.getByRole('region', { name: 'Causes' }).getByRole('listitem')
  await topics.create(topic)
  await kcat.produceAll(topic, [
    ['first', { amount: 1 }],
    ['culprit', `not JSON ${HTML}`],
    ['third', { amount: 3 }],
  ])
  const config = quietSinkConfig({
    topics: topic,
    'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
    'value.converter.schemas.enable': 'false',
    transforms: 'wholeAmount',
    'transforms.wholeAmount.type': 'org.apache.kafka.connect.transforms.Cast$Value',
    'transforms.wholeAmount.spec': 'amount:int32',
  })
  expect((await engineer.put(name, { config })).status).toBe(201)
  await patchbay.startSession(page, 'engineer')
  await page.goto(address)
  await scriptsRun(page)
  const loads = countLoads(page)

  await test.step('one click makes the failed task show its record, which links to its place', async () => {
    await expect(data).toContainText('No data is moving: the connector has failed')
    await press(page, 'Set up a dead-letter topic')
    const record = page.getByRole('region', { name: 'The record that stopped task 0' })
    await expect(record.getByRole('group', { name: 'Value' })).toContainText(`not JSON ${HTML}`)
    await expect(record).toContainText(/It is not lost.*Value converter/)
    await expectAccessible(page)
    await record.getByRole('link', { name: `${topic}, partition 0, offset 1` }).click()
    await expect(rowsOf(page, 'Records').first().getByRole('group', { name: 'Key' })).toContainText('culprit')
  })

  await test.step('a new dead letter appears by itself, under the alias of the transform that failed', async () => {
    const stored = (await engineer.get(name)).body.config
    expect((await engineer.put(name, { config: { ...stored, 'errors.tolerance': 'all' } })).status).toBe(200)
    await ui.tab('Dead letters').click()
    await expect(letters).toHaveCount(1)
    await kcat.produce(topic, 'wordy', { amount: 'plenty' })
    await expect(causes.filter({ hasText: 'Transform wholeAmount' })).toContainText('plenty')
    await expect(letters).toHaveCount(2)
    await expect(ui.tab('Dead letters')).toHaveText('Dead letters2')
    await expectAccessible(page)
    await ui.tab('Overview').click()
    await expect(ui.health).toContainText('Running')
    await expect(data).toContainText('it has dead letters')
    expect(loads()).toBe(0)
  })

  await test.step('a visitor gets counts, positions and kinds, and is told what content takes', async () => {
    await patchbay.startSession(page, 'visitor')
    await page.goto(`${address}/dead-letters`)
    await expect(letters).toHaveText([/offset 3.*NumberFormatException/, /offset 1.*JsonParseException/])
    await letters.first().locator('summary').click()
    await expect(letters.first()).toContainText('Its content is hidden.')
    await expect(ui.button('Download')).toBeDisabled()
    expect(await page.content()).not.toMatch(/plenty|wordy|culprit/)
    await ui.tab('Records').click()
    await expect(page.getByRole('main').getByRole('alert')).toContainText(/You cannot see these records.*payments/)
  })

  await test.step('one cause is downloaded and marked, and then the rest', async () => {
    await patchbay.startSession(page, 'engineer')
    await page.goto(`${address}/dead-letters`)
    await causes.filter({ hasText: 'Value converter' }).getByRole('link', { name: 'Show only these' }).click()
    await expect(letters).toHaveCount(1)
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')])
    const line = JSON.parse(await readFile(await download.path(), 'utf8'))
    expect(Buffer.from(line.value, 'base64').toString()).toBe(`not JSON ${HTML}`)
    await press(page, 'Mark these as dealt with')
    await page.getByRole('dialog').getByRole('button', { name: 'Mark as dealt with' }).click()
    await ui.link('Show the newest of all causes').click()
    await expect(letters).toHaveText([/wordy/])
    await press(page, 'Mark as dealt with')
    await expect(page.getByRole('heading', { name: 'No dead letters to deal with' })).toBeVisible()
    await expect(ui.tab('Dead letters')).toHaveText('Dead letters0')
    await ui.tab('Overview').click()
    await expect(data).not.toContainText('dead letters')
  })
})

test('records are read, paged and followed, and what they hold stays text', async ({ page, kcat }) => {
  const [ui, admin] = [onPage(page), patchbay.api('admin')]
  const rows = rowsOf(page, 'Records')
  const looks = async () => {
    const { items } = (await admin.request('GET', `/api/v1/history?name=${name}&action=view-records`)).body
    return items.length
  }
  const odd = `{"id":9007199254740993,"note":"${HTML}\u202eevil","amount":7}`
  await kcat.produceAll(
    topic,
    Array.from({ length: 55 }, (_, index) => [`filler-${index}`, { amount: index }]),
  )
  await kcat.produce(topic, '\u001b[31mred', odd, { headers: { source: '<b>shop</b>' } })
  const dialogs: string[] = []
  page.on('dialog', (dialog) => void dialogs.push(dialog.message()))
  await patchbay.startSession(page, 'admin')

  await test.step("neither the tab's link nor its prefetch is a look", async () => {
    const before = await looks()
    await page.goto(`${address}/configuration`)
    await expect(page.getByRole('region', { name: 'Error handling' })).toContainText('Skip the record')
    await scriptsRun(page)
    await ui.tab('Records').hover()
    expect(await (await page.request.get(`${address}/records`)).text()).not.toContain('filler')
    expect(await looks()).toBe(before)
    await ui.tab('Records').click()
    await expect(rows).toHaveCount(50)
    expect(await looks()).toBe(before + 1)
  })

  await test.step('the latest record is laid out, and copied as it was written', async () => {
    const part = (label: string) => rows.first().getByRole('group', { name: label })
    expect(await part('Value').locator('pre').textContent()).toBe(
      `{\n  "id": 9007199254740993,\n  "note": "${HTML}\\u202eevil",\n  "amount": 7\n}`,
    )
    await expect(part('Key')).toContainText('\\u001b[31mred')
    await expect(part('Headers')).toContainText('source<b>shop</b>')
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await press(page, 'Copy value')
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(odd)
  })

  await test.step('older, newer and an offset are in the URL', async () => {
    await ui.link('Older').click()
    await expect(rows).toHaveCount(10)
    await expect(rows.last()).toContainText('offset 0')
    await ui.link('Newer').click()
    await expect(rows).toHaveCount(50)
    await field(page, 'Start').selectOption('offset')
    await field(page, 'Offset').fill('57')
    await press(page, 'Show')
    await expect(page).toHaveURL(`${address}/records?offset=57`)
    await expect(rows).toHaveText([/offset 57/, /offset 58/, /offset 59/])
    await expectAccessible(page)
  })

  await test.step('following adds each new record once', async () => {
    await page.getByRole('switch', { name: 'Follow' }).check()
    await expect(page).toHaveURL(`${address}/records?follow=true`)
    await expect(rows).toHaveCount(50)
    await kcat.produceAll(topic, [
      [HTML, { amount: 8 }],
      ['gone', null],
    ])
    await expect(rows.first()).toContainText(/offset 61.*gone.*tombstone/)
    await expect(rows.nth(1)).toContainText(HTML)
    await expect(rows).toHaveCount(52)
  })
  await expect(page.locator('img[src=x]')).toHaveCount(0)
  expect(dialogs).toEqual([])
})
