import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const stopped = (extra = {}) => ({ config: timerConfig('payments.api', extra), state: 'stopped' })
const keysOf = ({ body }) => body.errors.map(({ key }) => key)

test('a connector is created, read, changed and deleted', async ({ patchbay, kcat, connect }) => {
  const [engineer, admin, name] = [patchbay.api('engineer'), patchbay.api('admin'), unique('api')]
  const config = timerConfig('payments.api')

  const created = await engineer.put(name, { config }, { 'If-None-Match': '*' })
  expect(created.status).toBe(201)
  expect(created.body).toMatchObject({ name, cluster: 'dev', team: 'payments', state: 'running', config })
  expect(created.headers.etag).toBe(`"${created.body.revision}"`)
  expect(created.headers['cache-control']).toBe('no-store')
  await expect.poll(async () => (await engineer.get(name)).body).toMatchObject({ sync: 'synced', health: 'running' })

  const record = await kcat.last(patchbay.topics.registry, name)
  expect(JSON.parse(record.value)).toEqual({ ...config, name })
  expect(JSON.parse(record.headers.patchbay)).toMatchObject({ format: 1, revision: created.body.revision })

  const same = await engineer.put(name, { config })
  expect([same.status, same.body.revision]).toEqual([200, created.body.revision])
  expect((await engineer.put(name, { config }, { 'If-None-Match': '*' })).status).toBe(412)

  const etag = { 'If-Match': created.headers.etag }
  const slower = { ...config, 'camel.source.endpoint.period': '2000' }
  expect((await engineer.put(name, { config: slower }, etag)).status).toBe(200)
  expect((await engineer.put(name, { config }, etag)).status).toBe(412)
  expect((await admin.delete(name, etag)).status).toBe(412)

  expect((await engineer.delete(name)).status).toBe(403)
  expect((await admin.delete(name)).status).toBe(204)
  await expect.poll(async () => (await admin.get(name)).status).toBe(404)
  expect(await connect.has(name)).toBe(false)
  expect((await admin.delete(name)).status).toBe(404)

  const events = (await kcat.read(patchbay.topics.history)).filter(({ key }) => key === `dev/${name}`)
  expect(events.map(({ value }) => JSON.parse(value).action)).toEqual(['create', 'edit', 'delete'])
  expect((await engineer.put(name, stopped())).status).toBe(201)
})

test('each role may do its own part and no more', async ({ patchbay }) => {
  const name = unique('roles')
  const as = patchbay.api
  const anonymous = await as(null).list()
  expect([anonymous.status, anonymous.headers['content-type']]).toEqual([401, 'application/problem+json'])
  expect((await as(null).put(name, stopped(), { Authorization: 'Bearer wrong' })).status).toBe(401)
  expect((await as(null).request('GET', '/api/v1/events')).status).toBe(401)
  expect((await as('visitor').put(name, stopped())).status).toBe(403)
  expect((await as('engineer').put(name, { ...stopped(), team: 'growth' })).status).toBe(403)
  expect((await as('admin').put(name, stopped())).body.team).toBeNull()
  expect(keysOf(await as('admin').put(name, { ...stopped(), team: 'nobody' }))).toEqual(['team'])
  expect((await as('admin').put(name, { ...stopped(), team: 'payments' })).body.team).toBe('payments')

  expect((await as('visitor').get(name)).status).toBe(200)
  for (const account of ['other-engineer', 'reviewer', 'operator', 'visitor'] as const) {
    expect((await as(account).put(name, stopped({ 'tasks.max': '1' }))).status, account).toBe(403)
    expect((await as(account).delete(name)).status, account).toBe(403)
  }
  expect((await as('other-engineer').put(name, { ...stopped(), state: 'paused' })).status).toBe(403)
  expect((await as('operator').put(name, { ...stopped(), state: 'paused' })).body.state).toBe('paused')
  expect((await as('engineer').put(name, { config: stopped({ 'tasks.max': '1' }).config })).body).toMatchObject({
    team: 'payments',
    state: 'paused',
  })
})

test('bad input is refused with its cause, and nothing is written', async ({ patchbay, kcat }) => {
  const [api, name] = [patchbay.api('engineer'), unique('bad')]
  const refusal = async (body: unknown, as = name) => {
    const answer = await api.put(as, body)
    return [answer.status, ...(answer.body.errors ? keysOf(answer) : [])]
  }
  expect(await refusal({})).toEqual([422, 'config'])
  expect(await refusal({ config: {} })).toEqual([422, 'connector.class'])
  expect(await refusal({ config: { 'connector.class': 'No.Such' } })).toEqual([422, 'connector.class'])
  expect(await refusal(stopped({ 'tasks.max': 'many' }))).toEqual([422, 'tasks.max'])
  expect(await refusal(stopped({ topics: null }))).toEqual([422, 'topics'])
  expect(await refusal(stopped({ a: { b: 1 } }))).toEqual([422, 'a'])
  expect(await refusal(stopped({ name: 'other' }))).toEqual([422, 'name'])
  expect(await refusal(stopped({ password: '[hidden]' }))).toEqual([422, 'password'])
  expect(await refusal({ ...stopped(), state: 'asleep' })).toEqual([422, 'state'])
  for (const odd of ['my connector', 'a+b', '50%', 'a?b', 'team/a', 'x'.repeat(201)]) {
    expect(await refusal(stopped(), odd), odd).toEqual([422, 'name'])
  }
  expect(await refusal(stopped({ big: 'x'.repeat(300_000) }))).toEqual([413])
  expect(await refusal(stopped({ big: 'x'.repeat(3_000_000) }))).toEqual([413])
  expect(await refusal(stopped(Object.fromEntries(Array.from({ length: 2001 }, (_, i) => [`k${i}`, '']))))).toEqual([
    413,
  ])
  expect(await refusal('{"config": ')).toEqual([400])
  expect((await api.list({ limit: 'ten' })).status).toBe(400)
  expect((await patchbay.api('engineer', { cluster: 'nope' }).list()).status).toBe(404)
  expect(await kcat.last(patchbay.topics.registry, name)).toBeUndefined()
})

test('unquoted numbers reach Connect as they were written', async ({ patchbay, connect }) => {
  const name = unique('numbers')
  const body = JSON.stringify(stopped({ big: 'BIG', one: 'ONE' }))
    .replace('"BIG"', '9223372036854775807')
    .replace('"ONE"', '1.0')
  expect((await patchbay.api('engineer').put(name, body)).status).toBe(201)
  await expect.poll(() => connect.config(name)).toMatchObject({ big: '9223372036854775807', one: '1.0' })
})

test('the list searches, pages and includes unmanaged connectors, whose names stay theirs', async ({
  patchbay,
  connect,
}) => {
  const [api, mark] = [patchbay.api('engineer'), unique('page')]
  for (const suffix of ['c', 'a', 'b']) await api.put(`${mark}-${suffix}`, stopped())
  await connect.put(`${mark}-d`, timerConfig('payments.api'))
  await expect.poll(async () => (await api.list({ q: mark })).body.total).toBe(4)

  const first = (await api.list({ q: mark.toUpperCase(), limit: '3' })).body
  expect(first.items.map(({ name }) => name)).toEqual(['a', 'b', 'c'].map((suffix) => `${mark}-${suffix}`))
  const second = (await api.list({ q: mark, limit: '3', cursor: first.next })).body
  expect(second).toMatchObject({ total: 4, next: null, items: [{ sync: 'unmanaged', revision: null, team: null }] })

  expect((await api.put(`${mark}-d`, stopped())).status).toBe(409)
  expect((await patchbay.api('admin').delete(`${mark}-d`)).status).toBe(409)
})
