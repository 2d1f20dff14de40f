import { createHash } from 'node:crypto'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { call } from '@/e2e/support/http'

const BOTH = 'a-token-of-two-teams'
const basic = (user: string, token: string) => ({ authorization: `Basic ${btoa(`${user}:${token}`)}` })
const error = (status: number, message: RegExp) => ({
  status,
  body: { error_code: status, message: expect.stringMatching(message) },
})

test('roles, teams, policy, masking and review hold, and a write that fails says what was stored', async ({
  deploy,
  connect,
  connectProxy,
  kafkaProxy,
}) => {
  const patchbay = await deploy({
    start: false,
    settings(s) {
      s.kafka.brokers = kafkaProxy.brokers
      s.clusters = { dev: { url: connectProxy.url }, prod: { url: connect.url, review: true } }
      const sha256 = createHash('sha256').update(BOTH).digest('hex')
      s.auth.serviceTokens.push({ name: 'both', sha256, groups: ['payments', 'growth'] })
    },
  })
  const sender =
    (headers: Record<string, string>, cluster = 'dev') =>
    (method: string, path: string, body?: unknown, more = {}) =>
      call(method, `${patchbay.url}/connect/${cluster}${path}`, { body, headers: { ...headers, ...more } })
  const engineer = sender(basic('jenkins', patchbay.tokens.engineer))
  const other = sender(basic('payments', patchbay.tokens['other-engineer']))
  const [api, name] = [patchbay.api('admin'), unique('guarded')]
  const at = `/connectors/${name}`
  const config = timerConfig('payments.guarded', { 'db.password': 'planted' })

  await test.step('a process that is not ready says so in the shape of Connect', async () => {
    await kafkaProxy.cut()
    const server = await patchbay.start({ wait: false })
    await expect
      .poll(() => engineer('GET', '/connectors').catch(() => undefined), { intervals: [100] })
      .toMatchObject(error(503, /not finished/))
    await kafkaProxy.restore()
    await server.ready()
  })

  await test.step('errors have the shape of Connect', async () => {
    for (const headers of [{}, basic('payments', 'wrong')]) {
      const refused = await sender(headers)('GET', '/connectors')
      expect(refused).toMatchObject(error(401, /token/))
      expect(refused.headers['www-authenticate']).toMatch(/^Basic /)
    }
    expect(await sender(basic('', BOTH), 'nowhere')('GET', '/')).toMatchObject(error(404, /There are: dev, prod/))
    expect(await engineer('GET', '/admin/loggers')).toMatchObject(error(404, /Not Found/))
    expect(await engineer('PUT', `${at}/fence`)).toMatchObject(error(404, /Not Found/))
    expect(await engineer('POST', `${at}/tasks`, [])).toMatchObject(error(405, /Not Allowed/))
    expect(await engineer('POST', '/connectors', '{"name":')).toMatchObject(error(400, /not JSON/))
    expect(await engineer('POST', '/connectors', { name })).toMatchObject(error(400, /"config"/))
    expect(await engineer('POST', '/connectors', { name, config, initial_state: 'OFF' })).toMatchObject(
      error(400, /RUNNING, PAUSED or STOPPED/),
    )
    const foreign = { origin: 'http://127.0.0.2' }
    expect(await engineer('POST', '/connectors', { name, config }, foreign)).toMatchObject(error(403, /origin/))
    const bearer = sender({ authorization: `Bearer ${patchbay.tokens.engineer}` })
    expect((await bearer('PUT', `${at}/pause`, undefined, foreign)).status).toBe(404)
    for (const path of ['/registry', '/api/v1/clusters']) {
      const moved = await call('GET', `${patchbay.url}${path}/?q=a`)
      expect([moved.status, moved.headers.location]).toEqual([308, `${path}?q=a`])
    }
  })

  await test.step('policy refuses, and validation says so too', async () => {
    const theirs = { ...config, name, topics: 'growth.guarded' }
    expect(await engineer('PUT', `${at}/config`, theirs)).toMatchObject(error(400, /topics: .*Policy/))
    const { body } = await engineer('PUT', '/connector-plugins/CamelSource/config/validate', theirs)
    expect(body.error_count).toBe(1)
    expect(body.configs.find(({ value }) => value.name === 'topics').value.errors[0]).toContain('Policy')
    expect((await api.get(name)).status).toBe(404)
  })

  await test.step('a secret is hidden, and a round trip changes nothing', async () => {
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

  await test.step('topics that could show what a reference stands for need the right to read traces', async () => {
    expect((await other('GET', `${at}/topics`)).status).toBe(200)
    const body = { ...config, 'source.cluster.alias': '${file:/secrets/payments/a:b}' }
    connectProxy.on({ method: 'GET', path: `${at}/config`, times: 1 }, { status: 200, body })
    expect(await other('GET', `${at}/topics`)).toMatchObject(error(403, /what a reference stands for/))
  })

  await test.step('a rebalance is waited out', async () => {
    const body = { error_code: 409, message: 'Cannot complete request momentarily due to stale configuration' }
    const rebalance = connectProxy.on({ method: 'POST', path: `${at}/restart`, times: 2 }, { status: 409, body })
    expect([(await engineer('POST', `${at}/restart`)).status, rebalance.hits()]).toEqual([204, 2])
    const onRead = connectProxy.on({ method: 'GET', path: `${at}/config`, times: 2 }, { status: 409, body })
    expect([(await other('GET', `${at}/topics`)).status, onRead.hits()]).toEqual([200, 2])
  })

  await test.step('another team may only look, and an engineer only ask for a deletion', async () => {
    expect(await other('PUT', `${at}/pause`)).toMatchObject(error(403, /an engineer of payments/))
    expect(await other('POST', '/connectors', { name, config })).toMatchObject(error(403, /already exists/))
    expect(await other('DELETE', at)).toMatchObject(error(403, /an engineer of payments/))
    expect(await engineer('DELETE', at)).toMatchObject(error(422, /^Not applied: this deletion .*\/requests\//))
    expect(await connect.has(name)).toBe(true)
  })

  await test.step('a caller in two teams names one, which never moves a connector', async () => {
    const both = sender(basic('jenkins', BOTH))
    const creation = { name: unique('growth'), config: timerConfig('growth.guarded'), initial_state: 'STOPPED' }
    expect(await both('POST', '/connectors', creation)).toMatchObject(error(400, /Patchbay-Team/))
    expect((await both('POST', '/connectors', creation, { 'patchbay-team': 'growth' })).status).toBe(201)
    expect((await api.get(creation.name)).body.team).toBe('growth')
    expect((await sender(basic('growth', patchbay.tokens.admin))('PATCH', `${at}/config`, {})).status).toBe(200)
    expect((await api.get(name)).body.team).toBe('payments')
  })

  await test.step('a change under review is an error, and retrying makes no second request', async () => {
    const [onProd, asked] = [sender(basic('payments', BOTH), 'prod'), unique('asked')]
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

    await onProd('PUT', `/connectors/${asked}/stop`)
    await expect.poll(() => connect.state(asked)).toBe('STOPPED')
    const move = (part: number) =>
      onProd('PATCH', `/connectors/${asked}/offsets`, { offsets: [{ partition: { part }, offset: { at: 1 } }] })
    expect([(await move(1)).status, (await move(1)).status]).toEqual([422, 422])
    expect(await move(2)).toMatchObject(error(400, /other partitions waits for a reviewer/))
  })

  await test.step('a timeout and a rejection say that the config is stored', async () => {
    const write = { method: 'PUT', path: `${at}/config` }
    const patch = (period: number, more = {}) =>
      engineer('PATCH', `${at}/config`, { 'camel.source.endpoint.period': period }, more)
    const held = connectProxy.hold(write)
    expect(await patch(2000, { prefer: 'wait=0' })).toMatchObject(error(500, /timed out.* is stored in Patchbay/))
    held.release()
    expect((await patch(2000)).status).toBe(200)
    expect((await connect.config(name))['camel.source.endpoint.period']).toBe('2000')

    const message = 'Connector configuration is invalid: planted is too short'
    connectProxy.on(write, { status: 400, body: { error_code: 400, message } })
    expect(await patch(3000)).toMatchObject(
      error(400, /is stored in Patchbay, but it is not applied.*\[hidden\] is too/),
    )
  })
})
