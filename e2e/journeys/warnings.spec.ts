import { once } from 'node:events'
import { appendFile, writeFile } from 'node:fs/promises'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import type { Api } from '@/e2e/support/api'
import type { Deployment } from '@/e2e/support/deployment'
import type { FaultProxy } from '@/e2e/support/fault-proxy'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import { eventsOf, save, shows, through, writes } from '@/e2e/worker/observe'
import type { Receiver } from '@/lib/entry/demo/receiver'

const STRINGS = 'org.apache.kafka.connect.storage.StringConverter'
const [lossy, idle, astray, hanging, marked] = ['lossy', 'idle', 'astray', 'hanging', 'marked'].map((label) =>
  unique(label),
) as [string, string, string, string, string]

const group = serialGroup()
let patchbay: Deployment, admin: Api, receiver: Receiver, proxy: FaultProxy, page: Page

const fileOf = (name: string) => join(patchbay.dir, `${name}.txt`)
const file = (kind: 'Source' | 'Sink', name: string, more: Record<string, string> = {}) => ({
  'connector.class': `org.apache.kafka.connect.file.FileStream${kind}Connector`,
  'key.converter': STRINGS,
  'value.converter': STRINGS,
  [kind === 'Sink' ? 'topics' : 'topic']: `payments.${name}`,
  file: fileOf(name),
  ...more,
})
const create = (name: string, config: object) => save(admin, name, { config, team: 'payments' })
const messages = (name: string) =>
  receiver.requests.map(({ body }) => JSON.parse(body)).filter(({ data }) => data.connector === name)
const told = (name: string) => messages(name).map(({ type, data }) => [type, data.warning].filter(Boolean).join(' '))
const metrics = async () => (await fetch(`${patchbay.url}/metrics`)).text()
const labels = (name: string) => `cluster="dev",connector="${name}",team="payments"`
const open = (name: string) => page.goto(`${patchbay.url}/clusters/dev/connectors/${name}`)

test.beforeAll(async ({ browser }) => {
  receiver = await group.receiver()
  proxy = await group.connectProxy()
  patchbay = await group.deploy({
    settings(s) {
      through(proxy)(s)
      s.lag = { sampleSeconds: 1 }
      s.warnings = { stalledSeconds: 4, neverWrittenSeconds: 4, topicsSeconds: 1, callsPerSecond: 50 }
      const secret = Buffer.alloc(32, 1).toString('base64')
      s.notifications = { deadLettersSeconds: 1, webhooks: { all: { url: receiver.url, format: 'json', secret } } }
    },
  })
  admin = patchbay.api('admin')
  page = await group.newPage(browser)
  await patchbay.startSession(page, 'engineer')
  await writeFile(fileOf(idle), '')
  await create(idle, file('Source', idle))
})

test('a webhook and an open page learn that a running sink is losing records', async ({ kcat }) => {
  await kcat.produce(`payments.${lossy}`, 'key', '{"good":1}')
  await create(
    lossy,
    file('Sink', lossy, {
      'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
      'value.converter.schemas.enable': 'false',
      'errors.tolerance': 'all',
      'errors.deadletterqueue.topic.name': `payments.${lossy}.dead-letters`,
      'errors.deadletterqueue.topic.replication.factor': '1',
      'errors.deadletterqueue.context.headers.enable': 'true',
    }),
  )
  await shows(admin, lossy, { health: 'running', warning: null, warnings: [] })
  await open(lossy)

  await kcat.produce(`payments.${lossy}`, 'key', 'cardNumber4111')
  await expect(page.getByText('See why under Dead letters')).toBeVisible()
  await expect.poll(() => messages(lossy)).toMatchObject([{ type: 'dead-letters', data: { count: 1 } }])
  await kcat.produce(`payments.${lossy}`, 'key', 'cardNumber4222')
  await expect
    .poll(() => messages(lossy)[1]?.data)
    .toMatchObject({ count: 2, summary: expect.stringMatching(/^1 more dead letter/) })

  await shows(admin, lossy, { health: 'running', warning: 'Dead letters' })
  expect((await admin.list({ q: lossy, attention: 'true' })).body.total).toBe(1)
  await page.goto(`${patchbay.url}/flow?cluster=dev&connector=${lossy}`)
  await expect(page.getByTitle(lossy, { exact: true })).toContainText('Dead letters')
  const exported = await metrics()
  expect(exported).toContain(`patchbay_sink_dead_letters{${labels(lossy)}} 2`)
  expect(exported).toContain(`patchbay_connector_warning{${labels(lossy)},warning="dead-letters"} 1`)
  expect(exported).toContain(`patchbay_connector_records_per_second{${labels(lossy)}}`)
  expect(JSON.stringify([receiver.requests, await kcat.read(patchbay.topics.status)])).not.toContain('cardNumber')
})

test('a source that has never written is told, until its owner lets it be silent', async () => {
  await expect.poll(() => told(idle)).toEqual(['never-written'])
  proxy.calls.length = 0
  await open(idle)
  const warning = page.getByText('It runs, and has never written')
  await expect(warning).toBeVisible()
  await page.getByLabel('May write nothing for').selectOption('silent')
  await page.getByRole('button', { name: 'Set allowance' }).click()
  await expect(warning).toBeHidden()
  await expect.poll(() => told(idle)).toEqual(['never-written', 'warning-ended never-written'])
  await shows(admin, idle, { sync: 'synced', quiet: { mayBeSilent: true } })
  expect(await eventsOf(admin, idle, 'set-quiet')).toMatchObject([{ quiet: { mayBeSilent: true } }])
  expect(writes(proxy)).toEqual([])
})

test('a source is told once it has been quiet for longer than its owner allows', async () => {
  await appendFile(fileOf(idle), 'first\n')
  const position = async () => (await admin.request('GET', `${admin.path(idle)}/traffic`)).body.lastRecordAt
  await expect.poll(position).toEqual(expect.any(String))
  await admin.request('PUT', `${admin.path(idle)}/quiet`, { body: { limitSeconds: 2 } })
  await shows(admin, idle, { warning: 'Quiet for too long' })
  await expect.poll(() => told(idle)).toContain('quiet')
  await appendFile(fileOf(idle), 'second\n')
  await expect.poll(() => told(idle)).toContain('warning-ended quiet')
})

test('a sink whose far end hangs is stalled, and one whose lag is a transaction marker is not', async ({ kcat }) => {
  // It stands in for a far end that takes a request and does not answer.
  const held: ServerResponse[] = []
  const farEnd = createServer((_request, response) => held.push(response)).listen(0, '127.0.0.1')
  await once(farEnd, 'listening')
  group.defer(async () => void farEnd.close().closeAllConnections())

  await kcat.produce(`payments.${marked}`, 'key', 'value', { args: ['-X', `transactional.id=${marked}`] })
  await kcat.produce(`payments.${hanging}`, 'key', 'value')
  await create(marked, file('Sink', marked))
  const lag = async () => (await admin.request('GET', `${admin.path(marked)}/lag`)).body.partitions
  await expect.poll(lag).toMatchObject([{ committed: expect.any(Number), end: 2 }])
  await create(hanging, {
    'connector.class': 'org.apache.camel.kafkaconnector.CamelSinkConnector',
    'key.converter': STRINGS,
    'value.converter': STRINGS,
    topics: `payments.${hanging}`,
    'camel.sink.url': `http://127.0.0.1:${(farEnd.address() as AddressInfo).port}/`,
  })
  await shows(admin, hanging, { health: 'running', warning: 'Stalled' })
  await expect.poll(() => told(hanging)).toEqual(['stalled'])
  expect(await lag()).toMatchObject([{ lag: 1 }])
  expect(told(marked)).toEqual([])

  await expect.poll(() => held).toHaveLength(1)
  held[0]!.end()
  await expect.poll(() => told(hanging)).toEqual(['stalled', 'warning-ended stalled'])
})

test('a source that writes outside its team is told, and a new leader tells nothing again', async () => {
  await writeFile(fileOf(astray), 'first\n')
  // Policy cannot follow a lookahead, so the config does not say where the records go.
  const router = {
    transforms: 'strip',
    'transforms.strip.type': 'org.apache.kafka.connect.transforms.RegexRouter',
    'transforms.strip.regex': '(?=p)payments\\.(.*)',
    'transforms.strip.replacement': '$1',
  }
  await create(astray, file('Source', astray, router))
  const { warnings } = await shows(admin, astray, { warnings: [{ kind: 'outside-topics', names: [astray] }] })
  await expect.poll(() => told(astray)).toEqual(['outside-topics'])

  await patchbay.stop()
  await patchbay.start()
  await shows(admin, astray, { health: 'running', warnings })
  await create(astray, file('Source', astray))
  await expect.poll(() => told(astray)).toEqual(['outside-topics', 'warning-ended outside-topics'])
  expect(told(lossy)).toEqual(['dead-letters', 'dead-letters'])
})
