import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import { isGone, PERIOD, save, shows, ticks } from '@/e2e/worker/observe'

const [running, stopped, outside, doomed] = ['running', 'stopped', 'outside', 'doomed'].map(unique)
const [secret, outsideSecret] = [unique('hunter2'), unique('swordfish')]
const outsideConfig = ticks(outside, { [PERIOD]: '2000', 'audit.password': outsideSecret })

const group = serialGroup()
let source: Deployment, target: Deployment, file: string, outsideRevision: string

test.beforeAll(
  'four connectors: one written from outside while paused, and one whose deletion waits',
  async ({ kcat }) => {
    source = await group.deploy({ start: false })
    const [, worker] = await Promise.all([source.start({ only: 'web' }), source.start({ only: 'worker' })])
    target = await group.deploy({ start: false, settings: (s) => (s.keys = [source.key]) })
    file = join(source.dir, 'patchbay.backup')
    const admin = source.api('admin')
    await Promise.all([
      save(admin, running, { config: ticks(running, { 'audit.password': secret }), team: 'payments' }),
      save(admin, stopped, { config: ticks(stopped), state: 'stopped' }),
      save(admin, outside, { config: ticks(outside), team: 'payments', state: 'paused' }),
      save(admin, doomed, { config: ticks(doomed) }),
    ])
    for (const name of [running, stopped, outside, doomed]) await shows(admin, name, { sync: 'synced' })
    await kcat.produce(source.topics.registry, outside, outsideConfig, { headers: { origin: 'a script' } })
    await shows(admin, outside, { sync: 'synced', changedBy: null })
    outsideRevision = (await admin.get(outside)).body.revision
    await worker.stop()
    expect((await admin.delete(doomed)).status).toBe(204)
  },
)

test('a backup is a private file, and holds no literal secret', async () => {
  const made = await source.cli('backup', file)
  expect(made, made.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('registry 4, claims 4') })
  expect(made.stderr).not.toContain('lack the key')
  expect((await stat(file)).mode & 0o777).toBe(0o600)
  const bytes = await readFile(file)
  expect(gunzipSync(bytes).toString()).toContain(running)
  expect(gunzipSync(bytes).toString()).not.toMatch(new RegExp(`${secret}|${outsideSecret}`))
})

test('a backup replaces no file unasked', async () => {
  const bytes = await readFile(file)
  expect(await source.cli('backup', file)).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') })
  expect(await readFile(file)).toEqual(bytes)
  expect((await readdir(source.dir)).filter((name) => name.includes('backup'))).toEqual(['patchbay.backup'])
})

test('a restore lists what a worker will do, and asks first', async ({ connect }) => {
  await source.stop()
  await connect.removeAll([running, outside])
  await connect.resume(stopped)
  await expect.poll(() => connect.state(stopped)).toBe('RUNNING')

  const { code, stdout, stderr } = await target.cli('restore', file)
  expect([code, stderr]).toEqual([1, expect.stringContaining('Pass --yes')])
  const listed = [...stdout.matchAll(/dev\/(\S+) +(.*)/g)].map(([, name, action]) => [name, action])
  expect(Object.fromEntries(listed)).toEqual({
    [running]: 'create running',
    [stopped]: 'claim, and stop',
    [outside]: 'create paused',
    [doomed]: 'delete',
  })
})

test('a damaged file, a missing key and a target in use are refused before any write', async ({ kcat, topics }) => {
  const cut = join(source.dir, 'cut')
  await writeFile(cut, (await readFile(file)).subarray(0, -40))
  const keyless = await group.deploy({ start: false, settings: (s) => (s.kafka.topicPrefix = target.topicPrefix) })
  const misled = await group.deploy({ start: false, settings: (s) => (s.kafka.topicPrefix = source.topicPrefix) })
  const before = await kcat.read(source.topics.control)
  expect(
    await Promise.all([
      target.cli('restore', cut, '--yes'),
      keyless.cli('restore', file),
      source.cli('restore', file, '--yes'),
      misled.cli('backup', join(misled.dir, 'other')),
    ]),
  ).toMatchObject([
    { code: 1, stderr: expect.stringContaining('is damaged') },
    { code: 1, stderr: expect.stringContaining('keys do not open') },
    { code: 1, stderr: expect.stringMatching(`not empty: .*${source.topics.registry}`) },
    { code: 0, stderr: expect.stringContaining('The settings lack the key') },
  ])
  expect((await topics.list()).filter((topic) => topic.startsWith(`${target.topicPrefix}.`))).toEqual([])
  expect(await kcat.read(source.topics.control)).toEqual(before)
})

test('under a running worker, a restore that breaks off deletes nothing, and goes on', async ({ kcat, topics }) => {
  await topics.create(target.topics.registry, { 'cleanup.policy': 'compact', 'max.message.bytes': '100' })
  await target.start()
  // Its worker would put back what the other deployments' clean-ups delete.
  group.defer(target.stop)
  expect(await target.cli('restore', file, '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Run the same command again'),
  })
  await shows(target.api('admin'), doomed, { sync: 'orphaned', health: 'running' })
  const claim = JSON.parse((await kcat.last(target.topics.status, `claim/dev/${running}`))!.value!)
  expect(claim).toMatchObject({ phase: 'intent', kafkaClusterId: null, team: 'payments' })

  await topics.setOverrides(target.topics.registry, { 'cleanup.policy': 'compact' })
  const restored = await target.cli('restore', file, '--yes')
  expect(restored, restored.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining(`dev/${doomed}`) })
})

test('after a restore, Connect has every connector in its declared state', async ({ connect }) => {
  const admin = target.api('admin')
  await shows(admin, running, { sync: 'synced', health: 'running', team: 'payments' })
  await shows(admin, stopped, { sync: 'synced', health: 'stopped' })
  await shows(admin, outside, { sync: 'synced', health: 'paused', team: 'payments', changedBy: null })
  await isGone(admin, doomed)
  expect(await connect.has(doomed)).toBe(false)
  expect(await connect.config(running)).toMatchObject({ 'audit.password': secret })
  expect(await connect.config(outside)).toEqual({ ...outsideConfig, name: outside })
})

test('the restored records are the same, but for a literal secret, which is sealed', async ({ kcat }) => {
  const admin = target.api('admin')
  const dump = async (topic: string) =>
    (await kcat.run(['-C', '-t', topic, '-o', 'beginning', '-e', '-q', '-f', '%k %T %h %s\n'])).trim().split('\n')
  const latest = (lines: string[]) => Object.fromEntries(lines.map((line) => [line.split(' ')[0], line]))
  const [registry, newRegistry, history, newHistory] = await Promise.all(
    [source.topics.registry, target.topics.registry, source.topics.history, target.topics.history].map(dump),
  )
  expect(latest(newRegistry!)).toEqual({
    ...latest(registry!),
    [outside]: expect.stringContaining('origin=a script'),
  })
  for (const topic of Object.values(target.topics))
    expect((await dump(topic)).join()).not.toMatch(new RegExp(`${secret}|${outsideSecret}`))
  expect((await admin.get(outside)).body).toMatchObject({
    revision: outsideRevision,
    config: { [PERIOD]: '2000', 'audit.password': '[hidden]' },
  })
  expect(newHistory!.slice(0, history!.length)).toEqual(history)
  expect(newHistory!.filter((line) => line === history![0])).toHaveLength(1)
})

test('a finished restore is not run again', async () => {
  expect(await target.cli('restore', file)).toMatchObject({ code: 1, stderr: expect.stringContaining('not empty') })
})

test('a backup made among saves has each record with its event, and no event beyond', async () => {
  const admin = target.api('admin')
  let [saves, busy] = [0, true]
  const saving = (async () => {
    while (busy) await save(admin, stopped, { config: ticks(stopped, { [PERIOD]: `${2000 + saves++}` }) })
  })()
  await expect.poll(() => saves, { intervals: [20] }).toBeGreaterThan(1)
  const made = await target.cli('backup', file, '--yes').finally(() => (busy = false))
  await saving
  expect(made.code, made.stderr).toBe(0)
  const lines = gunzipSync(await readFile(file))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const last = (key: string) => JSON.parse(lines.findLast((line) => line.key === key).content.value)
  expect(Number(last(stopped)[PERIOD])).toBeGreaterThanOrEqual(2000)
  expect(last(`dev/${stopped}`).after.config).toEqual(last(stopped))
})
