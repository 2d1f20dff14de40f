import { readFile } from 'node:fs/promises'
import { parse } from 'csv-parse/sync'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { onPage } from '@/e2e/support/pages'
import { failing, save, shows, ticks } from '@/e2e/worker/observe'

test('the registry is searched, sorted, narrowed, exported and reassigned', async ({ page, patchbay }) => {
  const prefix = unique('home')
  const [a, b, broken] = ['a', 'b', 'c'].map((name) => `${prefix}-${name}`)
  const admin = patchbay.api('admin')
  await save(admin, broken, { config: failing(broken), team: 'payments' })
  await admin.request('PUT', `${admin.path(broken)}/auto-restart`, { body: { enabled: false } })
  await save(admin, a, { config: ticks(a, { note: 'needle' }), team: 'payments', state: 'stopped' })
  await save(admin, b, { config: ticks(b), team: 'payments', state: 'stopped' })
  await patchbay.signIn(page, 'admin')
  const { button, link, row, search } = onPage(page)
  const names = page.getByRole('table').locator('tbody').getByRole('link')

  await search.fill(`${prefix} needle`)
  await expect(names).toHaveText([a])
  await search.fill(prefix)
  await expect(names).toHaveText([a, b, broken])

  await link('Last change').click()
  await expect(page).toHaveURL(/sort=-changed/)
  await expect(names).toHaveText([b, a, broken])

  await button('Direction').click()
  await expect(page.getByRole('menuitemradio')).toHaveText([/All\s*3/, /Source\s*3/, /Sink\s*0/])
  await page.keyboard.press('Escape')

  await shows(admin, broken, { health: 'failed' })
  await page.getByRole('link', { name: /^Needs attention/ }).click()
  await expect(names).toHaveText([broken])
  await page.getByRole('link', { name: /^All/ }).click()
  await expect(names).toHaveCount(3)

  const download = page.waitForEvent('download')
  await link('Download CSV').click()
  expect(parse(await readFile(await (await download).path()), { bom: true, columns: true })).toMatchObject([
    { name: b, team: 'payments', state: 'stopped', changedAt: expect.stringMatching(/^'\d{4}-/) },
    { name: a },
    { name: broken, health: 'failed' },
  ])

  for (const name of [a, b]) await page.getByLabel(`Select ${name}`).check()
  await button('Reassign').click()
  await page.getByRole('dialog').getByLabel('Team').selectOption('growth')
  await page.getByRole('dialog').getByRole('button', { name: 'Reassign' }).click()
  for (const name of [a, b]) await expect(row(name)).toContainText('growth')
  await shows(admin, a, { team: 'growth', state: 'stopped', sync: 'synced' })
  await expect(row(a)).toContainText('Breaks policy')
  await link(a).click()
  await expect(page.getByText('This connector breaks policy')).toBeVisible()

  const body = { connectors: { q: prefix }, team: 'payments' }
  expect((await patchbay.api('engineer').request('POST', '/api/v1/reassign', { body })).status).toBe(403)
  const listed = await patchbay.api('visitor').request('GET', `/api/v1/connectors?q=${prefix}&sort=-team&limit=1`)
  expect(listed.body).toMatchObject({
    items: [{ name: broken }],
    total: 3,
    counts: { team: { growth: 2, payments: 1 } },
  })
})

test('a search that is typed before the scripts have come is carried out', async ({ page, patchbay }) => {
  await patchbay.startSession(page, 'engineer')
  let typed = () => {}
  const typing = new Promise<void>((resolve) => (typed = resolve))
  await page.route('**/*.js', (route) => typing.then(() => route.continue()))
  await page.goto(`${patchbay.url}/registry`, { waitUntil: 'commit' })
  await onPage(page).search.fill('early')
  await onPage(page).search.blur()
  typed()
  await expect(page).toHaveURL(/[?&]q=early/)
  await expect(onPage(page).search).toHaveValue('early')
})
