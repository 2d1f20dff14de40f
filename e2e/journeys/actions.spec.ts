import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { formReady, press } from '@/e2e/support/form'
import { onPage } from '@/e2e/support/pages'

test('a selection is restarted and paused by the caller’s own rights, and a copy is created stopped', async ({
  page,
  patchbay,
  connect,
}) => {
  const [ui, admin, group] = [onPage(page), patchbay.api('admin'), unique('bulk')]
  const [first, second, foreign] = ['a', 'b', 'c'].map((letter) => `${group}-${letter}`)
  for (const name of [first, second, foreign]) {
    const team = name === foreign ? 'growth' : 'payments'
    await admin.put(name, { config: timerConfig(`${team}.${group}`), team })
  }
  const trail = async (name: string) =>
    (await admin.request('GET', `/api/v1/history?name=${name}`)).body.items.map(({ action }) => action)
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/registry?q=${group}`)
  await expect(ui.stream).toHaveText('Live')
  for (const name of [first, second, foreign]) await expect(ui.row(name)).toContainText('Running')
  await page.getByLabel(`Select ${first}`).check()
  await press(page, 'Select all 3 that match')

  const dialog = page.getByRole('dialog')
  async function act(verb: string, summary: string) {
    await press(page, 'Actions')
    await page.getByRole('menuitem', { name: verb, exact: true }).click()
    await expect(dialog.getByRole('status')).toHaveText('2 ready, 1 refused')
    await dialog.getByRole('button', { name: verb }).click()
    await expect(dialog.getByRole('status')).toHaveText(summary)
    await expect(dialog.getByRole('listitem').filter({ hasText: foreign })).toContainText('an engineer of growth')
    await press(page, 'Done')
  }
  await act('Restart', '2 accepted, 1 refused')
  await act('Restart failed', '2 unchanged, 1 refused')
  await act('Pause', '2 saved, 1 refused')
  await expect
    .poll(() => Promise.all([first, second, foreign].map(connect.state)))
    .toEqual(['PAUSED', 'PAUSED', 'RUNNING'])
  expect([await trail(second), await trail(foreign)]).toEqual([['pause', 'restart', 'create'], ['create']])

  await test.step('a cluster that does not exist refuses its own connector only', async () => {
    const connectors = ['nowhere', 'dev'].map((cluster) => ({ cluster, name: foreign }))
    const body = { connectors, action: 'pause', dryRun: true }
    expect((await admin.request('POST', '/api/v1/actions', { body })).body.items).toMatchObject([
      { outcome: 'refused', message: expect.stringContaining('There is no cluster "nowhere"') },
      { outcome: 'ready' },
    ])
  })

  await test.step('one task is restarted from the connector’s page', async () => {
    await page.goto(`${patchbay.url}/clusters/dev/connectors/${first}`)
    await expect(ui.stream).toHaveText('Live')
    await press(page, 'Restart task 0')
    await expect.poll(() => trail(first)).toEqual(['restart', 'pause', 'restart', 'create'])
  })

  await test.step('the form creates a connector stopped', async () => {
    await page.goto(`${patchbay.url}/clusters/dev/connectors/${first}/duplicate`)
    await formReady(page)
    await page.locator('input[name=name]').fill(`${group}-d`)
    await press(page, 'Review')
    await page.getByLabel('Create it stopped').check()
    await press(page, 'Create connector')
    await expect(ui.health).toContainText('Stopped')
    expect(await connect.status(`${group}-d`)).toMatchObject({ connector: { state: 'STOPPED' }, tasks: [] })
  })

  await test.step('a stopped connector is not restarted, and history does not say that it was', async () => {
    const body = { connectors: [{ cluster: 'dev', name: `${group}-d` }], action: 'restart' }
    expect((await admin.request('POST', '/api/v1/actions', { body })).body.items).toMatchObject([
      { outcome: 'unchanged', message: expect.stringContaining('It is stopped') },
    ])
    expect(await trail(`${group}-d`)).toEqual(['create'])
  })
  for (const name of [first, second, foreign, `${group}-d`]) await admin.delete(name)
})
