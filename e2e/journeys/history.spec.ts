import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, press } from '@/e2e/support/form'
import { onPage } from '@/e2e/support/pages'

const PERIOD = 'camel.source.endpoint.period'
const config = (period: string, password: string, host = '127.0.0.1') =>
  timerConfig('payments.history', { [PERIOD]: period, 'db.password': password, 'db.host': host })

test('an admin reads history, compares, rolls back, deletes and restores', async ({ page, patchbay, connect }) => {
  const engineer = patchbay.api('engineer')
  const name = unique('history')
  const connector = `${patchbay.url}/clusters/dev/connectors/${name}`
  const save = async (body: object) => (await engineer.put(name, body)).body.revision
  const first = await save({ config: config('1000', 'planted-one', '127.0.0.2'), state: 'stopped' })
  const second = await save({ config: config('2000', 'planted-two'), comment: '=<b>Moved</b>' })
  const third = await save({ config: config('3000', 'planted-three') })
  await save({ config: config('4000', '[hidden]') })
  const inConnect = (expected: object) => expect.poll(() => connect.config(name)).toMatchObject(expected)
  const events = page.getByRole('list', { name: 'Events' }).getByRole('listitem')
  const dialog = page.getByRole('dialog')
  const rollBackTo = (revision: string) =>
    events
      .filter({ hasText: revision.slice(0, 7) })
      .getByRole('button', { name: 'Roll back to this' })
      .click()

  await patchbay.startSession(page, 'admin')
  await page.goto(connector)
  await onPage(page).tab('History').click()
  await expect(events).toHaveCount(4)
  await expect(events.nth(2)).toContainText('=<b>Moved</b>')

  // The last edit sealed the same secret anew.
  const comparison = page.getByRole('region', { name: 'Compare revisions' })
  await expect(comparison).toContainText(PERIOD)
  await expect(comparison).not.toContainText('db.password')
  await field(page, 'From revision').selectOption(second)
  await expect(comparison.getByRole('row', { name: /password/ })).toContainText('changed')

  await rollBackTo(second)
  await expect(dialog.getByRole('row')).toHaveText([/Today/, /period40002000/])
  await press(page, 'Roll back')
  await page.waitForURL(connector)
  await inConnect({ [PERIOD]: '2000', 'db.password': 'planted-three' })

  // Today's secret does not follow to another host.
  await page.goto(`${connector}/history?from=${first}&to=${third}`)
  await rollBackTo(first)
  await expect(dialog).toContainText('Enter this secret again, since db.host has changed.')
  await dialog.getByLabel('Use the secrets of that revision').check()
  await expect(dialog.getByRole('row', { name: /password/ })).toContainText('changed')
  await press(page, 'Roll back')
  await page.waitForURL(connector)
  await inConnect({ 'db.host': '127.0.0.2', 'db.password': 'planted-one' })

  await engineer.request('PUT', `${engineer.path(name)}/auto-restart`, { body: { enabled: false } })
  await page.reload()
  await expect(page.getByRole('status', { name: 'Live updates' })).toContainText('Live')
  await press(page, 'Delete')
  await dialog.getByRole('textbox').first().fill(name)
  await press(page, 'Delete connector')
  await page.getByRole('link', { name: 'See its history' }).click()
  await expect(events.first()).toContainText('Deleted')
  await page.goto(`${patchbay.url}/audit/deleted?q=${name}`)
  await press(page, 'Restore')
  await expect(dialog).toContainText('keeps offsets by name')
  await expect(dialog).toContainText('payments.history')
  await press(page, 'Restore connector')
  await page.waitForURL(connector)
  await inConnect({ 'db.password': 'planted-one' })
  expect((await engineer.get(name)).body).toMatchObject({
    team: 'payments',
    state: 'stopped',
    autoRestart: { enabled: false },
  })

  await page.goto(`${patchbay.url}/audit?q=${name}`)
  await expect(events).toHaveCount(9)
  await press(page, 'Action')
  await page.getByRole('menuitemradio', { name: 'Edited' }).click()
  await expect(events).toHaveCount(3)
  const exported = async (format: string) =>
    (await engineer.request('GET', (await page.getByRole('link', { name: format }).getAttribute('href'))!)).text
  const [csv, json] = [await exported('CSV'), await exported('JSON')]
  expect(csv.trim().split('\r\n')).toHaveLength(4)
  expect(csv).toContain(`"'=<b>Moved</b>"`)
  expect(JSON.parse(json)[1].changes).toContainEqual({ key: 'db.password', before: '[hidden]', after: '[hidden]' })
  expect(csv + json + (await page.content())).not.toMatch(/planted|patchbay:sealed/)
  await field(page, 'To').fill('2001-01-01')
  await expect(page.getByText('No event matches')).toBeVisible()
})

test('a restore keeps a pause that was made in Connect, and a mark whose key is gone', async ({
  patchbay,
  connect,
}) => {
  const [admin, name] = [patchbay.api('admin'), unique('restored')]
  const plain = timerConfig(`payments.${name}`)
  const shown = async () => (await admin.get(name)).body
  await admin.put(name, { config: { ...plain, 'door.word': 'planted' }, markedSecret: ['door.word'], team: 'payments' })
  await admin.put(name, { config: plain })
  await expect.poll(shown).toMatchObject({ sync: 'synced', health: 'running' })
  await connect.pause(name)
  await expect.poll(shown).toMatchObject({ health: 'paused' })
  await admin.delete(name)
  await expect.poll(shown).toMatchObject({ status: 404 })
  const restored = await admin.request('POST', `/api/v1/clusters/dev/deleted/${name}/restore`, { body: {} })
  expect(restored.body).toMatchObject({ state: 'paused', markedSecret: ['door.word'] })
  await expect.poll(() => connect.state(name)).toBe('PAUSED')
  await admin.delete(name)
})

test("an engineer rolls back only to their team's revisions, and not to an unverified one's secrets", async ({
  patchbay,
  kcat,
}) => {
  const [engineer, admin] = [patchbay.api('engineer'), patchbay.api('admin')]
  const name = unique('rollback')
  const rollBack = (body: object, headers = {}) =>
    engineer.request('POST', `${engineer.path(name)}/rollback`, { body, headers })
  const history = async (query = '') => (await engineer.request('GET', `/api/v1/history?name=${name}${query}`)).body
  const theirs = (await admin.put(name, { config: config('1000', 'one'), team: 'growth', state: 'stopped' })).body
  const ours = (await admin.put(name, { config: config('2000', 'two'), team: 'payments' })).body
  await expect.poll(async () => (await admin.get(name)).body.sync).toBe('synced')
  await kcat.produce(patchbay.topics.registry, name, JSON.stringify(config('3000', 'three')))
  await expect.poll(async () => (await history()).items[0]).toMatchObject({ unverified: true, actor: null })
  const outside = (await history()).items[0]
  await engineer.put(name, { config: config('4000', 'four') })

  expect((await rollBack({ revision: theirs.revision })).status).toBe(403)
  expect((await rollBack({ revision: 'nonesuch' })).status).toBe(404)
  expect((await rollBack({ revision: outside.revision, secrets: 'revision' })).body.detail).toContain('unverified')
  expect((await rollBack({ revision: ours.revision, entered: { 'db.host': '127.0.0.3' } })).status).toBe(422)
  expect((await rollBack({ revision: ours.revision }, { 'if-match': ours.revision })).status).toBe(412)
  expect((await rollBack({ revision: ours.revision })).body).toMatchObject({
    config: { [PERIOD]: '2000' },
    team: 'payments',
    state: 'stopped',
  })

  const newest = await history('&limit=3')
  const older = await history(`&limit=3&cursor=${newest.next}`)
  expect([...newest.items, ...older.items].map(({ action }) => action)).toEqual([
    'rollback',
    'edit',
    'outside-write',
    'edit',
    'create',
  ])
  expect(older.next).toBeNull()
})
