import type { Page } from '@playwright/test'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { onPage } from '@/e2e/support/pages'
import { passes, PERIOD, save, shows, through, ticks, writes } from '@/e2e/worker/observe'

const ADOPT = '/api/v1/clusters/dev/adopt'
const entry = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true })

test('an admin adopts, settles and releases, and only an overwrite reaches Connect', async ({
  page,
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const prefix = unique('adopt')
  const [plain, paused, masked, failed] = ['plain', 'paused', 'masked', 'failed'].map((name) => `${prefix}-${name}`)
  const [taken, overwritten, dropped] = ['taken', 'overwritten', 'dropped'].map(unique)
  const [secret, hidden] = [unique('secret'), unique('hidden')]
  await connect.put(plain, ticks(plain, { 'note.password': secret }))
  await connect.put(masked, ticks(masked, { 'note.password': hidden }))
  for (const name of [paused, failed, taken, overwritten, dropped])
    await connect.put(name, ticks(name, { [PERIOD]: '7000' }))
  for (const name of [paused, failed]) await connect.pause(name)
  await expect.poll(() => connect.state(paused)).toBe('PAUSED')

  // Stand-ins for a Connect build that masks passwords, and for a failure that hides a pause.
  connectProxy.on({ method: 'GET', path: /^\/connectors\?/ }, async (_call, forward) => {
    const answer = await forward()
    if (answer.body[masked]?.info) answer.body[masked].info.config['note.password'] = '••••••••'
    if (answer.body[failed]?.status) answer.body[failed].status.connector.state = 'FAILED'
    return answer
  })
  const patchbay = await deploy({
    settings: through(connectProxy, { drift: 'report', autoRestart: { enabled: false } }),
  })
  const admin = patchbay.api('admin')
  const { registry } = patchbay.topics
  const { button, link } = onPage(page)
  const confirm = (verb: string) => page.getByRole('dialog').getByRole('button', { name: verb }).click()
  const upload = (text: string) =>
    page
      .getByLabel('Mapping file')
      .setInputFiles({ name: 'teams.csv', mimeType: 'text/csv', buffer: Buffer.from(text) })

  for (const name of [taken, overwritten, dropped]) await kcat.produce(registry, name, ticks(name))
  await shows(admin, masked, { sync: 'unmanaged' })
  await patchbay.signIn(page, 'admin')
  await link('Adoption').click()

  await test.step('a bad mapping file names its line, and a good one is previewed', async () => {
    await page.getByLabel('Name or pattern 1').fill(`${prefix}-*`)
    await page.getByLabel('Team 1').selectOption('payments')
    await upload(`name,team\n${paused},nobody\n`)
    await button('Preview').click()
    await expect(page.getByText('line 2: There is no team "nobody"')).toBeVisible()
    await upload(`name,team\n${paused},growth\n`)
    await button('Preview').click()
    await expect(entry(page, paused)).toContainText('To growth · stays paused')
    await expect(entry(page, paused)).toContainText('outside what growth may write')
    await expect(entry(page, plain)).toContainText('1 secret sealed')
    await expect(entry(page, masked)).toContainText('Needs a secret')
    await expect(button('Adopt 3 connectors')).toBeVisible()
    expect(await kcat.last(registry, plain)).toBeUndefined()
  })

  await test.step('a mask is never stored, even if it is sent as the secret', async () => {
    const secrets = [{ name: masked, values: { 'note.password': '********' } }]
    const { body } = await admin.request('POST', ADOPT, {
      body: { rules: [{ pattern: masked, team: 'payments' }], secrets },
    })
    expect(body.items).toMatchObject([{ outcome: 'refused', maskedKeys: ['note.password'] }])
    expect(await kcat.last(registry, masked)).toBeUndefined()
  })

  await test.step('adopted connectors keep their run state, and their secrets are sealed', async () => {
    await entry(page, masked).getByLabel('note.password').fill(hidden)
    await button('Adopt 4 connectors').click()
    await expect(page.getByText('4 of 4 adopted.')).toBeVisible()
    await shows(admin, paused, { sync: 'synced', team: 'growth', state: 'paused' })
    for (const name of [plain, masked, failed]) await shows(admin, name, { sync: 'synced', team: 'payments' })
    expect(await connect.state(failed)).toBe('PAUSED')
    for (const topic of Object.values(patchbay.topics))
      expect(JSON.stringify(await kcat.read(topic))).not.toMatch(new RegExp(`${secret}|${hidden}|•`))
  })

  await test.step("a conflict is settled by taking Connect's config, or by dropping the record", async () => {
    await entry(page, taken).getByRole('button', { name: 'Take Connect’s' }).click()
    await confirm('Take Connect’s')
    await shows(admin, taken, { sync: 'synced', config: { [PERIOD]: '7000' } })
    await entry(page, dropped).getByRole('button', { name: 'Drop the record' }).click()
    await confirm('Drop the record')
    await shows(admin, dropped, { sync: 'unmanaged' })
  })

  await test.step('a released connector runs on, unmanaged', async () => {
    await page.goto(`${patchbay.url}/clusters/dev/connectors/${plain}`)
    await button('More').click()
    await page.getByRole('menuitem', { name: 'Release' }).click()
    await confirm('Release')
    await expect(page.getByText('Patchbay does not manage this connector', { exact: true })).toBeVisible()
    await expect.poll(async () => (await kcat.last(patchbay.topics.status, `claim/dev/${plain}`))?.value).toBeNull()
    expect(await connect.state(plain)).toBe('RUNNING')
    await link('Adopt').click()
  })

  await test.step('an orphan is restored from its claim', async () => {
    await patchbay.stop()
    await patchbay.configure((settings) => (settings.clusters.dev.review = true))
    await kcat.tombstone(registry, paused)
    await patchbay.start()
    await shows(admin, paused, { sync: 'orphaned' })
    await page.goto(`${patchbay.url}/adoption`)
    await entry(page, paused).getByRole('button', { name: 'Restore' }).click()
    await confirm('Restore')
    await shows(admin, paused, { sync: 'synced', team: 'growth', state: 'paused' })
    expect(writes(connectProxy)).toEqual([])
  })

  await test.step("an overwrite sends the registry's config, once", async () => {
    await save(admin, overwritten, { config: ticks(overwritten), team: 'payments' })
    await shows(admin, overwritten, { sync: 'conflict' })
    await page.reload()
    await entry(page, overwritten).getByRole('button', { name: 'Overwrite' }).click()
    await page.getByRole('dialog').getByRole('textbox').fill(overwritten)
    await confirm('Overwrite')
    await shows(admin, overwritten, { sync: 'synced' })
    expect((await connect.config(overwritten))![PERIOD]).toBe('1000')
    expect(writes(connectProxy)).toEqual([`PUT /connectors/${overwritten}/config`])
  })
})

test('a read-only cluster shows health and previews, and nothing is written to it', async ({
  page,
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const [theirs, declared] = [unique('theirs'), unique('declared')]
  await connect.put(theirs, ticks(theirs))
  const patchbay = await deploy({
    settings(settings) {
      through(connectProxy, { readOnly: true })(settings)
      settings.accessHelp = 'Ask at https://help.example/kafka.'
    },
  })
  const admin = patchbay.api('admin')
  await kcat.produce(patchbay.topics.registry, declared, ticks(declared))
  const passed = passes(connectProxy)
  await shows(admin, theirs, { sync: 'unmanaged', health: 'running' })

  const rules = [{ pattern: theirs, team: 'payments' }]
  expect((await admin.request('POST', ADOPT, { body: { rules, dryRun: true } })).body.items).toMatchObject([
    { outcome: 'ready' },
  ])
  expect((await admin.request('POST', ADOPT, { body: { rules } })).status).toBe(403)
  const release = await admin.request('POST', '/api/v1/release', { body: { connectors: { q: declared } } })
  expect(release.body.items).toMatchObject([{ outcome: 'refused', message: 'The settings make dev read-only.' }])

  await patchbay.signIn(page, 'visitor')
  await expect(page.getByText('dev is read-only')).toBeVisible()
  await expect(page.getByRole('link', { name: 'https://help.example/kafka' })).toHaveAttribute(
    'href',
    'https://help.example/kafka',
  )
  await expect(onPage(page).link('Adoption')).toHaveCount(0)
  await passed
  expect(writes(connectProxy)).toEqual([])
})
