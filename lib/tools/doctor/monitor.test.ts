import { randomBytes } from 'node:crypto'
import { afterEach, expect, it, vi } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { recordMessage, registryDecoder } from '@/lib/adapters/records/registry'
import { topicNames } from '@/lib/adapters/records/topics'
import { IncidentMonitor } from './monitor'

afterEach(() => void vi.useRealTimers())

const newKeyring = () => new Keyring([randomBytes(32).toString('base64')])
const ONE = { replicas: 1, inSync: 1 }

function table() {
  const [rows, listeners] = [new Map(), []]
  return {
    get: vi.fn((key) => rows.get(key)),
    entries: vi.fn(() => rows.entries()),
    subscribe: (listener) => listeners.push(listener),
    put(key, row?) {
      if (row) rows.set(key, row)
      else rows.delete(key)
      for (const listener of listeners) listener(new Set([key]))
    },
  }
}

function installation() {
  const settings = { kafka: { topicPrefix: 'p', historyDays: 400 }, clusters: { dev: {} }, teams: { payments: {} } }
  const [keyring, status, registry] = [newKeyring(), table(), table()]
  const log = { error: vi.fn(), warn: vi.fn(), info: vi.fn(), debug: vi.fn() }
  const faults = new Map()
  const outlineOf = (name) => {
    const sound = { brokers: 1, partitions: [ONE], cleanupPolicy: name === 'p.history' ? 'delete' : 'compact' }
    return faults.get(name) === null ? null : { ...sound, ...faults.get(name) }
  }
  const store = { outlineTopics: vi.fn(async (names) => new Map(names.map((name) => [name, outlineOf(name)]))) }
  const clusters = new Map([['dev', { name: 'dev', registry }]])
  const runtime = { settings, keyring, log, store, status, clusters, topics: topicNames(settings as never) }
  const monitor = new IncidentMonitor(runtime as never, { file: 'f.yaml', broker: 'b:9092' })

  function save(name, { team = 'payments', signedWith = keyring, config = {} } = {}) {
    const record = {
      revision: 'r',
      config: { name, ...config },
      team,
      state: 'running',
      stateRevision: 'r',
      author: 'a',
    }
    const { value, headers } = recordMessage('t', { cluster: 'dev', keyring: signedWith }, name, record as never)
    const logged = { key: name, value: Buffer.from(value), headers: { patchbay: Buffer.from(headers.patchbay) } }
    registry.put(name, registryDecoder({ cluster: 'dev', keyring })({ ...logged, offset: 0, timestamp: 0 } as never))
  }
  const found = async () => (await monitor.check(), monitor.incidents.map((each) => `${each.check}: ${each.subject}`))
  return { monitor, log, store, faults, status, registry, save, found }
}

it.each([
  ...['dev.connectors', 'status', 'control', 'history', 'sessions'].flatMap((topic) => [
    [topic, 'exists', null],
    [topic, 'partitions', { partitions: [ONE, ONE] }],
    [topic, 'cleanup-policy', { cleanupPolicy: 'compact,delete' }],
  ]),
])('reports %s under %s once, with a cure, until it is mended', async (topic, check, fault) => {
  const { monitor, log, faults, found } = installation()
  const announced = vi.fn()
  monitor.subscribe(announced)
  expect(await found()).toEqual([])
  faults.set(`p.${topic}`, fault)
  await found()
  expect(await found()).toEqual([`${check}: Topic p.${topic}`])
  expect([...log.error.mock.calls, ...log.warn.mock.calls]).toEqual([
    [expect.objectContaining({ check, cure: expect.any(String) }), 'An incident has begun'],
  ])
  faults.clear()
  expect(await found()).toEqual([])
  expect([log.info.mock.calls.length, announced.mock.calls.length]).toEqual([1, 2])
})

it('neither begins nor ends an incident because Kafka is away', async () => {
  const { store, faults, found } = installation()
  faults.set('p.control', { cleanupPolicy: 'delete' })
  await found()
  store.outlineTopics.mockRejectedValue(new Error('no answer'))
  expect(await found()).toEqual(['cleanup-policy: Topic p.control'])
})

it('reports a wrong key by its id, also where no connector has a secret', async () => {
  const { monitor, save, found } = installation()
  const other = newKeyring()
  save('a', { signedWith: other })
  expect(await found()).toEqual(['signed: Topic p.dev.connectors'])
  expect(monitor.incidents[0].summary).toContain(other.currentKeyId)
  save('a', { config: { password: other.seal({ cluster: 'dev', name: 'a' }, 'password', 'x') } })
  expect(await found()).toEqual(['sealed: Topic p.dev.connectors'])
  save('a')
  expect(await found()).toEqual([])
})

it('reports a team or a cluster that has left the settings, until it owns nothing', async () => {
  const { status, save, found } = installation()
  save('nobodys', { team: null })
  save('a', { team: 'constructor' })
  status.put('claim/dev/a', { kind: 'claim', value: {} })
  status.put('claim/prod/a', { kind: 'claim', value: {} })
  status.put('seen/retired/a', { kind: 'seen', value: {} })
  expect(await found()).toEqual(['unknown-cluster: Cluster prod', 'unknown-team: Team constructor'])
  save('a')
  status.put('claim/prod/a')
  expect(await found()).toEqual([])
})

it('ends a contest by the clock, with no write', async () => {
  vi.useFakeTimers()
  const { status, found } = installation()
  status.put('seen/dev/a', { kind: 'seen', value: { contestedUntil: Date.now() + 35_000 } })
  expect(await found()).toEqual(['contested: Cluster dev'])
  vi.advanceTimersByTime(35_000)
  expect(await found()).toEqual([])
})

it('reads only the rows that have changed since the last round', async () => {
  const { registry, save, found } = installation()
  for (const name of ['a', 'b', 'c']) save(name)
  await found()
  registry.entries.mockClear()
  save('b')
  await found()
  await found()
  expect(registry.entries).not.toHaveBeenCalled()
  expect(new Set(registry.get.mock.calls.flat())).toEqual(new Set(['b']))
})
