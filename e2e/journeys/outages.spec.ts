import type { Page, Route } from '@playwright/test'
import type { Deployment } from '@/e2e/support/deployment'
import type { FaultProxy } from '@/e2e/support/fault-proxy'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import { countLoads, onPage } from '@/e2e/support/pages'

const [first, second] = [unique('before'), unique('during')]

const group = serialGroup()
let patchbay: Deployment, connectProxy: FaultProxy
/** An engineer's page, and an admin's System page. */
let page: Page, system: Page
let ui: ReturnType<typeof onPage>, loads: () => number

const save = (name: string) => patchbay.api('engineer').put(name, { config: timerConfig(`payments.${name}`) })

test.beforeAll(async ({ browser }) => {
  connectProxy = await group.connectProxy()
  patchbay = await group.deploy({ settings: (settings) => (settings.clusters.dev.url = connectProxy.url) })
  page = await group.newPage(browser)
  ui = onPage(page)
  await save(first)
  await patchbay.signIn(page, 'engineer')
  await expect(ui.row(first)).toContainText('Running')

  system = await group.newPage(browser)
  await patchbay.startSession(system, 'admin')
  await system.goto(`${patchbay.url}/system`)
  await expect(system.getByText('No danger')).toBeVisible()
})

test('with Connect cut off, pages load and say so', async () => {
  await connectProxy.cut()
  await expect(ui.banner).toContainText('Kafka Connect on dev is not answering')
  await expect(ui.row(first)).toContainText('Unknown')
  await page.goto(`${patchbay.url}/registry?attention=true`)
  await expect(ui.banner).toBeVisible()
  await expect(ui.row(first)).toContainText('Unknown')
  await expect(system.getByRole('region', { name: 'Dangers' })).toContainText('Connect')
})

test('a save is pending while Connect is cut off', async ({ connect }) => {
  loads = countLoads(page)
  expect((await save(second)).status).toBe(201)
  await ui.link(second).click()
  await expect(ui.sync).toContainText('Pending')
  await expect(ui.progress).toContainText('Applying')
  expect(await connect.has(second)).toBe(false)
})

test('a pending save is applied when Connect returns, and the pages follow', async ({ connect }) => {
  await connectProxy.restore()
  await expect(ui.health).toContainText('Running')
  await expect(ui.banner).toBeHidden()
  expect(await connect.state(second)).toBe('RUNNING')
  await expect(system.getByText('No danger')).toBeVisible()
  await system.close()
})

test('with Patchbay stopped, a page says that it is not live, and that an action was not confirmed', async () => {
  // One refresh is answered only after the stop, and the changes that follow it ask for another.
  let answer: (() => Promise<void>) | undefined
  const hold = async (route: Route) => {
    const response = await route.fetch()
    answer = () => route.fulfill({ response })
  }
  await page.route(/_rsc=/, hold, { times: 1 })
  const edited = timerConfig(`payments.${second}`, { note: 'edited' })
  await patchbay.api('engineer').put(second, { config: edited })
  await expect.poll(() => answer).toBeDefined()
  await expect.poll(async () => (await patchbay.api('engineer').get(second)).body.sync).toBe('synced')

  await patchbay.stop()
  await expect(ui.stream).toContainText('Not live')
  await answer!()
  await ui.button('Pause').click()
  await expect(page.getByRole('dialog')).toContainText('Patchbay did not answer')
  await expect(page.getByRole('dialog').getByRole('heading')).toHaveText('Pause was not confirmed')
  await ui.button('OK').click()
})

test('a page follows again after a restart, with no reload', async () => {
  await patchbay.start()
  await patchbay.api('engineer').put(second, { config: timerConfig(`payments.${second}`), state: 'paused' })
  await expect(ui.health).toContainText('Paused')
  await expect(ui.stream).toHaveText('Live')
  expect(loads()).toBe(0)
})

test('an identity provider that is down blocks new sign-ins only', async () => {
  await patchbay.identity.stop()
  await page.reload()
  await expect(ui.health).toContainText('Paused')
  await page.context().clearCookies()
  await page.reload()
  await ui.link('Sign in with SSO').click()
  await expect(page.getByText('The identity provider is unreachable')).toBeVisible()
})
