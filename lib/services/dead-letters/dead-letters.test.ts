import { expect, test, vi } from 'vitest'
import { FORMAT } from '@/lib/adapters/records/revision'
import { seenKey } from '@/lib/adapters/records/status'
import { deadLetterQuerySchema, markingSchema } from '@/lib/contract/schemas/dead-letters'
import type { Caller } from '@/lib/domain/access/caller'
import { DEAD_LETTER_TOPIC, withDeadLetterTopic } from '@/lib/domain/catalog/error-handling'
import type { Config } from '@/lib/domain/connector/config'
import { ADMIN, appliedClaim, ENGINEER, openTestApps, OPERATOR, sink, STRANGER } from '@/lib/entry/server/test-support'
import { promoteConnector } from '@/lib/services/connectors/promote'
import { saveConnector } from '@/lib/services/connectors/save'
import { readCurrent } from '@/lib/services/write/commit'
import { downloadDeadLetters } from './download'
import { listDeadLetters } from './list'
import { markDeadLetters } from './mark'
import { planSetAside } from './set-aside'
import { listStoppingRecords } from './stopping'

const TOPIC = 'payments.orders.dead-letters'
const NOT_JSON = (text: string) => `a.DataException: Bad data\nCaused by: a.JsonParseException: Token '${text}'`
const REFUSED = (text: string) => `a.HttpException: Refused "${text}"`

/** Kafka is the in-memory store here, and the dead letters are written as Connect would. */
async function setUp({ cluster = 'dev', config = { 'errors.tolerance': 'all' } as Config } = {}) {
  const { store, app, other } = await openTestApps()
  const key = { cluster, name: 'orders' }
  const log = { start: 0, id: 'first' }
  const describe = async (topics: string[]) =>
    new Map(
      topics.map((topic) => {
        const partitions = [{ partition: 0, start: log.start, end: store.records(topic).length }]
        return [topic, { topic, state: 'present', id: log.id, partitions }]
      }),
    )
  Object.assign(store, { offsetReader: () => ({ describe }) })
  await saveConnector(app, ADMIN, key, { config: withDeadLetterTopic(sink(config), TOPIC), team: 'payments' })
  function see(tasks: object[] = []) {
    const seen = { format: FORMAT, revision: null, sync: 'synced', health: 'running', exists: true, tasks }
    store.append({ topic: app.topics.status, key: seenKey(cluster, key.name), value: JSON.stringify(seen) })
  }
  store.append(appliedClaim(app, key))
  see()

  function fail(
    offset: number,
    trace = NOT_JSON,
    more: Record<string, string> = {},
    value: string | Buffer = `v${offset}`,
  ) {
    const stage = trace === NOT_JSON ? 'VALUE_CONVERTER' : 'TASK_PUT'
    const facts = {
      topic: 'payments.orders',
      partition: '0',
      offset: `${offset}`,
      'connector.name': 'orders',
      'task.id': '0',
    }
    const all = { ...facts, stage, 'exception.stacktrace': trace(`v${offset}`), ...more }
    const headers = Object.fromEntries(Object.entries(all).map(([name, text]) => [`__connect.errors.${name}`, text]))
    store.append({ topic: TOPIC, key: 'k', value, headers, timestamp: 1000 + offset })
  }
  const list = (query = {}, caller: Caller = ENGINEER, on = app) =>
    listDeadLetters(on, caller, key, deadLetterQuerySchema.parse(query))
  const mark = (marking: object, caller: Caller = ENGINEER, on = app) =>
    markDeadLetters(on, caller, key, markingSchema.parse(marking))
  async function download(caller: Caller = ENGINEER) {
    const text = await new Response(await downloadDeadLetters(app, caller, key, { status: 'open' })).text()
    return text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []))
  }
  const count = () => app.deadLetters.sample(cluster).then(() => app.deadLetters.count(cluster, key.name))
  const offsets = async (query = {}) => (await list(query)).items.map(({ offset }) => offset)
  return { store, app, other, key, log, see, fail, list, mark, download, count, offsets }
}

test("they are counted once each, by cause, without another sink's, and come in pages", async () => {
  const { fail, list, offsets, count } = await setUp()
  for (const offset of [1, 2, 2, 3]) fail(offset)
  fail(4, REFUSED)
  fail(5, NOT_JSON, { 'connector.name': 'neighbour' })
  const page = await list({ limit: 2 })
  expect(page).toMatchObject({
    total: 4,
    causes: [
      { count: 3, stage: 'VALUE_CONVERTER', message: "DataException: Bad data: JsonParseException: Token 'v3'" },
      { count: 1, stage: 'TASK_PUT' },
    ],
    items: [{ topic: 'payments.orders', offset: 4, key: 'k', value: 'v4', subscribed: true }, { offset: 3 }],
  })
  expect(await list({ cursor: page.next })).toMatchObject({
    items: [{ offset: 2, attempts: 2 }, { offset: 1 }],
    next: null,
  })
  expect(await offsets({ cause: page.causes[1]!.id })).toEqual([4])
  expect(await count()).toMatchObject({ count: 4, upperBound: false, partial: false })
})

test('a mark covers what the caller saw and its repeats, holds on every replica, and can be undone', async () => {
  const { store, app, other, fail, list, mark, offsets } = await setUp()
  for (const offset of [1, 2]) fail(offset)
  fail(3, REFUSED)
  const { through, causes, items } = await list()
  fail(4)
  expect(await mark({ through, cause: causes[0]!.id })).toEqual({ changed: 2 })
  expect(await offsets()).toEqual([4, 3])
  expect(await mark({ through }, OPERATOR)).toEqual({ changed: 1 })
  fail(1)
  fail(2, REFUSED)
  expect(await list({}, ENGINEER, other)).toMatchObject({ dealtWith: 2, items: [{ offset: 4 }, { offset: 2 }] })
  expect(JSON.parse(String(store.records(app.topics.control).at(-1)!.value)).partitions[0].ranges).toEqual([[0, 3]])

  expect(await mark({ ids: [items[0]!.id], dealtWith: false })).toEqual({ changed: 1 })
  expect(await offsets({ status: 'dealt-with' })).toEqual([1])
  const actions = store.records(app.topics.history).map(({ value }) => JSON.parse(String(value)).action)
  expect(actions.filter((action) => action.includes('mark'))).toEqual([
    'mark-dead-letters',
    'mark-dead-letters',
    'unmark-dead-letters',
  ])
  await expect(mark({ through }, STRANGER)).rejects.toMatchObject({ code: 'forbidden' })
  await expect(mark({ ids: ['0-99'] })).rejects.toMatchObject({ code: 'invalid' })
  await expect(mark({ through: 'payments.other::0-1' })).rejects.toMatchObject({ code: 'conflict' })
  await expect(mark({ through: 'nonsense' })).rejects.toMatchObject({ code: 'bad-request' })
})

test('of two racing marks, both hold', async () => {
  const { store, other, fail, mark, offsets } = await setUp()
  for (const offset of [1, 2, 3]) fail(offset)
  store.beforeNextWrite(() => mark({ ids: ['0-0'] }, ENGINEER, other))
  await mark({ ids: ['0-1'] })
  expect(await offsets()).toEqual([3])
})

test('retention takes dead letters away, and marks do not outlive their topic', async () => {
  const { store, other, log, fail, list, mark, offsets } = await setUp()
  for (const offset of [1, 2, 3]) fail(offset)
  expect(await offsets()).toEqual([3, 2, 1])
  log.start = 1
  expect(await offsets()).toEqual([3, 2])
  await mark({ through: (await list()).through })

  store.records(TOPIC).length = log.start = 0
  fail(7)
  expect(await offsets()).toEqual([7])
  for (const offset of [8, 9, 10]) fail(offset)
  expect((await list({}, ENGINEER, other)).total).toBe(4)

  await mark({ through: (await list()).through })
  Object.assign(store.records(TOPIC)[0]!, { value: Buffer.from('anew') })
  log.id = 'another'
  expect((await list()).items.at(-1)).toMatchObject({ value: 'anew' })
})

test("content is withheld from others, and where the headers name another team's topic", async () => {
  const { store, app, fail, list, download } = await setUp()
  fail(1, REFUSED, { 'exception.stacktrace': 'a.HttpException: Refused v1 with made-up-pin' })
  fail(2, NOT_JSON, { topic: 'growth.leads' })
  const outsider = await list({}, STRANGER)
  expect(outsider).toMatchObject({
    total: 2,
    items: [{ offset: 2 }, { offset: 1, message: 'HttpException', value: null }],
  })
  expect(JSON.stringify(outsider)).not.toMatch(/v1|v2/)
  await expect(download(STRANGER)).rejects.toMatchObject({ code: 'forbidden' })

  const own = await list()
  expect(own.items).toMatchObject([
    { topic: 'growth.leads', subscribed: false, withheld: expect.stringContaining('outside what payments may read') },
    { value: 'v1', message: 'HttpException: Refused v1 with [hidden]' },
  ])
  expect(JSON.stringify(own)).not.toMatch(/v2|made-up-pin/)
  const [first, second] = await download()
  expect(atob(first.headers.at(-1).value)).toBe('a.HttpException: Refused v1 with [hidden]')
  expect(second).not.toHaveProperty('value')
  const ours = [app.topics.history, app.topics.control].flatMap((topic) => store.records(topic))
  expect(ours.map(({ value }) => String(value)).join()).toMatch(/view-dead-letters.*download-dead-letters/)
})

test('a large topic is indexed in part and only as it grows, and downloaded whole', async () => {
  const { store, fail, list, mark, download, count } = await setUp()
  const large = Buffer.alloc(2_000_000, 0xfe)
  fail(0, NOT_JSON, {}, large)
  for (let offset = 1; offset < 10_050; offset++) fail(offset)
  expect(await count()).toMatchObject({ count: 10_000, partial: true })
  const read = vi.spyOn(store, 'readRecords')
  await count()
  expect(read).not.toHaveBeenCalled()
  fail(10_050)
  await count()
  expect(read.mock.calls).toMatchObject([[{ ranges: [{ from: 10_050, to: 10_051 }] }]])

  const lines = await download()
  expect(lines).toHaveLength(10_051)
  expect(Buffer.from(lines[0].value, 'base64').equals(large)).toBe(true)
  await mark({ through: (await list({ limit: 1 })).through })
  expect(await count()).toMatchObject({ count: 0, partial: false })
}, 60_000)

test.each(['off', 'denied'])('where reading is %s, the count comes from offsets and can be marked', async (why) => {
  const { store, fail, list, mark, count } = await setUp({ cluster: why === 'off' ? 'prod' : 'dev' })
  const page = {
    records: [],
    covered: [],
    skipped: [],
    missing: [],
    denied: [TOPIC],
    partitionsLeftOut: 0,
    complete: true,
  }
  const read = vi.spyOn(store, 'readRecords').mockResolvedValue(page)
  for (const offset of [1, 1, 2]) fail(offset)
  const { through, problem, ...rest } = await list({}, ADMIN)
  expect(rest).toMatchObject({ total: 3, upperBound: true, items: [] })
  expect(problem).toMatch(why === 'off' ? 'clusters.prod.records' : 'ACLs Read and Describe')
  fail(3)
  await mark({ through })
  expect(await count()).toMatchObject({ count: 1, upperBound: true })
  expect(read).toHaveBeenCalledTimes(why === 'off' ? 0 : 1)
})

test('records without headers are listed with no place, and may be repeats', async () => {
  const { store, list } = await setUp({ config: { 'errors.deadletterqueue.context.headers.enable': 'false' } })
  store.append({ topic: TOPIC, key: 'k', value: 'bare' })
  expect(await list()).toMatchObject({
    total: 1,
    upperBound: true,
    items: [{ topic: null, stage: 'UNKNOWN', value: 'bare' }],
  })
})

test('a task is shown the record that stopped it, and none if something else did', async () => {
  const { app, key, see, fail, list } = await setUp({ config: {} })
  const lag = { partitions: [{ topic: 'payments.orders', partition: 0, committed: 5 }] }
  vi.spyOn(app.lag, 'of').mockReturnValue(lag as never)
  function stopping(summary: string, trace: string, id = 0) {
    see([{ id, state: 'FAILED', worker: null, failure: { summary, sealed: app.keyring.sealNote(key, trace) } }])
    return listStoppingRecords(app, ENGINEER, key).then(({ items }) => items)
  }
  const exceeded = `a.ConnectException: Tolerance exceeded in error handler\nCaused by: ${NOT_JSON('x')}`
  fail(2)
  expect(await stopping('JsonParseException', exceeded)).toEqual([])
  for (const offset of [7, 6]) fail(offset)
  fail(9, NOT_JSON, { 'task.id': '1' })
  expect(await stopping('JsonParseException', exceeded)).toMatchObject([{ offset: 6, task: 0, progress: 'waiting' }])
  expect(await stopping('JsonParseException', exceeded, 1)).toMatchObject([{ offset: 9 }])
  expect(await stopping('JsonParseException', NOT_JSON('x'))).toEqual([])
  expect(await stopping('HttpException', exceeded)).toEqual([])
  expect(await list()).toMatchObject({ total: 4, passed: 1 })
})

test("a promoted sink gets a topic apart from its namesake's, and later keeps the one that it has", async () => {
  const { app, key } = await setUp()
  const target = { ...key, cluster: 'prod' }
  const promote = () => promoteConnector(app, ADMIN, key, { to: 'prod', keep: {}, values: { 'acme.pin': 'other-pin' } })
  const topic = () => readCurrent(app, target).connector!.config[DEAD_LETTER_TOPIC]
  await promote()
  expect(topic()).toBe('payments.orders.prod.dead-letters')
  await saveConnector(app, ADMIN, target, { config: withDeadLetterTopic(sink(), 'payments.chosen') })
  await promote()
  expect(topic()).toBe('payments.chosen')
})

test("Patchbay copies a rejected row only from topics that the caller's team may read", async () => {
  async function plan(topics: string) {
    const { app, key, store } = await setUp({ config: { topics } })
    const cause = 'org.hibernate.exception.DataException: Data too long'
    const trace = `a.ConnectException\n\tat io.debezium.connector.jdbc.JdbcSinkConnectorTask.put(T.java:1)\nCaused by: ${cause}`
    const tasks = [
      { id: 0, state: 'FAILED', worker: null, failure: { summary: '', sealed: app.keyring.sealNote(key, trace) } },
    ]
    const { revision } = readCurrent(app, key).record!
    const seen = { format: FORMAT, revision, sync: 'synced', health: 'failed', exists: true, tasks }
    store.append({ topic: app.topics.status, key: seenKey(key.cluster, key.name), value: JSON.stringify(seen) })
    return planSetAside(app, ENGINEER, readCurrent(app, key))
  }
  expect(await plan('payments.orders')).toMatchObject({ records: [], rejection: { topics: ['payments.orders'] } })
  await expect(plan('payments.orders,hr.salaries')).rejects.toThrow('hr.salaries is outside')
})
