import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import type { Api } from '@/e2e/support/api'
import type { Connect } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import type { FaultProxy } from '@/e2e/support/fault-proxy'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import { onPage } from '@/e2e/support/pages'
import { eventsOf, failing, PERIOD, run, save, shows, through, ticks } from '@/e2e/worker/observe'

const [sink, manual, repaired, reported, idle] = ['sink', 'manual', 'repaired', 'reported', 'idle'].map(unique)

const group = serialGroup()
let patchbay: Deployment, connect: Connect, connectProxy: FaultProxy, page: Page, ui: ReturnType<typeof onPage>
/** An admin on `dev`, which repairs drift, and on `prod`, which reports it. */
let admin: Api, prod: Api
/** The sink fails for as long as this folder is missing. */
let folder: string

const address = (name: string, cluster = 'dev') => `${patchbay.url}/clusters/${cluster}/connectors/${name}`
const restartsOf = (name: string) => connectProxy.writes().filter(({ path }) => path.includes(`/${name}/restart`))
const period = (before: string, after: string) => [{ key: PERIOD, before, after }]
const region = (name: string) => page.getByRole('region', { name })

test.beforeAll(async ({ stack, browser }) => {
  connect = group.connect()
  connectProxy = await group.connectProxy()
  patchbay = await group.deploy({
    settings(s) {
      through(connectProxy, { autoRestart: { firstSeconds: 2, longestSeconds: 4, resetSeconds: 4 } })(s)
      s.clusters.prod = { url: stack.connect, drift: 'report' }
    },
  })
  admin = patchbay.api('admin')
  prod = patchbay.api('admin', { cluster: 'prod' })
  folder = join(patchbay.dir, 'missing')
  page = await group.newPage(browser)
  ui = onPage(page)

  const fileSink = 'org.apache.kafka.connect.file.FileStreamSinkConnector'
  const [brokers] = stack.brokers
  await Promise.all([
    patchbay.startSession(page, 'admin'),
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
})

test('automatic restarts stay switched off through an edit and a failure', async ({ kcat }) => {
  await page.goto(address(manual))
  await expect(ui.stream).toBeAttached()
  await expect(async () => {
    await page.getByRole('switch', { name: 'Restart automatically' }).uncheck({ timeout: 2000 })
    await expect(page.getByText('A failure waits for a person')).toBeVisible({ timeout: 2000 })
  }).toPass()
  await shows(admin, manual, { autoRestart: { enabled: false } })
  await save(admin, manual, { config: ticks(manual, { [PERIOD]: '2000' }) })
  await shows(admin, manual, { sync: 'synced', autoRestart: { enabled: false } })
  await kcat.produce(patchbay.topics.registry, manual, failing(manual))
  await shows(admin, manual, { health: 'failed', autoRestart: { enabled: false, nextAt: null } })
  expect(await eventsOf(admin, manual, 'auto-restart-off')).toHaveLength(1)
})

test('a config that was changed in Connect is repaired, and both changes are recorded', async () => {
  await connect.put(repaired, ticks(repaired, { [PERIOD]: '9000' }))
  await expect.poll(() => eventsOf(admin, repaired, 'repair')).toMatchObject([{ changes: period('9000', '1000') }])
  expect(await connect.config(repaired)).toMatchObject({ [PERIOD]: '1000' })
  expect(await eventsOf(admin, repaired, 'drift')).toMatchObject([{ changes: period('1000', '9000') }])
})

test('a pause in Connect shows as drift', async () => {
  await connect.pause(repaired)
  await shows(admin, repaired, { sync: 'drifted', driftKind: 'state' })
})

test('a reported drift is restored from its page', async () => {
  await page.goto(address(reported, 'prod'))
  await connect.put(reported, ticks(reported, { [PERIOD]: '9000', 'audit.password': 'first-secret' }))
  await expect(region('Differences')).toContainText('9000')
  await ui.button('Restore').click()
  await expect(ui.sync).toContainText('Synced')
  expect(await connect.config(reported)).toMatchObject({ [PERIOD]: '1000' })
})

test('a reported drift is accepted from its page, with its new secret', async () => {
  await connect.put(reported, ticks(reported, { [PERIOD]: '7000', 'audit.password': 'second-secret' }))
  await expect(region('Differences')).toContainText('7000')
  await ui.button('Accept').click()
  await shows(prod, reported, { sync: 'synced', config: { [PERIOD]: '7000', 'audit.password': '[hidden]' } })
  expect(await connect.config(reported)).toMatchObject({ [PERIOD]: '7000', 'audit.password': 'second-secret' })
})

test('a deletion in Connect is reported', async () => {
  await connect.delete(reported)
  await shows(prod, reported, { driftKind: 'deleted' })
})

test('a failed task’s page shows its cause, and the restarts so far', async () => {
  await page.goto(address(sink))
  await expect(ui.health).toContainText('Failed')
  const tasks = region('Tasks')
  await expect(tasks).toContainText('NoSuchFileException')
  await expect(tasks).toContainText('A file or folder is missing')
  await expect(region('Automatic restart')).toContainText(/Restarted \d+ times.*Next try/)
})

test('the count of restarts goes on after a restart of the worker', async () => {
  const { count } = (await admin.get(sink)).body.autoRestart
  await patchbay.stop()
  await patchbay.start()
  await expect.poll(async () => (await admin.get(sink)).body.autoRestart.count).toBeGreaterThan(count)
  const [latest, ...earlier] = await eventsOf(admin, sink, 'auto-restart')
  expect(earlier.map(({ comment }) => comment)).not.toContain(latest.comment)
})

test('each drift is recorded once, in spite of the restart', async () => {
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

test('a task recovers once its cause is gone, and the count starts afresh', async () => {
  await mkdir(folder)
  await page.reload()
  await expect(ui.health).toContainText('Running')
  await expect(region('Automatic restart')).toContainText('Whatever fails is restarted')
})

test('the API restores a deleted connector, and accepts a pause', async () => {
  await prod.request('POST', `${prod.path(reported)}/drift/restore`, { body: {} })
  await admin.request('POST', `${admin.path(repaired)}/drift/accept`, { body: {} })
  await shows(prod, reported, { sync: 'synced', health: 'running' })
  await shows(admin, repaired, { sync: 'synced', state: 'paused' })
})

test('a connector whose automatic restarts are off was never restarted', () => {
  expect(restartsOf(manual)).toEqual([])
})

test('no drifted secret was stored in clear', async ({ kcat }) => {
  const stored = await Promise.all(
    [patchbay.registry('prod'), patchbay.topics.history].map((topic) => kcat.read(topic)),
  )
  expect(JSON.stringify(stored)).not.toMatch(/(first|second)-secret/)
})

test('a MirrorMaker with no tasks needs attention', async () => {
  await shows(admin, idle, {
    health: 'running',
    warning: 'No tasks',
    message: expect.stringContaining('MirrorMaker'),
  })
  await page.goto(`${patchbay.url}/registry?attention=true&cluster=dev&q=${idle}`)
  await expect(ui.row(idle)).toContainText('No tasks')
})
