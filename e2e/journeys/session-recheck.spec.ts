import { expect, test, unique } from '@/e2e/support/fixtures'
import { onPage, scriptsRun } from '@/e2e/support/pages'
import { copyCookie, newToken, teams } from './credentials'

test('a change at the provider reaches sessions and tokens, an outage does not, and a form outlives both', async ({
  deploy,
  page,
}) => {
  const patchbay = await deploy({ start: false, settings: (s) => (s.auth.session = { recheckSeconds: 2, hours: 2 }) })
  const { url } = await patchbay.start({ only: 'web' })
  const replica = await patchbay.start({ only: 'web' })
  const { directory } = patchbay.identity
  const ui = onPage(page)
  const listed = async () => (await patchbay.api('admin').request('GET', '/api/v1/sessions')).body.items
  await patchbay.startSession(page, 'engineer')
  const cookie = await copyCookie(page)
  const token = await newToken(url, cookie)
  const both = () => Promise.all([teams(replica.url, cookie), teams(url, token)])
  const [{ signedInAt, expiresAt }] = await listed()
  expect(Date.parse(expiresAt) - Date.parse(signedInAt)).toBe(2 * 3_600_000)

  const name = unique('kept')
  await page.goto(`${url}/clusters/dev/new/timer-source`)
  await scriptsRun(page)
  const field = page.getByRole('textbox', { name: 'Name', exact: true })
  await field.fill(name)
  await page.getByLabel('Kafka topic', { exact: true }).fill(`payments.${name}`)
  await page.getByLabel('Message', { exact: true }).fill('kept')

  // The provider ends a grant whose refresh token is used twice, so these also show that the replicas take turns.
  for (const groups of [['payments', 'growth'], [], ['payments']]) {
    directory.groups.set('engineer', groups)
    await expect.poll(both).toEqual([groups, groups])
  }

  directory.groups.delete('engineer')
  await expect.poll(both).toEqual([401, 401])
  await expect(page.getByText('Your session has ended').first()).toBeVisible()
  await ui.button('Review').click()
  const refusal = page.getByRole('alert').filter({ hasText: 'Your edits are still here' })
  await expect(refusal).toBeInViewport({ ratio: 1 })
  await expect(ui.link('Sign in again')).toBeInViewport({ ratio: 1 })
  directory.groups.set('engineer', ['payments'])
  const [tab] = await Promise.all([page.context().waitForEvent('page'), ui.link('Sign in again').click()])
  await onPage(tab).link('Sign in with SSO').click()
  await tab.waitForURL(`${url}/registry`)
  await tab.close()
  await expect(ui.link('Sign in again')).toHaveCount(0)
  await expect(refusal).toHaveCount(0)
  await expect(field).toHaveValue(name)
  const again = await copyCookie(page)
  expect(await both()).toEqual([401, 401])

  directory.refreshTokens = false
  await patchbay.startSession(page, 'admin')
  await patchbay.identity.stop()
  await expect
    .poll(listed, { timeout: 30_000 })
    .toMatchObject([{ recheck: 'no-refresh-token' }, { recheck: 'overdue' }])
  expect(await teams(replica.url, again)).toEqual(['payments'])
  await page.goto(`${url}/sessions`)
  await expect(page.getByText('The identity provider gave none')).toBeVisible()
  expect(patchbay.logs()).toMatch(/gave no refresh token/)
  expect(patchbay.logs()).toMatch(/cannot be re-checked with the identity provider/)
})
