import type { Page } from '@playwright/test'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import { onPage, scriptsRun } from '@/e2e/support/pages'
import type { KafkaProxy } from '@/e2e/support/tcp-proxy'
import { bearer, call, copyCookie, type Credential, exchange, newCode, newToken, teams } from './credentials'

const group = serialGroup()
let patchbay: Deployment, kafkaProxy: KafkaProxy, page: Page
/** The two replicas. The first reaches Kafka through the proxy. */
let url: string, other: string
/** The engineer's session, two personal tokens, and an event stream for each of the three. */
let cookie: Credential, first: Credential, second: Credential, streams: Response[]
/** The login code of the first token, and the address of the engineer's request. */
let code: string, location: string

test.beforeAll(async ({ browser }) => {
  kafkaProxy = await group.kafkaProxy()
  patchbay = await group.deploy({ start: false, settings: (s) => (s.clusters.dev.review = true) })
  url = (await patchbay.start({ only: 'web', settings: (s) => (s.kafka.brokers = kafkaProxy.brokers) })).url
  other = (await patchbay.start({ only: 'web' })).url
  page = await group.newPage(browser)
})

test('a session that began on one replica holds on another', async () => {
  await patchbay.signIn(page, 'engineer')
  cookie = await copyCookie(page)
  expect(await teams(other, cookie)).toEqual(['payments'])
})

test('a login code gives one token, even if two replicas are asked at once', async () => {
  code = await newCode(url, cookie)
  const raced = await Promise.all([exchange(url, code), exchange(other, code)])
  expect(raced.map(({ status }) => status).sort()).toEqual([200, 400])
  first = await bearer(raced.find(({ ok }) => ok)!)
})

test('a sign-out ends the cookie, its stream and its codes, and leaves the tokens', async () => {
  second = await newToken(other, cookie)
  const unused = await newCode(url, cookie)
  streams = await Promise.all([cookie, first, second].map((headers) => call(other, '/events', headers)))

  await scriptsRun(page)
  await page.getByRole('button', { name: /^Account/ }).click()
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(page.getByText('You are signed out.')).toBeVisible()
  expect([await teams(url, cookie), await teams(other, cookie)]).toEqual([401, 401])
  expect(await streams[0].text()).toContain('retry')
  expect((await exchange(other, unused)).status).toBe(400)
  expect(await teams(other, first)).toEqual(['payments'])
})

test('a logout ends that token alone', async () => {
  expect((await call(url, '/logout', first, {})).status).toBe(204)
  expect([await teams(other, first), await teams(other, second)]).toEqual([401, ['payments']])
  expect((await fetch(`${other}/connect/dev/connectors`, { headers: first })).status).toBe(401)
  expect(await streams[1].text()).toContain('retry')
  expect((await exchange(url, code)).status).toBe(400)
})

test('an admin ends all of a person’s tokens and streams', async () => {
  const config = timerConfig('payments.left')
  const asked = await call(url, `/clusters/dev/connectors/${unique('left')}`, second, { config }, 'PUT')
  location = asked.headers.get('location')!
  await patchbay.startSession(page, 'admin')
  await page.goto(`${url}/sessions`)
  const row = page.getByRole('listitem').filter({ hasText: 'engineer@example.com' })
  await expect(row).toContainText(/Teams: payments.*Sessions0Tokens1/)
  await scriptsRun(page)
  await row.getByRole('button').click()
  await page.getByLabel('Comment').fill('Left today')
  await onPage(page).button('End sessions and tokens').click()
  // An open dialog hides the row too, before the server has answered.
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await expect(row).toHaveCount(0)
  expect(await teams(other, second)).toBe(401)
  expect(await streams[2].text()).toContain('retry')
})

test('the request of a person whose access was ended cannot be approved', async () => {
  const reviewer = patchbay.api('reviewer', { url: other })
  const { revision, outdated } = (await reviewer.request('GET', location)).body
  expect(outdated).toContain('An admin ended the sessions of engineer@example.com')
  const approval = await reviewer.request('POST', `${location}/approve`, { body: { revision } })
  expect([approval.status, approval.body.detail]).toEqual([409, expect.stringContaining(outdated)])
})

test('the audit trail says who ended whose sessions, and why', async () => {
  await page.goto(`${url}/audit`)
  await expect(page.getByRole('listitem').filter({ hasText: 'Sessions ended' })).toContainText(
    /by admin@example.com.*engineer@example.com: 0 sessions and 1 personal token\s+Left today/s,
  )
})

test('the sessions topic keeps only the open sign-in, and no address in clear', async ({ kcat }) => {
  const stored = await kcat.read(patchbay.topics.sessions)
  const kept = [...new Map(stored.map(({ key, value }) => [key, value]))].filter(([, value]) => value)
  expect(kept.filter(([key]) => key!.startsWith('sign-in/'))).toHaveLength(1)
  expect(JSON.stringify(stored)).not.toContain('example.com')
})

test('a replica without Kafka serves its sessions, and passes a sign-out on later', async () => {
  const admin = await copyCookie(page)
  kafkaProxy.cut()
  await page.goto(`${url}/sessions`)
  await expect(page.getByRole('heading', { name: '1 person' })).toBeVisible()
  await page.request.post(`${url}/sign-out`)
  expect([await teams(url, admin), await teams(other, admin)]).toEqual([401, []])
  kafkaProxy.restore()
  await expect.poll(() => teams(other, admin), { timeout: 30_000 }).toBe(401)
})
