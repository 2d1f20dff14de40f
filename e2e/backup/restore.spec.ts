import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { isGone, PERIOD, save, shows, ticks } from '@/e2e/worker/observe'

test('a backup brings every connector back in its declared state, and a bad file or target is refused', async ({
  deploy,
  connect,
  kcat,
  topics,
}) => {
  const source = await deploy({ start: false })
  const [, worker] = await Promise.all([source.start({ only: 'web' }), source.start({ only: 'worker' })])
  const target = await deploy({ start: false, settings: (s) => (s.keys = [source.key]) })
  const [running, stopped, outside, doomed] = [
    unique('running'),
    unique('stopped'),
    unique('outside'),
    unique('doomed'),
  ]
  const [secret, outsideSecret] = [unique('hunter2'), unique('swordfish')]
  const outsideConfig = ticks(outside, { [PERIOD]: '2000', 'audit.password': outsideSecret })
  let outsideRevision: string
  const file = join(source.dir, 'patchbay.backup')
  const targetTopics = async () => (await topics.list()).filter((topic) => topic.startsWith(`${target.topicPrefix}.`))

  await test.step('four connectors: one written from outside while paused, and one whose deletion waits', async () => {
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
  })

  await test.step('the file is private, holds no literal secret, and is not replaced unasked', async () => {
    const made = await source.cli('backup', file)
    expect(made, made.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('registry 4, claims 4') })
    expect(made.stderr).not.toContain('lack the key')
    expect((await stat(file)).mode & 0o777).toBe(0o600)
    const bytes = await readFile(file)
    expect(gunzipSync(bytes).toString()).toContain(running)
    expect(gunzipSync(bytes).toString()).not.toMatch(new RegExp(`${secret}|${outsideSecret}`))
    expect(await source.cli('backup', file)).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') })
    expect(await readFile(file)).toEqual(bytes)
    expect((await readdir(source.dir)).filter((name) => name.includes('backup'))).toEqual(['patchbay.backup'])
    await source.stop()
    await connect.removeAll([running, outside])
    await connect.resume(stopped)
    await expect.poll(() => connect.state(stopped)).toBe('RUNNING')
  })

  await test.step('a restore lists what a worker will do, and asks first', async () => {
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

  await test.step('a damaged file, a missing key and a target in use are refused before any write', async () => {
    const cut = join(source.dir, 'cut')
    await writeFile(cut, (await readFile(file)).subarray(0, -40))
    const keyless = await deploy({ start: false, settings: (s) => (s.kafka.topicPrefix = target.topicPrefix) })
    const misled = await deploy({ start: false, settings: (s) => (s.kafka.topicPrefix = source.topicPrefix) })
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
    expect(await targetTopics()).toEqual([])
    expect(await kcat.read(source.topics.control)).toEqual(before)
  })

  const admin = target.api('admin')
  await test.step('under a running worker, a restore that breaks off deletes nothing, and goes on', async () => {
    await topics.create(target.topics.registry, { 'cleanup.policy': 'compact', 'max.message.bytes': '100' })
    await target.start()
    expect(await target.cli('restore', file, '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Run the same command again'),
    })
    await shows(admin, doomed, { sync: 'orphaned', health: 'running' })
    const claim = JSON.parse((await kcat.last(target.topics.status, `claim/dev/${running}`))!.value!)
    expect(claim).toMatchObject({ phase: 'intent', kafkaClusterId: null, team: 'payments' })

    await topics.setOverrides(target.topics.registry, { 'cleanup.policy': 'compact' })
    const restored = await target.cli('restore', file, '--yes')
    expect(restored, restored.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining(`dev/${doomed}`) })
  })

  await test.step('Connect has what was declared, and the records are the same but for a literal secret', async () => {
    await shows(admin, running, { sync: 'synced', health: 'running', team: 'payments' })
    await shows(admin, stopped, { sync: 'synced', health: 'stopped' })
    await shows(admin, outside, { sync: 'synced', health: 'paused', team: 'payments', changedBy: null })
    await isGone(admin, doomed)
    expect(await connect.has(doomed)).toBe(false)
    expect(await connect.config(running)).toMatchObject({ 'audit.password': secret })
    expect(await connect.config(outside)).toEqual({ ...outsideConfig, name: outside })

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
    expect(await target.cli('restore', file)).toMatchObject({ code: 1, stderr: expect.stringContaining('not empty') })
  })

  await test.step('a backup made among saves has each record with its event, and no event beyond', async () => {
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
  // Its worker would put back what the source's clean-up deletes.
  await target.stop()
})
