import type { Page } from '@playwright/test'
import type { Connect } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, formReady, press } from '@/e2e/support/form'
import { serialGroup } from '@/e2e/support/group'
import { scriptsRun } from '@/e2e/support/pages'
import { deployOnTwoClusters } from '@/e2e/support/two-clusters'

const PERIOD = 'camel.source.endpoint.period'
const SECRETS = { dev: 'dev-only-hunter2', prod: 'prod-only-hunter3' }

const group = serialGroup()
let patchbay: Deployment, prod: Connect
/** The author's page, and the reviewer's. */
let page: Page, other: Page

const name = unique('review')
const pageOf = (cluster) => `${patchbay.url}/clusters/${cluster}/connectors/${name}`
const changes = (on) => on.getByRole('table', { name: 'Changes' })
const more = async (label) => {
  await expect(page.getByRole('status', { name: 'Live updates' })).toContainText('Live')
  await press(page, 'More')
  await page.getByRole('menuitem', { name: label }).click()
}
const approve = async () => {
  await press(other, 'Approve')
  await press(other, 'Approve and apply')
  await expect(page.getByText(/^Approved by/)).toBeVisible()
}

test.beforeAll(async ({ stack, browser }) => {
  const clusters = await deployOnTwoClusters(group, stack)
  patchbay = clusters.patchbay
  prod = clusters.prod
  const config = timerConfig(`payments.${name}`, { 'db.host': '127.0.0.1', 'db.password': SECRETS.dev })
  expect((await patchbay.api('engineer').put(name, { config, state: 'stopped' })).status).toBe(201)
  page = await group.newPage(browser)
  other = await group.newPage(browser)
  await Promise.all([patchbay.startSession(page, 'engineer'), patchbay.startSession(other, 'reviewer')])
  await other.goto(`${patchbay.url}/requests`)
})

test('a promotion asks for the secret, and waits for review', async () => {
  await page.goto(pageOf('dev'))
  await more('Promote')
  await expect(page.getByText('No secret is stored for this key')).toBeVisible()
  await field(page, 'db.password').fill(SECRETS.prod)
  await field(page, 'db.host').fill('127.0.0.2')
  await press(page, 'Preview')
  await expect(changes(page)).toContainText('127.0.0.2')
  await press(page, 'Request review')
  await page.waitForURL('**/requests/*')
  await expect(page.getByText('Waits for review')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Approve' })).toBeDisabled()
  expect(await prod.has(name)).toBe(false)
})

test('the reviewer sees a request arrive, and rejects it with a reason', async () => {
  await expect(other.getByRole('link', { name: /^Requests 1/ })).toBeVisible()
  await other.getByRole('link', { name: `Promote ${name}` }).click()
  await press(other, 'Reject')
  await press(other, 'Reject request')
  await expect(other.getByText('Give a reason.')).toBeVisible()
  await field(other, 'Reason').fill('<b>Too often</b>')
  await press(other, 'Reject request')
  await expect(page.getByText('<b>Too often</b>')).toBeVisible()
})

test('the author amends it without typing the secret again, and it is approved', async () => {
  await page.getByRole('link', { name: 'Amend' }).click()
  await formReady(page)
  await page.getByLabel(/^Interval/).fill('5000')
  await press(page, 'Review')
  await press(page, 'Request review')
  await page.waitForURL(other.url())
  await press(other, 'I have read it')
  await expect(changes(other)).toContainText('5000')
  await approve()
  await expect.poll(() => prod.state(name)).toBe('RUNNING')
  expect(await prod.config(name)).toMatchObject({ [PERIOD]: '5000', 'db.password': SECRETS.prod })
})

test("a second promotion keeps the target's address and secret", async () => {
  await page.goto(pageOf('dev'))
  await more('Promote')
  await expect(changes(page).getByRole('row')).toHaveText([/Key/, /period.*5000.*1000/])
  await expect(page.getByRole('checkbox', { name: /db\.host/ })).toBeChecked()
  await press(page, 'Request review')
  await page.waitForURL('**/requests/*')
  await other.goto(pageOf('prod'))
  await scriptsRun(other)
  await other.getByRole('link', { name: `Promote ${name}` }).click()
  await approve()
  await expect
    .poll(() => prod.config(name))
    .toMatchObject({ [PERIOD]: '1000', 'db.host': '127.0.0.2', 'db.password': SECRETS.prod })
})

test('an edit in the form waits for review', async () => {
  await page.goto(`${pageOf('prod')}/edit`)
  await formReady(page)
  await page.getByLabel(/^Interval/).fill('7000')
  await press(page, 'Review')
  await expect(page.getByText('This change waits for review.')).toBeVisible()
  await field(page, 'Comment').fill('Slower')
  await press(page, 'Request review')
  await page.waitForURL('**/requests/*')
})

test('a second edit starts from the open request, and joins it', async () => {
  await page.goto(pageOf('prod'))
  await scriptsRun(page)
  await page.getByRole('link', { name: 'Edit', exact: true }).click()
  await formReady(page)
  await expect(page.getByText('The form starts from your open request')).toBeVisible()
  await expect(page.getByLabel(/^Interval/)).toHaveValue('7000')
  await field(page, 'Kafka topic').fill(`payments.${name}.moved`)
  await press(page, 'Review')
  await press(page, 'Request review')
  await page.waitForURL('**/requests/*')
  await expect(changes(page).getByRole('row')).toHaveText([/Key/, /period.*7000/, /moved/])
  await expect(page.getByText('Slower', { exact: true })).toBeVisible()
})

test('the author withdraws a request', async () => {
  await press(page, 'Withdraw')
  await press(page, 'Withdraw request')
  await expect(page.getByText('Withdrawn', { exact: true })).toBeVisible()
})

test('a deletion goes to an admin', async () => {
  await page.goto(pageOf('prod'))
  await more('Request deletion')
  await press(page, 'Request deletion')
  await page.waitForURL('**/requests/*')
  await other.goto(page.url())
  await expect(other.getByRole('button', { name: 'Approve' })).toHaveAccessibleDescription('This needs an admin.')
  await patchbay.startSession(other, 'admin')
  await other.goto(page.url())
  await expect(other.getByRole('status', { name: 'Live updates' })).toContainText('Live')
  await press(other, 'Approve')
  await other.getByRole('textbox').fill(name)
  await press(other, 'Delete connector')
  await expect.poll(() => prod.has(name)).toBe(false)
})

test('neither cluster’s secret was written to a topic or the log', async ({ kcat }) => {
  const topics = [...Object.values(patchbay.topics), patchbay.registry('prod')]
  const written = JSON.stringify(await Promise.all(topics.map((topic) => kcat.read(topic)))) + patchbay.logs()
  for (const secret of Object.values(SECRETS)) expect(written).not.toContain(secret)
})
