import { createHmac, randomBytes } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Api } from '@/e2e/support/api'
import type { Connect } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import type { Kcat } from '@/e2e/support/kcat'
import type { Receiver } from '@/lib/entry/demo/receiver'

const key = randomBytes(32)
const secret = `whsec_${key.toString('base64')}`
const name = unique('archive')
const topic = `payments.${name}`

const group = serialGroup()
let patchbay: Deployment, connect: Connect, admin: Api, engineer: Api, receiver: Receiver, kcat: Kcat

const folder = () => join(patchbay.dir, 'missing-folder')
const config = () => ({
  'connector.class': 'org.apache.kafka.connect.file.FileStreamSinkConnector',
  'value.converter': 'org.apache.kafka.connect.storage.StringConverter',
  'key.converter': 'org.apache.kafka.connect.storage.StringConverter',
  topics: topic,
  file: join(folder(), 'out.txt'),
})
const tries = (path: string) => receiver.requests.filter((request) => request.path === `/${path}-token`)
const messages = () => tries('json').map(({ body }) => JSON.parse(body))
const told = () => messages().map(({ type }) => type)
const records = async () =>
  [...new Map((await kcat.read(patchbay.topics.status)).map(({ key, value }) => [key, value]))].flatMap(
    ([key, value]) => (key?.startsWith('notified/') && value ? [JSON.parse(value)] : []),
  )
const undelivered = async () => (await records()).flatMap(({ pending }) => pending)
const restarts = async () =>
  JSON.parse((await kcat.last(patchbay.topics.status, `claim/dev/${name}`))!.value!).restarts?.count ?? 0

test.beforeAll(async ({ kcat: client }) => {
  kcat = client
  connect = group.connect()
  receiver = await group.receiver()
  patchbay = await group.deploy({
    settings: (s) => {
      s.clusters.dev.autoRestart = { firstSeconds: 1, longestSeconds: 2 }
      s.lag = { sampleSeconds: 1 }
      s.notifications = {
        recoverySeconds: 2,
        webhooks: {
          platform: { url: `${receiver.url}/json-token`, format: 'json', secret, lagThreshold: 2 },
          payments: { url: `${receiver.url}/slack-token`, format: 'slack', team: 'payments', events: ['failed'] },
          growth: { url: `${receiver.url}/growth-token`, format: 'slack', team: 'growth' },
        },
      }
    },
  })
  admin = patchbay.api('admin')
  engineer = patchbay.api('engineer')
})

test('a refused message is sent again as it was, and is signed', async () => {
  receiver.answerWith(500)
  await kcat.produce(topic, 'key', 'first')
  expect((await admin.put(name, { config: config(), team: 'payments' })).status).toBe(201)
  await expect.poll(() => Math.min(tries('json').length, tries('slack').length)).toBeGreaterThan(0)
  const refused = receiver.requests.splice(0).find(({ path }) => path === '/json-token')!
  receiver.answerWith(200)
  await expect.poll(undelivered).toEqual([])

  const [{ headers, body }] = tries('json')
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`
  expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', key).update(signed).digest('base64')}`)
  expect(body).toBe(refused.body)
})

test('a failure is told as JSON and in Slack’s format, with its cause and a link', () => {
  const [{ headers }] = tries('json')
  const [url, summary] = [`${patchbay.url}/clusters/dev/connectors/${name}`, 'Task 0 has failed (NoSuchFileException).']
  expect(messages()).toEqual([
    {
      id: headers['webhook-id'],
      type: 'failed',
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      data: { cluster: 'dev', connector: name, team: 'payments', summary, url },
    },
  ])
  expect(JSON.parse(tries('slack')[0].body).text).toBe(`*Failed:* <${url}|${name}> on dev, team payments\n${summary}`)
})

test('a refused delivery is counted in the metrics', async () => {
  const metrics = await (await fetch(`${patchbay.url}/metrics`)).text()
  expect(metrics).toMatch(/^patchbay_webhook_failures_total\{cluster="dev",webhook="platform"\} [1-9]/m)
})

test('a restarted worker sends what was undelivered, and not the failure', async () => {
  await expect.poll(restarts).toBeGreaterThan(0)
  receiver.answerWith(503)
  const { body: request } = await engineer.request('POST', `${engineer.path(name)}/request-deletion`)
  await expect.poll(told).toContain('review-wanted')
  await patchbay.stop()
  const [, refused] = messages()
  expect(told().filter((type) => type === 'failed')).toHaveLength(1)
  expect(tries('slack')).toHaveLength(1)
  receiver.requests.length = 0
  receiver.answerWith(200)
  await patchbay.start()
  await expect.poll(messages).toEqual([refused])
  expect(refused.data).toMatchObject({ request: request.id, url: `${patchbay.url}/requests/${request.id}` })
  expect((await engineer.request('POST', `/api/v1/requests/${request.id}/withdraw`)).status).toBe(200)
})

test('a recovery is told', async () => {
  await mkdir(folder())
  await expect.poll(told).toContain('recovered')
})

test('a drift is told', async () => {
  // Connect says RUNNING before the sink has joined its group, and a group with no offsets has no lag.
  await expect.poll(async () => (await admin.request('GET', `${admin.path(name)}/lag`)).body.total).toBe(0)
  await connect.put(name, { ...config(), 'errors.log.enable': 'true' })
  await expect.poll(told).toContain('drifted')
})

test('a lag above the threshold is told, and shows in the metrics', async () => {
  expect((await admin.request('PUT', `${admin.path(name)}/state`, { body: { state: 'stopped' } })).status).toBe(200)
  await expect.poll(() => connect.state(name)).toBe('STOPPED')
  await expect.poll(() => connect.taskStates(name)).toEqual([])
  for (const value of ['a', 'b', 'c']) await kcat.produce(topic, 'key', value)
  await expect.poll(() => messages().at(-1)).toMatchObject({ type: 'lagging', data: { lag: 3 } })
  const metrics = await (await fetch(`${patchbay.url}/metrics`)).text()
  expect(metrics).toContain(`patchbay_sink_lag_records{cluster="dev",connector="${name}",team="payments"} 3\n`)
})

test('a deleted connector’s notification records go with it', async () => {
  expect((await admin.delete(name)).status).toBeLessThan(300)
  await expect.poll(records).toEqual([])
})

test('each change was told once, and only to the webhooks that asked for it', () => {
  expect(told()).toEqual(['review-wanted', 'recovered', 'drifted', 'lagging'])
  expect([...tries('slack'), ...tries('growth')]).toEqual([])
})

test('the log holds no webhook’s address or secret, and no text of a trace', () => {
  expect(patchbay.logs()).not.toMatch(/(json|slack)-token|missing-folder|whsec_/)
})
