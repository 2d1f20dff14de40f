import type { Page } from '@playwright/test'
import { violations } from '@/e2e/support/axe'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, formReady, jsonEditor, press } from '@/e2e/support/form'

const name = unique('axe')
const connector = `/clusters/dev/connectors/${name}`

async function unfoldAll(page: Page) {
  await formReady(page)
  await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute('open', '')))
}

/** Every page, and every state that shows other controls. An entry without a path goes on from the one before. */
const PAGES: { title: string; path?: string; prepare?: (page: Page) => Promise<unknown> }[] = [
  { title: 'registry', path: `/registry?q=${name}` },
  {
    title: 'reassign dialog',
    prepare: (page) =>
      page
        .getByLabel(`Select ${name}`)
        .check()
        .then(() => press(page, 'Reassign')),
  },
  { title: 'adoption', path: '/adoption' },
  { title: 'sessions', path: '/sessions' },
  { title: 'system', path: '/system', prepare: (page) => page.getByRole('region', { name: 'Passed' }).waitFor() },
  { title: 'flow', path: `/flow?connector=${name}`, prepare: (page) => page.getByRole('application').waitFor() },
  { title: 'catalog', path: '/catalog' },
  { title: 'import', path: '/import' },
  {
    title: 'import preview',
    async prepare(page) {
      await page
        .getByLabel('Paste a config')
        .fill(JSON.stringify({ name: `${name}-new`, config: timerConfig('payments.axe') }))
      await press(page, 'Preview')
      await page.getByRole('button', { name: 'Open in form' }).waitFor()
    },
  },
  { title: 'prefilled form', prepare: (page) => press(page, 'Open in form').then(() => formReady(page)) },
  { title: 'offsets', path: `${connector}/offsets`, prepare: (page) => page.getByText(/^Read /).waitFor() },
  // records.spec.ts checks this tab with records in it, and a sink's dead letters.
  { title: 'records', path: `${connector}/records`, prepare: (page) => field(page, 'Topic').waitFor() },
  { title: 'configuration', path: `${connector}/configuration` },
  { title: 'connector', path: connector },
  { title: 'delete dialog', prepare: (page) => press(page, 'Delete') },
  { title: 'history', path: `${connector}/history`, prepare: (page) => page.locator('summary').first().click() },
  { title: 'audit trail', path: `/audit?q=${name}` },
  { title: 'deleted connectors', path: '/audit/deleted' },
  {
    title: 'API reference',
    path: '/reference?q=saveConnector',
    prepare: (page) => page.locator('summary').first().click(),
  },
  { title: 'secrets', path: '/secrets' },
  { title: 'requests', path: '/requests' },
  {
    title: 'request',
    prepare: (page) =>
      page
        .getByRole('link', { name: `Delete ${name}` })
        .click()
        .then(() => page.getByText('What is deleted').waitFor()),
  },
  { title: 'reject dialog', prepare: (page) => press(page, 'Reject') },
  { title: 'duplicate', path: `${connector}/duplicate`, prepare: formReady },
  {
    title: 'edit',
    path: `${connector}/edit`,
    prepare: (page) => unfoldAll(page).then(() => field(page, 'Spec').waitFor()),
  },
  { title: 'JSON view', prepare: (page) => press(page, 'JSON').then(() => jsonEditor(page).waitFor()) },
  {
    title: 'review',
    prepare: (page) => press(page, 'Review').then(() => page.getByText('Review the changes').waitFor()),
  },
  {
    title: 'form with errors',
    path: '/clusters/dev/new/pubsub-sink',
    prepare: (page) => unfoldAll(page).then(() => press(page, 'Review')),
  },
  { title: 'form without its config', path: '/clusters/dev/new' },
  { title: 'command line login', path: `/cli-login?challenge=${'c'.repeat(43)}` },
  {
    title: 'login code',
    prepare: (page) => press(page, 'Log in').then(() => page.getByLabel('Paste this code').waitFor()),
  },
  { title: 'not found', path: '/clusters/dev/connectors/missing' },
  {
    title: 'sign-in',
    prepare: (page) =>
      page
        .context()
        .clearCookies()
        .then(() => page.goto(new URL('/sign-in', page.url()).href)),
  },
]

test('axe finds no serious violation on any page, light or dark', async ({ page, patchbay }) => {
  const config = timerConfig('payments.axe', {
    transforms: 'cast',
    'transforms.cast.type': 'org.apache.kafka.connect.transforms.Cast$Value',
    'transforms.cast.spec': 'string',
    'task.max': '1',
  })
  expect((await patchbay.api('admin').put(name, { config, team: 'payments', state: 'stopped' })).status).toBe(201)
  const engineer = patchbay.api('engineer')
  expect((await engineer.request('POST', `${engineer.path(name)}/request-deletion`)).status).toBe(202)
  await patchbay.startSession(page, 'admin')
  page.on('dialog', (dialog) => dialog.accept())

  const serious = async (rule?: string) =>
    (await violations(page, { rule })).filter(({ impact }) => impact === 'serious' || impact === 'critical')

  for (const { title, path, prepare } of PAGES) {
    await page.emulateMedia({ colorScheme: 'light' })
    if (path) await page.goto(patchbay.url + path)
    await prepare?.(page)
    // While a live page refreshes, Next takes its title away for a moment. A real violation stays.
    await expect.poll(() => serious(), { message: title }).toEqual([])
    await page.emulateMedia({ colorScheme: 'dark' })
    expect.soft(await serious('color-contrast'), `${title}, dark`).toEqual([])
  }

  await page.evaluate(() => document.body.append(document.createElement('button')))
  expect(await serious(), 'a planted fault').toMatchObject([{ id: 'button-name' }])
})
