import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { PERIOD, save, shows, ticks } from './observe'

const WAITING = { sync: 'pending', changedBy: null, message: expect.stringContaining('waits for an admin') }

test('a record that is copied, stripped of its signature or produced again waits for an admin', async ({
  deploy,
  connect,
  kcat,
}) => {
  const patchbay = await deploy({
    settings(s) {
      s.clusters.dev.review = true
      s.clusters.qa = { url: s.clusters.dev.url }
    },
    start: false,
  })
  const [web] = await Promise.all([
    patchbay.start({ only: 'web' }),
    patchbay.start({ only: 'worker', settings: (s) => delete s.clusters.qa }),
  ])
  const { registry, control } = patchbay.topics
  const admin = patchbay.api('admin')
  const [copied, replayed] = [unique('copied'), unique('replayed')]

  await test.step('from another cluster', async () => {
    await save(patchbay.api('engineer', { cluster: 'qa' }), copied, { config: ticks(copied) })
    const { value, headers } = (await kcat.last(patchbay.registry('qa'), copied))!
    await kcat.produce(registry, copied, value, { headers })
    await shows(admin, copied, { ...WAITING, team: null })
    expect(await connect.has(copied)).toBe(false)
  })

  await test.step('an earlier revision of the same connector', async () => {
    await save(admin, replayed, { config: ticks(replayed), team: 'payments' })
    const { value, headers } = (await kcat.last(registry, replayed))!
    await save(admin, replayed, { config: ticks(replayed, { [PERIOD]: '2000' }) })
    await shows(admin, replayed, { sync: 'synced', config: { [PERIOD]: '2000' } })
    await kcat.produce(registry, replayed, value, { headers })
    await shows(admin, replayed, WAITING)
    const events = async () => (await admin.request('GET', `/api/v1/history?name=${replayed}`)).body.items
    await expect.poll(async () => (await events())[0]).toMatchObject({ action: 'outside-write', actor: null })
    expect(await connect.config(replayed)).toMatchObject({ [PERIOD]: '2000' })
  })

  await test.step('without a signature, even after the mark is removed and a process starts', async () => {
    const { value, headers } = (await kcat.last(registry, copied))!
    const { signature, ...unsigned } = JSON.parse(headers.patchbay!)
    await kcat.produce(registry, copied, value, { headers: { patchbay: JSON.stringify(unsigned) } })
    await kcat.tombstone(control, 'signed/dev')
    await web.stop()
    await patchbay.start({ only: 'web' })
    await shows(admin, copied, WAITING)
    expect(await connect.has(copied)).toBe(false)
  })
})

const FIXTURE_KEY = 'cGF0Y2hiYXktZm9ybWF0LTEtZml4dHVyZS1rZXktMDA='
const fixture = (topic: string) =>
  readFileSync(new URL(`../../lib/adapters/records/fixtures/format-1/${topic}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

// No worker runs, since the fixture's names are not this test's own in Connect.
test('records of format 1 stay trusted through an upgrade, a backup, a restore and a key rotation', async ({
  deploy,
  kcat,
  topics,
}) => {
  const withKeys = (keys: string[]) => (s) => {
    s.keys = keys
    s.clusters.dev.review = true
  }
  const [old, restored] = await Promise.all(
    [0, 1].map(() => deploy({ start: false, settings: withKeys([FIXTURE_KEY]) })),
  )
  const records = fixture('dev.connectors')
  for (const [role, topic] of Object.entries(old.topics))
    await topics.create(topic, role === 'history' ? {} : { 'cleanup.policy': 'compact' })
  for (const { key, value, headers } of records) await kcat.produce(old.topics.registry, key, value, { headers })

  const last = new Map(records.map((record) => [record.key, record]))
  const expected = [...last.values()].flatMap(({ key, value, headers }) => {
    if (!value || !headers.patchbay) return []
    const { revision, team, state, author } = JSON.parse(headers.patchbay)
    return { name: key, revision, team, state, changedBy: author }
  })
  async function expectTrusted(patchbay) {
    const admin = patchbay.api('admin')
    expect(await Promise.all(expected.map(async ({ name }) => (await admin.get(name)).body))).toMatchObject(expected)
    expect((await admin.get('scripted')).body).toMatchObject({ changedBy: null })
  }
  expect(expected.length).toBeGreaterThan(4)

  const file = join(old.dir, 'before-the-upgrade.backup')
  const made = await old.cli('backup', file)
  expect(made.code, made.stderr).toBe(0)
  await Promise.all([old.start({ only: 'web' }), old.start({ only: 'web' })])
  await expectTrusted(old)
  const ours = [...last.values()].filter(({ headers }) => headers.patchbay)
  expect(await kcat.read(old.topics.registry)).toHaveLength(records.length + ours.length)
  await old.stop()

  const done = await restored.cli('restore', file, '--yes')
  expect(done.code, done.stderr).toBe(0)
  const newKey = randomBytes(32).toString('base64')
  const rotating = await restored.start({ only: 'web', settings: withKeys([newKey, FIXTURE_KEY]) })
  await expectTrusted(restored)
  const resealed = await restored.api('admin').request('POST', '/api/v1/secrets/reseal')
  expect(resealed.body).toMatchObject({ resealed: ours.length + 1, skipped: [] })
  await rotating.stop()
  await restored.start({ only: 'web', settings: withKeys([newKey]) })
  await expectTrusted(restored)
})
