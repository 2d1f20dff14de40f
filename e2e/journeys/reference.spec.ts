import { expect, test } from '@/e2e/support/fixtures'
import { scriptsRun } from '@/e2e/support/pages'

test('the reference is found from the menu, searches, and leads from an operation to its schemas', async ({
  page,
  patchbay,
}) => {
  const faults = []
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('request', (request) => request.url().includes('//127.0.0.1') || faults.push(request.url()))
  await patchbay.signIn(page, 'engineer')
  await scriptsRun(page)
  await page.getByRole('button', { name: /^Account/ }).click()
  await page.getByRole('menuitem', { name: 'API reference' }).click()
  await page.getByLabel('Search operations').fill('who is calling')
  await expect(page.getByText('Read a connector', { exact: true })).toHaveCount(0)
  await page.getByText('Read who is calling').click()
  await expect(page.locator('#getMe pre')).toContainText(`curl '${patchbay.url}/api/v1/me'`)
  await page.getByRole('link', { name: 'Me', exact: true }).click()
  await expect(page.locator('#schema-Me').getByText('expiresAt')).toBeVisible()

  const download = await page.getByRole('link', { name: 'OpenAPI 3.1' }).getAttribute('href')
  expect(await (await fetch(patchbay.url + download)).json()).toMatchObject({ servers: [{ url: patchbay.url }] })
  expect(faults).toEqual([])
})

test("a team's prefixes are for its members, and a flow needs one scope", async ({ patchbay }) => {
  const get = (path: string) => patchbay.api('engineer').request('GET', `/api/v1/clusters/dev/${path}`)
  const { items } = (await get('teams')).body
  const team = (name: string) => items.find((each) => each.name === name)
  expect(team('payments')).toMatchObject({ rights: { topicPrefixes: ['payments.'] }, refusals: { edit: null } })
  expect(team('growth')).toMatchObject({ rights: null, refusals: { edit: expect.stringContaining('growth') } })

  expect((await get('flow')).body).toMatchObject({ status: 400, detail: 'team: Give either team or connector.' })
  expect((await get('flow?connector=never-made')).status).toBe(404)
  expect((await get('cards/never-made')).status).toBe(404)
  expect((await get('cards/timer-source')).body).toMatchObject({ card: { id: 'timer-source' }, binding: {} })
})
