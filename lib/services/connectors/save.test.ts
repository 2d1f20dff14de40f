import { describe, expect, test } from 'vitest'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { ADMIN, ENGINEER, openTestApps, OPERATOR, REVIEWER, sink, STRANGER } from '@/lib/entry/server/test-support'
import { listEvents } from '@/lib/services/history/list-events'
import { approveRequest } from '@/lib/services/requests/approve'
import { getRequest } from '@/lib/services/requests/read'
import { withdrawRequest } from '@/lib/services/requests/withdraw'
import { opened } from '@/lib/services/secrets/opened'
import { readCurrent } from '@/lib/services/write/commit'
import { saveConnector } from './save'

const [DEV, PROD] = ['dev', 'prod'].map((cluster) => ({ cluster, name: 'orders' }))
const save = (app, caller, config = {}, more = {}, key = DEV) =>
  saveConnector(app, caller, key, { config: sink(config), ...more })
const recordOf = (app, key = DEV) => readCurrent(app, key).record
const configOf = (app, key = DEV) => opened(app, key, recordOf(app, key).config)
const actions = async (app) => (await listEvents(app, {})).items.map(({ action }) => action).reverse()
const everythingIn = (store) => JSON.stringify(store.commits)

describe('conditional writes', () => {
  test('a save of what is stored writes nothing', async () => {
    const { app, store } = await openTestApps()
    expect((await save(app, ENGINEER)).outcome).toBe('created')
    expect((await save(app, ENGINEER)).outcome).toBe('unchanged')
    expect(store.commits).toHaveLength(1)
  })

  test('a replica that lags still refuses a stale revision', async () => {
    const { app, other, store } = await openTestApps()
    const { revision } = (await save(app, ENGINEER)).connector
    store.lagging = true
    await save(app, ENGINEER, { 'tasks.max': '2' })
    await expect(save(other, ENGINEER, {}, { ifMatch: [revision] })).rejects.toMatchObject({ code: 'stale' })
  })

  test('a conditional save that loses a race is refused, and leaves no event', async () => {
    const { app, other, store } = await openTestApps()
    const { revision } = (await save(app, ENGINEER)).connector
    store.beforeNextWrite(() => save(other, ADMIN, { 'tasks.max': '2' }))
    await expect(save(app, ENGINEER, { 'tasks.max': '3' }, { ifMatch: [revision] })).rejects.toMatchObject({
      code: 'stale',
      message: '"orders" was changed by admin since you read it.',
    })
    expect(configOf(app)['tasks.max']).toBe('2')
    expect(await actions(app)).toEqual(['create', 'edit'])
  })

  test('an unconditional save that loses a race is recorded as a change to the winner', async () => {
    const { app, other, store } = await openTestApps()
    store.beforeNextWrite(() => save(other, ENGINEER, { 'tasks.max': '2' }))
    expect((await save(app, ENGINEER, { 'tasks.max': '3' })).outcome).toBe('changed')
    expect((await listEvents(app, {})).items[0].changes).toEqual([{ key: 'tasks.max', before: '2', after: '3' }])
  })

  test('a save that loses its name to another team is authorised again', async () => {
    const { app, other, store } = await openTestApps()
    store.beforeNextWrite(() => save(other, STRANGER, { topics: 'growth.clicks' }))
    await expect(save(app, ENGINEER)).rejects.toMatchObject({ code: 'forbidden' })
    expect(recordOf(app).team).toBe('growth')
  })

  test('a write that Kafka does not confirm is not sent again', async () => {
    const { app, store } = await openTestApps()
    store.failNextWrite({ committed: true })
    await expect(save(app, ENGINEER)).rejects.toMatchObject({ code: 'unavailable' })
    expect(store.commits).toHaveLength(1)
  })
})

describe('authorisation', () => {
  test.each([
    ['another team', STRANGER, {}, 'forbidden'],
    ['another team with a stale revision', STRANGER, { ifMatch: ['old'] }, 'forbidden'],
    ['another team that wants the name', STRANGER, { ifNoneMatch: '*' }, 'stale'],
    ['an operator', OPERATOR, {}, 'forbidden'],
    ['its engineer who gives it away', ENGINEER, { team: 'growth' }, 'forbidden'],
    ['an admin who names an unknown team', ADMIN, { team: 'nobody' }, 'invalid'],
  ])('an edit by %s reaches neither Connect nor Kafka', async (_, caller, more, code) => {
    const { app, store, validated } = await openTestApps()
    await save(app, ENGINEER)
    await expect(save(app, caller, { 'tasks.max': '2' }, more)).rejects.toMatchObject({ code })
    expect([store.commits.length, validated.length]).toEqual([1, 1])
  })

  test('an operator may save a pause, but cannot use it to test a guess at a secret', async () => {
    const { app } = await openTestApps()
    await save(app, ENGINEER)
    await expect(save(app, OPERATOR, {}, { state: 'paused' })).rejects.toMatchObject({ code: 'forbidden' })
    await save(app, OPERATOR, { 'acme.pin': HIDDEN }, { state: 'paused' })
    expect(recordOf(app).state).toBe('paused')
  })
})

describe('policy and review', () => {
  test('what policy refuses never reaches Connect, and an admin is exempt', async () => {
    const { app, validated } = await openTestApps()
    await expect(save(app, ENGINEER, { 'tasks.max': '99' })).rejects.toMatchObject({ errors: [{ key: 'tasks.max' }] })
    expect(validated).toEqual([])
    expect((await save(app, ADMIN, { 'tasks.max': '99' })).outcome).toBe('created')
  })

  test('what Connect refuses is not stored', async () => {
    const { app, store } = await openTestApps()
    await expect(save(app, ADMIN, { 'acme.bad': 'x' })).rejects.toMatchObject({ errors: [{ key: 'acme.bad' }] })
    expect(store.commits).toEqual([])
  })

  test.each([
    ['on a cluster with review', PROD, {}],
    ["that reads another team's topic", DEV, { topics: 'growth.clicks' }],
  ])('a save %s waits for a reviewer', async (_, key, config) => {
    const { app } = await openTestApps()
    const { request } = await save(app, ENGINEER, config, {}, key)
    expect(recordOf(app, key)).toBeUndefined()
    await approveRequest(app, REVIEWER, request.id, { revision: request.revision })
    expect(configOf(app, key)).toMatchObject(sink(config))
    expect((await listEvents(app, {})).items[0]).toMatchObject({ actor: 'engineer', approver: 'reviewer' })
  })

  test('an approval that loses a race with a withdrawal saves nothing', async () => {
    const { app, other, store } = await openTestApps()
    const { request } = await save(app, ENGINEER, {}, {}, PROD)
    store.beforeNextWrite(() => withdrawRequest(other, ENGINEER, request.id))
    await expect(approveRequest(app, REVIEWER, request.id, { revision: request.revision })).rejects.toThrow(
      'already been withdrawn',
    )
    expect(recordOf(app, PROD)).toBeUndefined()
  })

  test("an amendment keeps the request's secret, and needs a new look from the reviewer", async () => {
    const { app } = await openTestApps()
    const { request } = await save(app, ENGINEER, {}, {}, PROD)
    const amend = (caller) => save(app, caller, { 'acme.pin': HIDDEN, 'tasks.max': '2' }, { amends: request.id }, PROD)
    await expect(amend({ ...ENGINEER, id: 'teammate' })).rejects.toMatchObject({ code: 'forbidden' })
    await amend(ENGINEER)
    await expect(approveRequest(app, REVIEWER, request.id, { revision: request.revision })).rejects.toMatchObject({
      code: 'stale',
    })
    await approveRequest(app, REVIEWER, request.id, {
      revision: (await getRequest(app, REVIEWER, request.id)).revision,
    })
    expect(configOf(app, PROD)).toMatchObject({ 'acme.pin': 'made-up-pin', 'tasks.max': '2' })
  })
})

describe('secrets', () => {
  test.each([DEV, PROD])('no topic and no answer holds a secret in clear on $cluster', async (key) => {
    const { app, store } = await openTestApps()
    const answer = await save(app, ENGINEER, { colour: 'marked-value' }, { markedSecret: ['colour'] }, key)
    expect(everythingIn(store)).toContain('payments.orders')
    expect(everythingIn(store) + JSON.stringify(answer)).not.toMatch(/made-up-pin|marked-value/)
  })

  test('a hidden secret is kept, but not for another address', async () => {
    const { app, validated } = await openTestApps()
    await save(app, ENGINEER)
    await save(app, ENGINEER, { 'acme.pin': HIDDEN, 'tasks.max': '2' })
    expect(configOf(app)['acme.pin']).toBe('made-up-pin')
    const moved = save(app, ENGINEER, { 'acme.pin': HIDDEN, 'acme.url': 'http://127.0.0.1:2' })
    await expect(moved).rejects.toMatchObject({ errors: [{ key: 'acme.pin' }] })
    expect(validated).toHaveLength(2)
  })
})

describe('history', () => {
  test('the event is in the same commit as the record', async () => {
    const { app, store } = await openTestApps()
    const { revision } = (await save(app, ENGINEER, {}, { comment: 'First.' })).connector
    const topics = store.commits.map((messages) => messages.map(({ topic }) => topic))
    expect(topics).toEqual([[app.topics.registry('dev'), app.topics.history]])
    expect((await listEvents(app, {})).items).toMatchObject([{ action: 'create', comment: 'First.', revision }])
  })

  test('a changed secret shows as a change, and stays hidden', async () => {
    const { app } = await openTestApps()
    await save(app, ENGINEER)
    await save(app, ENGINEER, { 'acme.pin': 'another-pin' })
    expect((await listEvents(app, {})).items[0].changes).toEqual([{ key: 'acme.pin', before: HIDDEN, after: HIDDEN }])
  })
})

test("of two replicas that race for a quota's last connector, one is refused", async () => {
  const { app, other, store } = await openTestApps({ policy: { rules: [{ quota: { connectors: 1 } }] } })
  store.beforeNextWrite(() => save(other, ENGINEER, {}, {}, { ...DEV, name: 'refunds' }))
  await expect(save(app, ENGINEER)).rejects.toThrow('the quota of payments is 1 connectors')
  expect(recordOf(app)).toBeUndefined()
})
