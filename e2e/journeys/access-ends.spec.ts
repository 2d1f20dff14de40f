import type { Page } from '@playwright/test'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { onPage, scriptsRun } from '@/e2e/support/pages'
import { challengeFor } from '@/lib/adapters/oidc/pkce'

const verifier = 'v'.repeat(43)
type Headers = Record<string, string>

const call = (url: string, path: string, headers: Headers, body?: object, method = body ? 'POST' : 'GET') =>
  fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })

/** The caller's teams, or the status of the refusal. */
async function teams(url: string, headers: Headers) {
  const response = await call(url, '/me', headers)
  return response.ok ? (await response.json()).teams : response.status
}

async function copyCookie(page: Page) {
  const cookies = await page.context().cookies()
  return { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') }
}

const newCode = async (url: string, cookie: Headers) =>
  (await (await call(url, '/login/code', cookie, { challenge: challengeFor(verifier) })).json()).code
const exchange = (url: string, code: string) => call(url, '/login/token', {}, { code, verifier })
const bearer = async (response: Response) => ({ authorization: `Bearer ${(await response.json()).token}` })
const newToken = async (url: string, cookie: Headers) => bearer(await exchange(url, await newCode(url, cookie)))

test('a sign-out, a logout and an admin each end access on every replica', async ({
  deploy,
  page,
  kcat,
  kafkaProxy,
}) => {
  const patchbay = await deploy({ start: false, settings: (s) => (s.clusters.dev.review = true) })
  const { url } = await patchbay.start({ only: 'web', settings: (s) => (s.kafka.brokers = kafkaProxy.brokers) })
  const { url: other } = await patchbay.start({ only: 'web' })
  const ui = onPage(page)
  await patchbay.signIn(page, 'engineer')
  const cookie = await copyCookie(page)
  expect(await teams(other, cookie)).toEqual(['payments'])

  const code = await newCode(url, cookie)
  const raced = await Promise.all([exchange(url, code), exchange(other, code)])
  expect(raced.map(({ status }) => status).sort()).toEqual([200, 400])
  const [first, second] = [await bearer(raced.find(({ ok }) => ok)!), await newToken(other, cookie)]
  const unused = await newCode(url, cookie)
  const streams = await Promise.all([cookie, first, second].map((headers) => call(other, '/events', headers)))

  await test.step('a sign-out ends the cookie, its stream and its codes, and leaves the tokens', async () => {
    await scriptsRun(page)
    await page.getByRole('button', { name: /^Account/ }).click()
    await page.getByRole('menuitem', { name: 'Sign out' }).click()
    await expect(page.getByText('You are signed out.')).toBeVisible()
    expect([await teams(url, cookie), await teams(other, cookie)]).toEqual([401, 401])
    expect(await streams[0].text()).toContain('retry')
    expect((await exchange(other, unused)).status).toBe(400)
    expect(await teams(other, first)).toEqual(['payments'])
  })

  await test.step('a logout ends that token alone', async () => {
    expect((await call(url, '/logout', first, {})).status).toBe(204)
    expect([await teams(other, first), await teams(other, second)]).toEqual([401, ['payments']])
    expect((await fetch(`${other}/connect/dev/connectors`, { headers: first })).status).toBe(401)
    expect(await streams[1].text()).toContain('retry')
    expect((await exchange(url, code)).status).toBe(400)
  })

  await test.step("an admin ends the rest, and the person's request waits", async () => {
    const config = timerConfig('payments.left')
    const asked = await call(url, `/clusters/dev/connectors/${unique('left')}`, second, { config }, 'PUT')
    const location = asked.headers.get('location')!
    await patchbay.signIn(page, 'admin')
    await page.goto(`${url}/sessions`)
    const row = page.getByRole('listitem').filter({ hasText: 'engineer@example.com' })
    await expect(row).toContainText(/Teams: payments.*Sessions0Tokens1/)
    await scriptsRun(page)
    await row.getByRole('button').click()
    await page.getByLabel('Comment').fill('Left today')
    await ui.button('End sessions and tokens').click()
    // An open dialog hides the row too, before the server has answered.
    await expect(page.getByRole('dialog')).toHaveCount(0)
    await expect(row).toHaveCount(0)
    expect(await teams(other, second)).toBe(401)
    expect(await streams[2].text()).toContain('retry')

    const reviewer = patchbay.api('reviewer', { url: other })
    const { revision, outdated } = (await reviewer.request('GET', location)).body
    expect(outdated).toContain('An admin ended the sessions of engineer@example.com')
    const approval = await reviewer.request('POST', `${location}/approve`, { body: { revision } })
    expect([approval.status, approval.body.detail]).toEqual([409, expect.stringContaining(outdated)])

    await page.goto(`${url}/audit`)
    await expect(page.getByRole('listitem').filter({ hasText: 'Sessions ended' })).toContainText(
      /by admin@example.com.*engineer@example.com: 0 sessions and 1 personal token\s+Left today/s,
    )
    const stored = await kcat.read(patchbay.topics.sessions)
    const kept = [...new Map(stored.map(({ key, value }) => [key, value]))].filter(([, value]) => value)
    expect(kept.filter(([key]) => key!.startsWith('sign-in/'))).toHaveLength(1)
    expect(JSON.stringify(stored)).not.toContain('example.com')
  })

  await test.step('a replica without Kafka serves its sessions, and passes a sign-out on later', async () => {
    const admin = await copyCookie(page)
    kafkaProxy.cut()
    await page.goto(`${url}/sessions`)
    await expect(page.getByRole('heading', { name: '1 person' })).toBeVisible()
    await page.request.post(`${url}/sign-out`)
    expect([await teams(url, admin), await teams(other, admin)]).toEqual([401, []])
    kafkaProxy.restore()
    await expect.poll(() => teams(other, admin), { timeout: 30_000 }).toBe(401)
  })
})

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
  await patchbay.signIn(page, 'engineer')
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
  await patchbay.signIn(page, 'admin')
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
