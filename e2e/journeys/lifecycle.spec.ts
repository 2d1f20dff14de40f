import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { countLoads, onPage } from '@/e2e/support/pages'

test('a connector appears live, is paused, resumed and stopped by its team, and is deleted only by an admin', async ({
  page,
  patchbay,
  connect,
  kcat,
}) => {
  const ui = onPage(page)
  const name = unique('ticks')
  await patchbay.signIn(page, 'engineer')
  await expect(ui.stream).toHaveText('Live')
  const loads = countLoads(page)

  await test.step('it appears in the registry and turns running', async () => {
    await page.keyboard.press('/')
    await page.keyboard.type(name)
    await expect(page.getByRole('heading', { name: 'No connector matches' })).toBeVisible()
    await expect(ui.search).toBeFocused()
    const saved = await patchbay.api('engineer').put(name, { config: timerConfig(`payments.${name}`) })
    expect(saved.status).toBe(201)
    await expect(ui.row(name)).toContainText('Running')
    await expect(ui.row(name)).toContainText(`payments.${name}`)
  })

  await test.step('filters show counts and live in the URL', async () => {
    await ui.button('Health').click()
    await page.getByRole('menuitemradio', { name: 'Running 1' }).click()
    await expect(page).toHaveURL(`${patchbay.url}/registry?q=${name}&health=running`)
    await ui.link(name).click()
    await expect(ui.progress.getByRole('img', { name: 'Done' })).toHaveCount(3)
  })

  for (const [verb, state] of [
    ['Pause', 'Paused'],
    ['Resume', 'Running'],
    ['Stop', 'Stopped'],
  ]) {
    await test.step(`${verb} reaches Connect`, async () => {
      await ui.button(verb).click()
      await expect(ui.health).toContainText(state)
      await expect.poll(() => connect.state(name)).toBe(state.toUpperCase())
    })
  }

  await test.step('the engineer is refused its deletion, and told why', async () => {
    await expect(ui.button('Delete')).toBeDisabled()
    await ui.button('Delete').focus()
    await expect(page.getByRole('tooltip')).toContainText('admin')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('dialog')).toBeHidden()
    expect(loads()).toBe(0)
  })

  await test.step('an admin deletes it by typing its name', async () => {
    const address = page.url()
    await patchbay.startSession(page, 'admin')
    await page.goto(address)
    await expect(ui.stream).toHaveText('Live')
    await ui.button('Delete').click()
    await page.getByLabel('to confirm').fill('something else')
    await ui.button('Delete connector').click()
    await expect(page.getByText('That does not match.')).toBeVisible()
    await page.getByLabel('to confirm').fill(name)
    await ui.button('Delete connector').click()
    await expect(page.getByRole('heading', { name: `${name} is gone` })).toBeVisible()
  })

  expect(await kcat.last(patchbay.topics.registry, name)).toMatchObject({ value: null })
  expect(await connect.has(name)).toBe(false)
})

test('a pause made directly in Connect shows as drift, and Resume lifts it', async ({ page, patchbay, connect }) => {
  const ui = onPage(page)
  const name = unique('braked')
  await patchbay.api('engineer').put(name, { config: timerConfig(`payments.${name}`) })
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/registry?q=${encodeURIComponent(name)}`)
  await ui.link(name).click()
  await expect(ui.health).toContainText('Running')

  await connect.pause(name)
  await expect(ui.sync).toContainText('Drifted')
  await ui.button('Resume').click()
  await expect(ui.health).toContainText('Running')
  await expect(ui.sync).toContainText('Synced')
  await patchbay.api('admin').delete(name)
})

test('an unreadable record is shown as frozen, whatever its name', async ({ page, patchbay, kcat }) => {
  const ui = onPage(page)
  const name = `${unique('odd')} name? 100%41`
  await kcat.produce(patchbay.topics.registry, name, 'not JSON')
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/registry?q=${encodeURIComponent(name)}`)
  await ui.link(name).click()
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible()
  await expect(page.getByText('This name is frozen')).toBeVisible()
  await expect(ui.button('Pause')).toBeDisabled()
  await kcat.tombstone(patchbay.topics.registry, name)
  await expect(page.getByRole('heading', { name: `${name} is gone` })).toBeVisible()
})

test('a hidden tab holds no stream, and catches up when it is shown', async ({ page, patchbay, kcat }) => {
  const ui = onPage(page)
  const name = unique('meanwhile')
  // A headless browser never hides a tab, so the test sets the flag that the page reads.
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, value)
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/registry?q=${encodeURIComponent(name)}`)
  await expect(ui.stream).toHaveText('Live')

  await Promise.all([
    page.waitForEvent('requestfailed', (request) => request.url().endsWith('/events')),
    setHidden(true),
  ])
  await kcat.produce(patchbay.topics.registry, name, 'not JSON')
  await expect.poll(async () => (await patchbay.api('engineer').get(name)).status).toBe(200)
  await setHidden(false)
  await expect(ui.row(name)).toBeVisible()
  await kcat.tombstone(patchbay.topics.registry, name)
})
