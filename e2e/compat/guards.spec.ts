import { createHash } from 'node:crypto'
import type { Api } from '@/e2e/support/api'
import type { Deployment } from '@/e2e/support/deployment'
import type { FaultProxy } from '@/e2e/support/fault-proxy'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'
import type { KafkaProxy } from '@/e2e/support/tcp-proxy'
import { basic, type Caller, caller, error } from './caller'

const BOTH = 'a-token-of-two-teams'
const [name, asked] = [unique('guarded'), unique('asked')]
const at = `/connectors/${name}`
const config = timerConfig('payments.guarded', { 'db.password': 'planted' })

const group = serialGroup()
let patchbay: Deployment, connectProxy: FaultProxy, kafkaProxy: KafkaProxy
let api: Api, engineer: Caller, other: Caller, onProd: Caller

const patch = (period: number, more = {}) =>
  engineer('PATCH', `${at}/config`, { 'camel.source.endpoint.period': period }, more)

test.beforeAll(async ({ stack }) => {
  connectProxy = await group.connectProxy()
  kafkaProxy = await group.kafkaProxy()
  patchbay = await group.deploy({
    start: false,
    settings(s) {
      s.kafka.brokers = kafkaProxy.brokers
      s.clusters = { dev: { url: connectProxy.url }, prod: { url: stack.connect, review: true } }
      const sha256 = createHash('sha256').update(BOTH).digest('hex')
      s.auth.serviceTokens.push({ name: 'both', sha256, groups: ['payments', 'growth'] })
    },
  })
  api = patchbay.api('admin')
  engineer = caller(patchbay, basic('jenkins', patchbay.tokens.engineer))
  other = caller(patchbay, basic('payments', patchbay.tokens['other-engineer']))
  onProd = caller(patchbay, basic('payments', BOTH), 'prod')
})

test('a process that is not ready says so in the shape of Connect', async () => {
  await kafkaProxy.cut()
  const server = await patchbay.start({ wait: false })
  await expect
    .poll(() => engineer('GET', '/connectors').catch(() => undefined), { intervals: [100] })
    .toMatchObject(error(503, /not finished/))
  await kafkaProxy.restore()
  await server.ready()
})

test('an unknown cluster is refused with the names of those that exist', async () => {
  expect(await caller(patchbay, basic('', BOTH), 'nowhere')('GET', '/')).toMatchObject(
    error(404, /There are: dev, prod/),
  )
})

test('a secret is hidden, and a round trip changes nothing', async ({ connect }) => {
  expect((await engineer('PUT', `${at}/config`, config)).status).toBe(201)
  const { revision, team } = (await api.get(name)).body
  expect(team).toBe('payments')
  const shown = (await engineer('GET', `${at}/config`)).body
  expect(shown).toEqual({ ...config, name, 'db.password': '[hidden]' })
  expect(await engineer('PUT', `${at}/config`, shown)).toMatchObject({ status: 200, body: { config: shown } })
  expect((await api.get(name)).body.revision).toBe(revision)
  expect((await connect.config(name))['db.password']).toBe('planted')
  await expect.poll(async () => (await other('GET', `${at}/tasks`)).body[0]?.config).toMatchObject(shown)
})

test('topics that could show what a reference stands for need the right to read traces', async () => {
  expect((await other('GET', `${at}/topics`)).status).toBe(200)
  const body = { ...config, 'source.cluster.alias': '${file:/secrets/payments/a:b}' }
  connectProxy.on({ method: 'GET', path: `${at}/config`, times: 1 }, { status: 200, body })
  expect(await other('GET', `${at}/topics`)).toMatchObject(error(403, /what a reference stands for/))
})

test('a rebalance is waited out', async () => {
  const body = { error_code: 409, message: 'Cannot complete request momentarily due to stale configuration' }
  const rebalance = connectProxy.on({ method: 'POST', path: `${at}/restart`, times: 2 }, { status: 409, body })
  expect([(await engineer('POST', `${at}/restart`)).status, rebalance.hits()]).toEqual([204, 2])
  const onRead = connectProxy.on({ method: 'GET', path: `${at}/config`, times: 2 }, { status: 409, body })
  expect([(await other('GET', `${at}/topics`)).status, onRead.hits()]).toEqual([200, 2])
})

test('another team may only look', async () => {
  expect(await other('PUT', `${at}/pause`)).toMatchObject(error(403, /an engineer of payments/))
  expect(await other('POST', '/connectors', { name, config })).toMatchObject(error(403, /already exists/))
  expect(await other('DELETE', at)).toMatchObject(error(403, /an engineer of payments/))
})

test('an engineer’s deletion becomes a request', async ({ connect }) => {
  expect(await engineer('DELETE', at)).toMatchObject(error(422, /^Not applied: this deletion .*\/requests\//))
  expect(await connect.has(name)).toBe(true)
})

test('a caller in two teams names one, which never moves a connector', async () => {
  const both = caller(patchbay, basic('jenkins', BOTH))
  const creation = { name: unique('growth'), config: timerConfig('growth.guarded'), initial_state: 'STOPPED' }
  expect(await both('POST', '/connectors', creation)).toMatchObject(error(400, /Patchbay-Team/))
  expect((await both('POST', '/connectors', creation, { 'patchbay-team': 'growth' })).status).toBe(201)
  expect((await api.get(creation.name)).body.team).toBe('growth')
  expect((await caller(patchbay, basic('growth', patchbay.tokens.admin))('PATCH', `${at}/config`, {})).status).toBe(200)
  expect((await api.get(name)).body.team).toBe('payments')
})

test('a change under review is an error, and retrying makes no second request', async ({ connect }) => {
  const put = () => onProd('PUT', `/connectors/${asked}/config`, config)
  const first = await put()
  expect(first).toMatchObject(error(422, /^Not applied: this change waits for a reviewer/))
  expect(first.body.message).toContain(first.headers.location)
  expect((await put()).body).toEqual(first.body)
  expect(await connect.has(asked)).toBe(false)

  const path = `/api/v1${new URL(first.headers.location).pathname}`
  const { revision, team } = (await api.request('GET', path)).body
  expect(team).toBe('payments')
  await patchbay.api('reviewer').request('POST', `${path}/approve`, { body: { revision } })
  expect((await put()).status).toBe(200)
  expect(await connect.has(asked)).toBe(true)
})

test('patches under review add up in one request', async ({ connect }) => {
  await onProd('PATCH', `/connectors/${asked}/config`, { 'camel.source.endpoint.period': '4000' })
  const second = await onProd('PATCH', `/connectors/${asked}/config`, { 'errors.retry.timeout': '5' })
  expect(second.status).toBe(422)
  const patches = `/api/v1${new URL(second.headers.location).pathname}`
  const body = { revision: (await api.request('GET', patches)).body.revision }
  await patchbay.api('reviewer').request('POST', `${patches}/approve`, { body })
  await expect
    .poll(() => connect.config(asked))
    .toMatchObject({
      'camel.source.endpoint.period': '4000',
      'errors.retry.timeout': '5',
      'db.password': 'planted',
    })
})

test('a change of offsets under review can be retried, but not joined by one of other partitions', async ({
  connect,
}) => {
  await onProd('PUT', `/connectors/${asked}/stop`)
  await expect.poll(() => connect.state(asked)).toBe('STOPPED')
  const move = (part: number) =>
    onProd('PATCH', `/connectors/${asked}/offsets`, { offsets: [{ partition: { part }, offset: { at: 1 } }] })
  expect([(await move(1)).status, (await move(1)).status]).toEqual([422, 422])
  expect(await move(2)).toMatchObject(error(400, /other partitions waits for a reviewer/))
})

test('a write that times out says that the config is stored, and a retry succeeds', async ({ connect }) => {
  const held = connectProxy.hold({ method: 'PUT', path: `${at}/config` })
  expect(await patch(2000, { prefer: 'wait=0' })).toMatchObject(error(500, /timed out.* is stored in Patchbay/))
  held.release()
  expect((await patch(2000)).status).toBe(200)
  expect((await connect.config(name))['camel.source.endpoint.period']).toBe('2000')
})

test('a write that Connect rejects says that the config is stored, and hides its secret', async () => {
  const message = 'Connector configuration is invalid: planted is too short'
  connectProxy.on({ method: 'PUT', path: `${at}/config` }, { status: 400, body: { error_code: 400, message } })
  expect(await patch(3000)).toMatchObject(error(400, /is stored in Patchbay, but it is not applied.*\[hidden\] is too/))
})
