import { expect, onTestFinished, test, vi } from 'vitest'
import { recordsPageSchema, type RecordsQuery } from '@/lib/contract/schemas/records'
import type { Config } from '@/lib/domain/connector/config'
import { ADMIN, ENGINEER, openTestApps, OPERATOR, REVIEWER, sink, STRANGER } from '@/lib/entry/server/test-support'
import { saveConnector } from '@/lib/services/connectors/save'
import { listEvents } from '@/lib/services/history/list-events'
import { contentRefusal } from './access'
import { VISIT_MS } from './audit'
import { getRecords } from './get'
import { limitReads } from './limits'

const KEY = { cluster: 'dev', name: 'orders' }
const OWNED = { ...KEY, team: 'payments' }

async function setUp(config: Config = {}, settings: Parameters<typeof openTestApps>[0] = {}) {
  const { app, other, store } = await openTestApps(settings)
  await saveConnector(app, ADMIN, KEY, { config: sink(config), team: 'payments' })
  const put = (topic: string, ...values: (string | Buffer | null)[]) =>
    store.append(...values.map((value) => ({ topic, key: 'k', value })))
  const read = async (query: Partial<RecordsQuery> = {}, caller = ENGINEER, replica = app) =>
    recordsPageSchema.parse(await getRecords(replica, caller, KEY, query))
  const looks = async () => (await listEvents(app, { action: 'view-records' })).items
  return { app, other, store, put, read, looks }
}

const valuesOf = ({ items }: { items: { value: string | null }[] }) => items.map(({ value }) => value)

test('cursors lead to older records, back again, and on to new ones', async () => {
  const { put, read } = await setUp()
  put('payments.orders', '1', '2', '3')
  const latest = await read({ limit: 2 })
  const older = await read({ cursor: latest.older! })
  expect([valuesOf(latest), valuesOf(older), older.older, older.caughtUp]).toEqual([['3', '2'], ['1'], null, false])
  expect(valuesOf(await read({ cursor: older.newer }))).toEqual(['3', '2'])
  expect(await read({ cursor: latest.newer })).toMatchObject({ items: [], caughtUp: true })
  put('payments.orders', '4', null)
  expect(valuesOf(await read({ cursor: latest.newer }))).toEqual([null, '4'])
  expect(valuesOf(await read({ offset: 1, limit: 2 }))).toEqual(['3', '2'])
})

test('a missing topic is named, and is followed from its start once it is there', async () => {
  const { put, read, looks } = await setUp()
  const page = await read()
  expect([page.items, page.notes, await looks()]).toEqual([[], ['The topic payments.orders does not exist.'], []])
  put('payments.orders', '1')
  expect(valuesOf(await read({ cursor: page.newer }))).toEqual(['1'])
})

test("a pattern's topics are read only where the team may, also through an admin's cursor", async () => {
  const { put, read } = await setUp({ topics: '', 'topics.regex': '(payments|growth)\\..*' })
  put('payments.a', 'ours')
  put('growth.b', 'theirs')
  const page = await read()
  expect([valuesOf(page), page.notes]).toEqual([['ours'], [expect.stringContaining('growth.b is outside')]])
  const { newer } = await read({ topic: 'growth.b' }, ADMIN)
  await expect(read({ cursor: newer })).rejects.toMatchObject({ code: 'forbidden' })
  await expect(read({ topic: 'growth.b' })).rejects.toMatchObject({ code: 'forbidden' })
  await expect(read({ topic: 'payments.none' })).rejects.toMatchObject({ code: 'invalid' })
})

test.each([
  [{ cursor: 'nonsense' }, 'The cursor is not'],
  [{ time: '2026-01-31 12:00' }, 'ISO 8601 with a zone'],
  [{ partition: 3 }, 'has no partition 3'],
])('%j is refused with its cause', async (query, message) => {
  const { put, read } = await setUp()
  put('payments.orders', '1')
  await expect(read(query)).rejects.toThrow(message)
})

test('brokers of its own are read only if the settings have them', async () => {
  const config = { 'consumer.override.bootstrap.servers': '127.0.0.1:2' }
  await expect((await setUp(config)).read()).rejects.toThrow('kafkaClusters')
  const { app, read } = await setUp(config, { kafkaClusters: { far: { brokers: ['127.0.0.1:2'] } } })
  const storeOf = vi.spyOn(app, 'storeOf')
  await read()
  expect(storeOf).toHaveBeenCalledWith('far')
})

test("brokers of its own do not lead around another cluster's switch", async () => {
  const config = { 'consumer.override.bootstrap.servers': '127.0.0.1:2' }
  const { app, read } = await setUp(config, { kafkaClusters: { far: { brokers: ['127.0.0.1:2'] } } })
  app.clusters.get('prod')!.settings.kafka = 'far'
  await expect(read({}, ADMIN)).rejects.toThrow('clusters.prod.records')
})

test('content is for admins and editing engineers, never of own topics, and off under review', async () => {
  const { app } = await setUp()
  const may = (caller, topic, cluster = 'dev') => !contentRefusal(app, caller, { ...OWNED, cluster }, topic)
  const callers = [ADMIN, ENGINEER, STRANGER, OPERATOR, REVIEWER]
  expect(callers.filter((caller) => may(caller, 'payments.a'))).toEqual([ADMIN, ENGINEER])
  expect(callers.filter((caller) => may(caller, 'growth.a'))).toEqual([ADMIN])
  expect(callers.filter((caller) => may(caller, 'payments.a', 'prod'))).toEqual([])
  const own = [app.topics.sessions, 'patchbay.gone.connectors', 'connect-configs', '__consumer_offsets']
  expect(own.filter((topic) => may(ADMIN, topic))).toEqual([])
})

test('a visit is one event on any replica, and a later one is another', async () => {
  const { other, put, read, looks } = await setUp()
  put('payments.orders', '1')
  await Promise.all([read(), read({}, ENGINEER, other)])
  await read({}, ADMIN)
  await read({}, ADMIN, other)
  expect(await looks()).toMatchObject([{ actor: 'admin' }, { actor: 'engineer', comment: 'Topic: payments.orders' }])
  vi.setSystemTime(Date.now() + VISIT_MS)
  onTestFinished(() => void vi.useRealTimers())
  await read()
  expect(await looks()).toHaveLength(3)
})

test('no record is shown if its audit event is not stored', async () => {
  const { store, put, read } = await setUp()
  put('payments.orders', '1')
  store.failNextWrite()
  await expect(read()).rejects.toThrow('The audit trail cannot be written')
})

test('large values are cut, and bytes are hex', async () => {
  const { put, read } = await setUp()
  put('payments.orders', ...Array(6).fill('€'.repeat(500_000)), ...Array(3).fill(Buffer.alloc(900_000, 0xff)))
  const { items } = await read()
  expect(items.at(-1)).toMatchObject({ format: 'text', cut: ['value'], valueSize: 1_500_000 })
  expect(items[0]).toMatchObject({ format: 'bytes', value: expect.stringMatching(/^ffff/) })
  expect(items.reduce((sum, { value }) => sum + value!.length, 0)).toBeLessThan(3_010_000)
})

test("one caller's reads wait for each other, and leave room for another's", async () => {
  const { app } = await setUp()
  for (let count = 0; count < 6; count++) void limitReads(app, ENGINEER, () => new Promise(() => {}))
  await expect(limitReads(app, ENGINEER, async () => 1)).rejects.toMatchObject({ code: 'rate-limited' })
  expect(await limitReads(app, ADMIN, async () => 1)).toBe(1)
})
