import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { onPage } from '@/e2e/support/pages'
import { eventsOf, failing, PERIOD, run, save, shows, through, ticks } from '@/e2e/worker/observe'

test('drift is repaired, restored and accepted, and a failed task mends itself across a worker restart', async ({
  deploy,
  connect,
  connectProxy,
  page,
  context,
  kcat,
  stack,
}) => {
  const patchbay = await deploy({
    settings(s) {
      through(connectProxy, { autoRestart: { firstSeconds: 2, longestSeconds: 4, resetSeconds: 4 } })(s)
      s.clusters.prod = { url: stack.connect, drift: 'report' }
    },
  })
  const [admin, prod] = [patchbay.api('admin'), patchbay.api('admin', { cluster: 'prod' })]
  const [sink, manual, repaired, reported, idle] = ['sink', 'manual', 'repaired', 'reported', 'idle'].map(unique)
  const folder = join(patchbay.dir, 'missing')
  const address = (name: string, cluster = 'dev') => `${patchbay.url}/clusters/${cluster}/connectors/${name}`
  const restartsOf = (name: string) => connectProxy.writes().filter(({ path }) => path.includes(`/${name}/restart`))
  const period = (before: string, after: string) => [{ key: PERIOD, before, after }]
  const ui = onPage(page)
  const restarts = page.getByRole('region', { name: 'Automatic restart' })

  const fileSink = 'org.apache.kafka.connect.file.FileStreamSinkConnector'
  const [brokers] = stack.brokers
  await Promise.all([
    patchbay.signIn(page, 'admin'),
    save(admin, sink, {
      config: { 'connector.class': fileSink, topics: `payments.${sink}`, file: join(folder, 'out') },
    }),
    save(admin, idle, {
      config: {
        'connector.class': 'org.apache.kafka.connect.mirror.MirrorSourceConnector',
        'source.cluster.alias': idle,
        'target.cluster.alias': 'target',
        'source.cluster.bootstrap.servers': brokers,
        'target.cluster.bootstrap.servers': brokers,
        topics: `payments.${idle}`,
        'heartbeats.replication.enabled': 'false',
        'emit.offset-syncs.enabled': 'false',
      },
    }),
    run(admin, repaired),
    run(prod, reported, { 'audit.password': 'first-secret' }),
    run(admin, manual),
  ])

  async function fails() {
    await page.goto(address(sink))
    await expect(ui.health).toContainText('Failed')
    const tasks = page.getByRole('region', { name: 'Tasks' })
    await expect(tasks).toContainText('NoSuchFileException')
    await expect(tasks).toContainText('A file or folder is missing')
    await expect(restarts).toContainText(/Restarted \d+ times.*Next try/)
  }

  async function isSwitchedOff() {
    const tab = await context.newPage()
    await tab.goto(address(manual))
    await expect(onPage(tab).stream).toBeAttached()
    await expect(async () => {
      await tab.getByRole('switch', { name: 'Restart automatically' }).uncheck({ timeout: 2000 })
      await expect(tab.getByText('A failure waits for a person')).toBeVisible({ timeout: 2000 })
    }).toPass()
    await shows(admin, manual, { autoRestart: { enabled: false } })
    await tab.close()
    await save(admin, manual, { config: ticks(manual, { [PERIOD]: '2000' }) })
    await shows(admin, manual, { sync: 'synced', autoRestart: { enabled: false } })
    await kcat.produce(patchbay.topics.registry, manual, failing(manual))
    await shows(admin, manual, { health: 'failed', autoRestart: { enabled: false, nextAt: null } })
    expect(await eventsOf(admin, manual, 'auto-restart-off')).toHaveLength(1)
  }

  async function isRepaired() {
    await connect.put(repaired, ticks(repaired, { [PERIOD]: '9000' }))
    await expect.poll(() => eventsOf(admin, repaired, 'repair')).toMatchObject([{ changes: period('9000', '1000') }])
    expect(await connect.config(repaired)).toMatchObject({ [PERIOD]: '1000' })
    expect(await eventsOf(admin, repaired, 'drift')).toMatchObject([{ changes: period('1000', '9000') }])
    await connect.pause(repaired)
    await shows(admin, repaired, { sync: 'drifted', driftKind: 'state' })
  }

  async function isReported() {
    const tab = await context.newPage()
    const { button, sync } = onPage(tab)
    await tab.goto(address(reported, 'prod'))
    await connect.put(reported, ticks(reported, { [PERIOD]: '9000', 'audit.password': 'first-secret' }))
    await expect(tab.getByRole('region', { name: 'Differences' })).toContainText('9000')
    await button('Restore').click()
    await expect(sync).toContainText('Synced')
    expect(await connect.config(reported)).toMatchObject({ [PERIOD]: '1000' })

    await connect.put(reported, ticks(reported, { [PERIOD]: '7000', 'audit.password': 'second-secret' }))
    await expect(tab.getByRole('region', { name: 'Differences' })).toContainText('7000')
    await button('Accept').click()
    await shows(prod, reported, { sync: 'synced', config: { [PERIOD]: '7000', 'audit.password': '[hidden]' } })
    expect(await connect.config(reported)).toMatchObject({ [PERIOD]: '7000', 'audit.password': 'second-secret' })
    await tab.close()

    await connect.delete(reported)
    await shows(prod, reported, { driftKind: 'deleted' })
  }

  await Promise.all([fails, isSwitchedOff, isRepaired, isReported].map((part) => test.step(part.name, part)))

  await test.step('the count and the recorded drifts survive a restart', async () => {
    const { count } = (await admin.get(sink)).body.autoRestart
    await patchbay.stop()
    await patchbay.start()
    await expect.poll(async () => (await admin.get(sink)).body.autoRestart.count).toBeGreaterThan(count)
    const [latest, ...earlier] = await eventsOf(admin, sink, 'auto-restart')
    expect(earlier.map(({ comment }) => comment)).not.toContain(latest.comment)
    expect((await eventsOf(admin, repaired, 'drift')).map(({ comment }) => comment.split(' ')[0])).toEqual([
      'Paused',
      'Changed',
    ])
    expect(await eventsOf(prod, reported, 'drift')).toMatchObject([
      { comment: 'Deleted directly in Kafka Connect.' },
      { changes: [{ key: 'audit.password', before: '[hidden]', after: '[hidden]' }, ...period('1000', '7000')] },
      { changes: period('1000', '9000') },
    ])
  })

  await test.step('the task recovers, and the count starts afresh', async () => {
    await mkdir(folder)
    await prod.request('POST', `${prod.path(reported)}/drift/restore`, { body: {} })
    await admin.request('POST', `${admin.path(repaired)}/drift/accept`, { body: {} })
    await page.reload()
    await expect(ui.health).toContainText('Running')
    await expect(restarts).toContainText('Whatever fails is restarted')
    await shows(prod, reported, { sync: 'synced', health: 'running' })
    await shows(admin, repaired, { sync: 'synced', state: 'paused' })
    expect(restartsOf(manual)).toEqual([])
    const stored = await Promise.all(
      [patchbay.registry('prod'), patchbay.topics.history].map((topic) => kcat.read(topic)),
    )
    expect(JSON.stringify(stored)).not.toMatch(/(first|second)-secret/)
  })

  await test.step('a MirrorMaker with no tasks needs attention', async () => {
    await shows(admin, idle, {
      health: 'running',
      warning: 'No tasks',
      message: expect.stringContaining('MirrorMaker'),
    })
    await page.goto(`${patchbay.url}/registry?attention=true&cluster=dev&q=${idle}`)
    await expect(ui.row(idle)).toContainText('No tasks')
  })
})

test('every page says when the heartbeat has stopped', async ({ deploy, kcat, page }) => {
  const patchbay = await deploy({ start: false })
  await patchbay.start({ only: 'web' })
  await patchbay.signIn(page, 'admin')
  const { banner } = onPage(page)
  // Stands in for a worker, whose last heartbeat would take 20 s to grow old.
  const beat = (at: number) => {
    const heartbeat = { at, lastSeen: at, worker: 'gone', connect: 'ok', reason: null }
    const value = JSON.stringify({ format: 1, ...heartbeat, version: null, kafkaClusterId: null })
    return kcat.produce(patchbay.topics.status, 'worker/dev', value)
  }

  await beat(Date.now())
  await expect(banner).toBeHidden()
  await beat(Date.now() - 60_000)
  await expect(banner).toContainText(/No worker is reconciling dev.*Last seen/)
  for (const path of ['/catalog', '/import', '/requests', '/audit', '/clusters/dev/connectors/missing']) {
    await page.goto(patchbay.url + path)
    await expect(banner).toContainText('No worker is reconciling dev')
  }

  await test.step('and takes it back, even if the first read of the good news is lost', async () => {
    let lost = 0
    await page.route('**/api/v1/clusters', async (route) => {
      const response = await route.fetch()
      const good = (await response.json()).items[0].condition === 'ok'
      await (good && lost++ === 0 ? route.fulfill({ status: 502 }) : route.fulfill({ response }))
    })
    await beat(Date.now() + 60_000)
    await expect(banner).toBeHidden()
    await expect.poll(() => lost).toBeGreaterThan(1)
    await page.unrouteAll({ behavior: 'ignoreErrors' })
  })
})
