import { afterEach, expect, test, vi } from 'vitest'
import { activityKey, seenKey } from '@/lib/adapters/records/status'
import { openTestApps, sink } from '@/lib/entry/server/test-support'
import { listConnectors } from '@/lib/services/connectors/list'
import { getFlow } from '@/lib/services/flow/get'
import { findTraffic } from './get'

const START = Date.parse('2026-01-01T00:00:00Z')
const source = (topics: string, more = {}) => ({ 'connector.class': 'com.acme.AcmeSourceConnector', topics, ...more })
const iso = (second: number) => new Date(START + second * 1000).toISOString()

afterEach(() => void vi.useRealTimers())

/** The real sampler and services, on a stand-in for Kafka's offsets and for the clock. */
async function setUp(settings = {}) {
  vi.useFakeTimers({ toFake: ['Date'], now: START })
  const { app, store } = await openTestApps(settings)
  const topics: Record<string, { ends: number[]; id?: string; start?: number; newest?: number; denied?: true }> = {}
  const groups: Record<string, Record<string, number[]> | 'denied'> = {}
  const kafka = { down: false }
  const stateOf = (topic) => {
    const { ends = [], id = 'first', start = 0, denied } = topics[topic] ?? {}
    const state = denied ? 'denied' : topics[topic] ? 'present' : 'missing'
    return { topic, state, id, partitions: ends.map((end, partition) => ({ partition, start, end })) }
  }
  const commitsOf = (group, own = groups[group] ?? {}) =>
    own === 'denied' ? own : new Map(Object.entries(own).map(([topic, offsets]) => [topic, new Map(offsets.entries())]))
  const by = (answer) => async (names) => {
    if (kafka.down) throw new Error('down')
    return new Map(names.map((name) => [name, answer(name)]))
  }
  const reader = {
    topics: async () => Object.keys(topics),
    commits: by(commitsOf),
    describe: by(stateOf),
    maxTimestamps: by((topic) => topics[topic]?.newest),
  }
  Object.assign(store, { offsetReader: () => reader })
  const write = (key, value) =>
    store.append({ topic: app.topics.status, key, value: JSON.stringify({ format: 1, ...value }) })
  return {
    app,
    topics,
    groups,
    kafka,
    run: (name, config, health = 'running') =>
      write(seenKey('dev', name), { revision: null, sync: 'unmanaged', exists: true, health, config }),
    report: (name, reported) => write(activityKey('dev', name), { topics: reported, warnings: [] }),
    /** Ten seconds pass, and then a sample is taken. */
    async next(name = 'it') {
      vi.setSystemTime(Date.now() + 10_000)
      await app.traffic.sample('dev')
      return findTraffic(app, { cluster: 'dev', name })
    },
  }
}

test("a source's rate is unknown at first, while its last record is known from its topic", async () => {
  const { topics, run, next } = await setUp()
  run('it', source('a'))
  topics.a = { ends: [5000, 70], newest: START - 3_600_000 }
  expect(await next()).toMatchObject({ perSecond: null, lastRecordAt: iso(-3600), problem: expect.any(String) })
  expect(await next()).toMatchObject({ perSecond: 0, lastRecordAt: iso(-3600), problem: null })
  topics.a.ends = [5150, 120]
  expect(await next()).toMatchObject({ perSecond: 10, lastRecordAt: iso(30) })
})

test('a new partition, a topic that joins and a recreated topic are no burst', async () => {
  const { topics, run, report, next } = await setUp()
  run('it', { 'connector.class': 'com.acme.AcmeSourceConnector' })
  report('it', ['a'])
  topics.a = { ends: [0] }
  await next()
  topics.a.ends = [100]
  expect((await next()).perSecond).toBe(10)
  topics.a.ends = [200, 9000]
  expect((await next()).perSecond).toBe(10)
  topics.a.ends = [300, 9000]
  topics.b = { ends: [1e6] }
  report('it', ['a', 'b'])
  expect(await next()).toMatchObject({ perSecond: 10, topicCount: 2 })
  topics.a = { ends: [8e6], id: 'second' }
  expect((await next()).perSecond).toBeNull()
  topics.a.ends = [8e6 + 100]
  expect((await next()).perSecond).toBe(10)
})

test.each(['paused', 'stopped', 'failed'])('a %s source moves nothing, whatever its topic does', async (health) => {
  const { topics, run, next } = await setUp()
  run('it', source('a'), health)
  topics.a = { ends: [10], newest: START + 5000 }
  await next()
  topics.a.ends = [9000]
  expect(await next()).toMatchObject({ perSecond: 0, lastRecordAt: null })
  run('it', source('a'))
  topics.a.ends = [9010]
  await next()
  topics.a.ends = [9020]
  expect((await next()).perSecond).toBe(1)
})

test('what a source writes while its task shuts down is its last record', async () => {
  const { topics, run, next } = await setUp()
  run('it', source('a'), 'stopped')
  topics.a = { ends: [10], newest: START + 1000 }
  expect(await next()).toMatchObject({ perSecond: 0, lastRecordAt: iso(1) })
})

test('a source names those who share its topic, and gets no credit for their records before it has written', async () => {
  const { topics, run, report, next } = await setUp()
  for (const name of ['it', 'other']) run(name, source('a'))
  run('elsewhere', source('b'))
  report('it', [])
  report('other', ['a'])
  topics.a = { ends: [10], newest: START }
  await next()
  topics.a.ends = [20]
  const sharedWith = [{ cluster: 'dev', name: 'other', topic: 'a' }]
  expect(await next()).toMatchObject({ perSecond: null, lastRecordAt: null, sharedWith })
})

test('a source that turns out never to have written has no last record', async () => {
  const { topics, run, report, next } = await setUp()
  run('it', source('a'))
  topics.a = { ends: [10], newest: START }
  await next()
  report('it', [])
  expect(await next()).toMatchObject({ perSecond: 0, lastRecordAt: null })
})

test('a source that writes and fails between two samples has that as its last record', async () => {
  const { topics, run, next } = await setUp()
  run('it', source('a'))
  topics.a = { ends: [10], newest: START - 9000 }
  await next()
  topics.a = { ends: [20], newest: START + 9000 }
  run('it', source('a'), 'failed')
  expect(await next()).toMatchObject({ perSecond: 0, lastRecordAt: iso(9) })
})

test('a reference in a transform that routes nothing leaves a source measured', async () => {
  const { topics, run, next } = await setUp()
  const type = 'org.apache.kafka.connect.transforms.InsertField$Value'
  run('it', source('a', { transforms: 't', 'transforms.t.type': type, 'transforms.t.static.value': '${env:X}' }))
  topics.a = { ends: [10] }
  await next()
  topics.a.ends = [20]
  expect((await next()).perSecond).toBe(1)
})

test('offsets that are set while a sink is stopped are no traffic, even between two samples', async () => {
  const { topics, groups, run, next } = await setUp()
  const config = sink({ topics: 'a' })
  run('it', config)
  topics.a = { ends: [1e6] }
  groups['connect-it'] = { a: [5] }
  await next()
  run('it', config, 'stopped')
  groups['connect-it'] = { a: [1e6] }
  run('it', config)
  expect((await next()).perSecond).toBeNull()
  expect(await next()).toMatchObject({ perSecond: 0, lastRecordAt: null })
})

test('records that retention takes from a stuck sink are no traffic', async () => {
  const { topics, groups, run, next } = await setUp()
  run('it', sink({ topics: 'a' }))
  groups['connect-it'] = { a: [5] }
  for (let start = 0; start < 1200; start += 100) {
    topics.a = { ends: [5000], start, newest: START }
    await next()
  }
  expect(await next()).toMatchObject({ perSecond: 0, lastRecordAt: null })
})

test('what Kafka denies or does not answer is null, with the reason', async () => {
  const { topics, groups, kafka, run, next } = await setUp()
  run('it', source('a'))
  run('reader', sink({ topics: 'b' }))
  topics.a = { ends: [], denied: true }
  groups['connect-reader'] = 'denied'
  await next()
  expect(await next()).toMatchObject({ perSecond: null, problem: 'Patchbay needs the ACL Describe on the topic a.' })
  expect((await next('reader')).problem).toBe('Patchbay needs the ACL Describe on the group connect-reader.')
  kafka.down = true
  for (const name of ['it', 'reader'])
    expect(await next(name)).toMatchObject({ perSecond: null, problem: 'Kafka did not answer.' })
})

test("a mirror is measured on its target's Kafka only if the settings have that", async () => {
  const { app, topics, run, next } = await setUp({ kafkaClusters: { west: { brokers: ['127.0.0.1:2'] } } })
  const mirror = (target) => ({
    'connector.class': 'org.apache.kafka.connect.mirror.MirrorSourceConnector',
    topics: 'a',
    'producer.override.bootstrap.servers': target,
  })
  run('it', mirror('localhost:2'))
  run('stranger', mirror('127.0.0.1:3'))
  topics['source.a'] = { ends: [0] }
  await next()
  topics['source.a'].ends = [50]
  expect((await next()).perSecond).toBe(5)
  expect(app.traffic.of('dev', 'it')!.kafka).toBe('west')
  expect(await next('stranger')).toMatchObject({ perSecond: null, problem: expect.stringContaining('kafkaClusters') })
})

test('a topic that a reference names is neither measured nor shown', async () => {
  const { run, report, next } = await setUp()
  run('it', source('${file:/a:b}'))
  report('it', ['resolved'])
  expect(await next()).toMatchObject({ perSecond: null, topics: [] })
})

test('the registry sorts by the latest sample and keeps its rows, and Flow has the rates', async () => {
  const { app, topics, run, next } = await setUp()
  for (const name of ['a', 'b', 'it']) run(name, source(name))
  const move = (a, b) => Object.assign(topics, { a: { ends: [a] }, b: { ends: [b] }, it: { ends: [], denied: true } })
  const list = (more = {}) => listConnectors(app, { sort: '-traffic', ...more })
  move(0, 0)
  await next()
  move(90, 1000)
  await next()
  const before = list()
  expect(before.items.map(({ name }) => name)).toEqual(['b', 'a', 'it'])
  expect(before.traffic.map(({ perSecond }) => perSecond)).toEqual([100, 9, null])
  expect(list({ cursor: list({ limit: 1 }).next }).items.map(({ name }) => name)).toEqual(['a', 'it'])
  const rows = app.views.all().map(({ connector }) => connector)
  move(9000, 1000)
  await next()
  expect(list().items.map(({ name }) => name)).toEqual(['a', 'b', 'it'])
  expect(app.views.all().every(({ connector }, index) => connector === rows[index])).toBe(true)
  const { connectors } = await getFlow(app, { cluster: 'dev', connector: 'b' })
  expect(connectors[0]!.rates).toEqual([{ topic: 'b', perSecond: 50 }])
})
