import type { Api } from '@/e2e/support/api'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { serialGroup } from '@/e2e/support/group'

const PERIOD = 'camel.source.endpoint.period'

const group = serialGroup()
let patchbay: Deployment, engineer: Api, reviewer: Api, admin: Api

const name = unique('reviewed')
const config = (period, extra = {}) =>
  timerConfig(`payments.${name}`, { [PERIOD]: period, 'db.password': '[hidden]', ...extra })
const ask = async (period, extra = {}) => {
  const { status, body, text } = await engineer.put(name, { config: config(period, extra) })
  expect(status, text).toBe(202)
  return body
}
const approve = (api, { id, revision }) => api.request('POST', `/api/v1/requests/${id}/approve`, { body: { revision } })
const stored = async () => (await admin.get(name)).body

test.beforeAll(async () => {
  patchbay = await group.deploy({
    settings(s) {
      s.clusters.dev.review = true
      s.auth.serviceTokens.find(({ name }) => name === 'engineer').groups.push('platform')
    },
  })
  engineer = patchbay.api('engineer')
  reviewer = patchbay.api('reviewer')
  admin = patchbay.api('admin')
  await admin.put(name, { config: config('1000', { 'db.password': 'first-secret' }), team: 'payments' })
})

test('racing saves of one change make one request, and a changed secret shows as changed', async () => {
  const all = await Promise.all([1, 2, 3].map(() => ask('2000', { 'db.password': 'second-secret' })))
  expect(new Set(all.map(({ id, revision }) => id + revision)).size).toBe(1)
  expect(all[0].changes).toContainEqual({ key: 'db.password', before: '[hidden]', after: '[hidden]' })
})

test('an amendment cannot send a hidden secret to a new address, and only the author may amend', async () => {
  const { id } = await ask('2000', { 'db.password': 'second-secret' })
  const moved = await engineer.put(name, { config: config('2000', { 'db.host': '127.0.0.2' }), amends: id })
  expect([moved.status, moved.body.errors[0].key]).toEqual([422, 'db.password'])
  expect((await admin.put(name, { config: config('2000'), amends: id })).status).toBe(403)
})

test('nobody approves their own, without the role, or an amendment unseen', async () => {
  const [seen, amended] = [await ask('2000'), await ask('3000')]
  expect(amended.id).toBe(seen.id)
  expect((await approve(engineer, amended)).body).toMatchObject({
    status: 403,
    detail: expect.stringContaining('their own'),
  })
  expect((await approve(patchbay.api('other-engineer'), amended)).status).toBe(403)
  expect((await approve(reviewer, seen)).status).toBe(412)
  expect((await stored()).config[PERIOD]).toBe('1000')
})

test('of racing approvals on two replicas one wins, and a pause made meanwhile stays', async ({ kcat }) => {
  const replica = await patchbay.start({ only: 'web' })
  const request = await ask('3000')
  expect((await engineer.put(name, { config: config('1000'), state: 'paused' })).status).toBe(200)
  const approvers = [reviewer, admin, patchbay.api('reviewer', replica), patchbay.api('admin', replica)]
  const answers = await Promise.all(approvers.map((api) => approve(api, request)))
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409])
  expect(await stored()).toMatchObject({ state: 'paused', changedBy: 'engineer', config: { [PERIOD]: '3000' } })
  const events = (await kcat.read(patchbay.topics.history)).map(({ value }) => JSON.parse(value!))
  const history = events.filter((event) => event.request === request.id)
  expect(history.map(({ action }) => action)).toEqual(['request', 'amend', 'amend', 'edit'])
  expect(history.at(-1).approver.name).toBe(answers.find(({ status }) => status === 200)!.body.verdict.by)
})

test('an amendment does not ask again for a run state that was overruled', async () => {
  const { body: request } = await engineer.put(name, { config: config('3500'), state: 'running' })
  expect(request.state).toBe('running')
  for (const state of ['stopped', 'paused']) await admin.put(name, { config: config('3000'), state })
  expect((await reviewer.request('GET', `/api/v1/requests/${request.id}`)).body.state).toBeNull()
  const amended = await engineer.put(name, { config: config('3600'), amends: request.id })
  expect(amended).toMatchObject({ status: 202, body: { state: null } })
})

test('a change of config or team made meanwhile refuses the approval', async () => {
  const request = await ask('4000')
  await admin.put(name, { config: config('3000', { 'db.password': 'third-secret' }) })
  expect((await approve(reviewer, request)).status).toBe(409)
  const amended = await engineer.put(name, { config: config('4000'), amends: request.id })
  expect(amended.body.changes.map(({ key }) => key)).toEqual([PERIOD])
  await admin.put(name, { config: config('3000'), team: 'growth' })
  expect((await approve(reviewer, amended.body)).body.detail).toContain('another team')
  await admin.put(name, { config: config('3000'), team: 'payments' })
})

test('an outside write cannot ride on a request, and an admin discards it', async ({ kcat, connect }) => {
  await expect.poll(stored).toMatchObject({ sync: 'synced' })
  await kcat.produce(patchbay.topics.registry, name, JSON.stringify(config('9000', { 'db.password': 'outside' })))
  await expect.poll(stored).toMatchObject({ changedBy: null })
  expect((await engineer.put(name, { config: config('4000') })).status).toBe(409)
  expect((await engineer.request('POST', `${engineer.path(name)}/discard`)).status).toBe(403)
  expect((await admin.request('POST', `${admin.path(name)}/discard`)).status).toBe(204)
  await expect.poll(stored).toMatchObject({ sync: 'synced', state: 'paused' })
  expect(await connect.config(name)).toMatchObject({ [PERIOD]: '3000', 'db.password': 'third-secret' })
})

test('a batch makes requests, and a start removes those closed long ago', async ({ kcat }) => {
  const connectors = [{ name: `${name}-b`, config: timerConfig('payments.batch') }]
  const [item] = (await engineer.request('POST', '/api/v1/clusters/dev/batch', { body: { connectors } })).body.items
  expect(item.outcome).toBe('requested')
  await engineer.request('POST', `/api/v1/requests/${item.request}/withdraw`)
  const key = `request/${item.request}`
  const latest = async () => (await kcat.read(patchbay.topics.control)).findLast((each) => each.key === key)!.value
  await kcat.produce(patchbay.topics.control, key, JSON.stringify({ ...JSON.parse((await latest())!), updatedAt: 0 }))
  await patchbay.start({ only: 'web' })
  await expect.poll(latest).toBeNull()
})
